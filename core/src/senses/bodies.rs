//! A spatial index of all that can be sensed, rebuilt at each tick.

use crate::base::{EntityId, Point};
use crate::eval::Reader;
use crate::map::{Area, Cell};
use crate::program::Stat;
use crate::world::Entity;

/// What sight needs to know of an entity, packed so that a cone's candidates lie together.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub id: EntityId,
    pub at: Point,
    pub cell: Cell,
    pub elevation: f64,
    pub visibility: f64,
    pub alive: bool,
    /// Whether it may block sight, in which case it does not hide itself.
    pub is_screen: bool,
}

impl Body {
    pub fn of(reader: Reader, entity: &Entity) -> Self {
        Self {
            id: entity.id,
            at: entity.position,
            cell: Cell::of(entity.position),
            elevation: reader.stat(entity, Stat::Elevation),
            visibility: reader.stat(entity, Stat::Visibility).clamp(0.0, 1.0),
            alive: entity.is_alive(),
            is_screen: reader.program.kinds[entity.kind].blocks_sight.is_some(),
        }
    }
}

#[derive(Debug, Default)]
pub struct Bodies {
    /// By bucket, and buckets row by row.
    sorted: Vec<Body>,
    unsorted: Vec<Body>,
    /// Where each bucket starts in `sorted`, and where the last one ends.
    starts: Vec<u32>,
    /// A bucket's side is 2 to this power.
    shift: u32,
    columns: usize,
    rows: usize,
    /// The furthest that anyone hears speech.
    pub keenest_hearing: f64,
}

impl Bodies {
    pub fn rebuild(&mut self, reader: Reader) {
        let on_map = || reader.state.entities.all().iter().filter(|entity| entity.is_on_map());
        self.unsorted.clear();
        self.unsorted.extend(on_map().map(|entity| Body::of(reader, entity)));
        if !reader.state.sounds.is_empty() {
            self.keenest_hearing =
                on_map().map(|entity| reader.stat(entity, Stat::Hearing)).fold(0.0, f64::max);
        }
        // About one body to a bucket, whatever the size of the map.
        let (width, height) = (reader.state.grid.width(), reader.state.grid.height());
        self.shift = (width * height / self.unsorted.len().max(1)).max(4).ilog2() / 2;
        (self.columns, self.rows) = ((width >> self.shift) + 1, (height >> self.shift) + 1);
        self.sort();
    }

    /// A counting sort.
    fn sort(&mut self) {
        self.starts.clear();
        self.starts.resize(self.columns * self.rows + 1, 0);
        for body in &self.unsorted {
            let bucket = self.bucket(body.cell);
            self.starts[bucket] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.clone_from(&self.unsorted);
        for body in self.unsorted.iter().rev() {
            let bucket = self.bucket(body.cell);
            self.starts[bucket] -= 1;
            self.sorted[self.starts[bucket] as usize] = *body;
        }
    }

    fn column_and_row(&self, cell: Cell) -> (usize, usize) {
        let clamp = |at: i32, count: usize| (at.max(0) as usize >> self.shift).min(count - 1);
        (clamp(cell.x, self.columns), clamp(cell.y, self.rows))
    }

    fn bucket(&self, cell: Cell) -> usize {
        let (column, row) = self.column_and_row(cell);
        row * self.columns + column
    }

    pub fn all(&self) -> &[Body] {
        &self.unsorted
    }

    /// Every body in an area, and some near it.
    pub fn around(&self, area: Area) -> impl Iterator<Item = &Body> {
        let ((left, top), (right, bottom)) =
            (self.column_and_row(area.min), self.column_and_row(area.max));
        (top..=bottom).flat_map(move |row| {
            let start = |column: usize| self.starts[row * self.columns + column] as usize;
            &self.sorted[start(left)..start(right + 1)]
        })
    }
}
