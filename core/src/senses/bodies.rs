//! A spatial index of all that can be sensed, rebuilt at each tick.

use std::ops::Range;

use super::sieve::{Outlook, Spots};
use crate::base::{EntityId, Id, Point, limits};
use crate::eval::Reader;
use crate::map::{Area, Cell};
use crate::program::Stat;
use crate::world::{Entity, Role};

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
    pub(super) looks: bool,
    pub(super) outlook: Outlook,
}

impl Body {
    #[inline(always)]
    pub fn of(reader: Reader, entity: &Entity) -> Self {
        let (kind, stat) = (&reader.program.kinds[entity.kind], |stat| reader.stat(entity, stat));
        Self {
            id: entity.id,
            at: entity.position,
            cell: Cell::of(entity.position),
            elevation: stat(Stat::Elevation),
            visibility: stat(Stat::Visibility).clamp(0.0, 1.0),
            alive: entity.is_alive(),
            is_screen: kind.blocks_sight.is_some(),
            looks: kind.has_sight && entity.is_alive(),
            outlook: Outlook::new(entity.gaze(), stat(Stat::VisionWidth), stat(Stat::VisionRange)),
        }
    }
}

#[derive(Debug, Default)]
pub struct Bodies {
    /// By bucket, and buckets row by row.
    pub sorted: Vec<Body>,
    /// Where they are, in the same order.
    pub spots: Spots,
    /// In the order in which they were made.
    unsorted: Vec<Body>,
    /// The place in `sorted` of each of those.
    pub places: Vec<u32>,
    /// By id, those that are alive, on the map and not named in the text.
    pub living_extras: Vec<bool>,
    /// Where each bucket starts in `sorted`, and where the last one ends.
    starts: Vec<u32>,
    /// A bucket's width and height are 2 to these powers.
    shifts: (u32, u32),
    columns: usize,
    rows: usize,
    
    /// The furthest that anyone hears speech.
    pub keenest_hearing: f64,
}

impl Bodies {
    #[inline]
    pub fn rebuild(&mut self, reader: Reader) {
        let on_map = || reader.state.entities.all().iter().filter(|entity| entity.is_on_map());
        self.unsorted.drain(..).for_each(|body| self.living_extras[body.id.index()] = false);
        self.living_extras.resize(reader.state.entities.next_id().index(), false);
        for entity in on_map() {
            self.living_extras[entity.id.index()] = entity.is_alive() && entity.role == Role::Extra;
            self.unsorted.push(Body::of(reader, entity));
        }
        if !reader.state.sounds.is_empty() {
            self.keenest_hearing =
                on_map().map(|entity| reader.stat(entity, Stat::Hearing)).fold(0.0, f64::max);
        }
        // About one body to a bucket, whatever the size of the map. A row of buckets is read in
        // one sweep, so tall and narrow ones waste the least.
        let (width, height) = (reader.state.grid.width(), reader.state.grid.height());
        let side = (width * height / self.unsorted.len().max(1)).max(4).ilog2() / 2;
        self.shifts = (side - 1, side + 1);
        (self.columns, self.rows) = ((width >> self.shifts.0) + 1, (height >> self.shifts.1) + 1);
        self.sort();
    }

    /// A counting sort.
    #[inline]
    fn sort(&mut self) {
        self.starts.clear();
        self.starts.resize(self.columns * self.rows + 1, 0);
        // Until a body has its place, that holds its bucket.
        let mut places = std::mem::take(&mut self.places);
        places.clear();
        places.extend(self.unsorted.iter().map(|body| self.bucket(body.cell) as u32));
        places.iter().for_each(|&bucket| self.starts[bucket as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.truncate(self.unsorted.len());
        self.sorted.extend_from_slice(&self.unsorted[self.sorted.len()..]);
        self.spots.resize(self.unsorted.len());
        for (body, place) in self.unsorted.iter().zip(&mut places).rev() {
            let start = &mut self.starts[*place as usize];
            *start -= 1;
            (*place, self.sorted[*start as usize]) = (*start, *body);
            self.spots.set(*place as usize, body.at);
        }
        self.places = places;
    }

    #[inline]
    fn column_and_row(&self, cell: Cell) -> (usize, usize) {
        let clamp =
            |at: i32, shift, count: usize| usize::min(at.max(0) as usize >> shift, count - 1);
        (clamp(cell.x, self.shifts.0, self.columns), clamp(cell.y, self.shifts.1, self.rows))
    }

    #[inline]
    fn bucket(&self, cell: Cell) -> usize {
        let (column, row) = self.column_and_row(cell);
        row * self.columns + column
    }

    /// False only if all can look without meeting a limit on sight.
    #[inline]
    pub fn may_be_overcrowded(&self) -> bool {
        let most = limits::SIGHTINGS.min(limits::SIGHT_CHECKS);
        let mut checks = 0;
        self.sorted.len().saturating_pow(2) > most
            && self.sorted.iter().filter(|body| body.looks).any(|body| {
                let reach = body.outlook.range as i32 + 3;
                self.around(Area::around(body.cell, reach)).for_each(|row| checks += row.len());
                checks > most
            })
    }

    /// The places of every body in an area and of some near it, a row of buckets at a time.
    #[inline]
    pub fn around(&self, area: Area) -> impl Iterator<Item = Range<usize>> {
        let ((left, top), (right, bottom)) =
            (self.column_and_row(area.min), self.column_and_row(area.max));
        (top..bottom + 1).map(move |row| {
            let start = |column: usize| self.starts[row * self.columns + column] as usize;
            start(left)..start(right + 1)
        })
    }
}
