//! Where every solid body stands, and where it is about to step.

use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::Cell;
use glassmind_lang::program::Stat;

use crate::eval::Reader;
use crate::world::Entity;

/// A body this wide fills a passage.
pub const WIDEST: f64 = 0.5;
/// A bucket's side is 2 to this power, in cells.
const BUCKET: u32 = 1;
/// A bucket lists only the youngest so many, however many are heaped in it.
const MOST_IN_BUCKET: u32 = 32;
/// Nobody looks further than this for others, and so in no more stretches of buckets than this.
pub const FURTHEST: f64 = 6.0;
const STRETCHES: usize = 16;
const NOBODY: u32 = u32::MAX;

/// Where a walker would go if it were alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Course {
    /// In this tick.
    pub step: Point,
    /// The cells to its end.
    pub left: f64,
    pub end: Point,
    /// How far short of its end it may turn off, if others are in the way there.
    pub slack: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Occupant {
    pub id: EntityId,
    pub at: Point,
    pub radius: f64,
    /// Whether it is as wide as the passage that it is in.
    pub fills: bool,
    pub course: Option<Course>,
    /// Whether it has stood for longer than the moment between two walks.
    pub is_at_rest: bool,
}

impl Occupant {
    /// None for whatever others pass through.
    #[inline]
    pub fn of(reader: Reader, entity: &Entity) -> Option<Self> {
        if !(entity.is_alive()
            && entity.is_on_map()
            && reader.program.kinds[entity.kind].is_creature())
        {
            return None;
        }
        let (id, at, radius) =
            (entity.id, entity.position, reader.stat(entity, Stat::Radius).min(WIDEST));
        let fills = radius == WIDEST && is_passage(reader, id, Cell::of(at));
        let is_at_rest = entity.footing.pause != Some(0) || entity.footing.is_beside;
        (radius > 0.0).then_some(Self { id, at, radius, fills, course: None, is_at_rest })
    }

    /// How far apart the middles of two bodies keep.
    #[inline]
    pub fn clearance(&self, other: &Self) -> f64 {
        if self.fills || other.fills { 2.0 * WIDEST } else { self.radius + other.radius }
    }
}

pub fn is_passage(reader: Reader, id: EntityId, cell: Cell) -> bool {
    let is_solid = |dx, dy| reader.is_solid(cell.step(dx, dy), id);
    (is_solid(-1, 0) && is_solid(1, 0)) || (is_solid(0, -1) && is_solid(0, 1))
}

/// A square of buckets that repeats across the map, so that its size follows the cast's.
#[derive(Debug, Default)]
pub struct Throng {
    pub(super) occupants: Vec<Occupant>,
    /// For each entity by its place, its index among them.
    indices: Vec<u32>,
    /// Where each stands and its index, by bucket, and buckets row by row.
    spots: Vec<(Point, u32)>,
    /// Where each bucket starts in `spots`, and where the last one ends.
    starts: Vec<u32>,
    side: i32,
}

impl Throng {
    pub fn gather(&mut self, reader: Reader, course_of: impl Fn(&Entity) -> Option<Course>) {
        self.occupants.clear();
        self.indices.clear();
        self.indices.push(NOBODY);
        for entity in reader.state.entities.all() {
            let occupant = Occupant::of(reader, entity);
            self.indices.push(occupant.map_or(NOBODY, |_| self.occupants.len() as u32));
            if let Some(occupant) = occupant {
                let course = if entity.footing.is_beside { None } else { course_of(entity) };
                self.occupants.push(Occupant { course, ..occupant });
            }
        }
        self.sort();
    }

    /// A counting sort, which leaves the youngest of each bucket first.
    fn sort(&mut self) {
        self.side = (2 * self.occupants.len().isqrt()).next_power_of_two() as i32;
        self.starts.clear();
        self.starts.resize((self.side * self.side) as usize + 1, 0);
        let mut listed = Vec::with_capacity(self.occupants.len());
        for (index, occupant) in self.occupants.iter().enumerate().rev() {
            let bucket = self.bucket(coarse(occupant.at));
            if self.starts[bucket] < MOST_IN_BUCKET {
                self.starts[bucket] += 1;
                listed.push((bucket as u32, index as u32));
            }
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.spots.resize(listed.len(), Default::default());
        for (bucket, index) in listed.into_iter().rev() {
            let start = &mut self.starts[bucket as usize];
            *start -= 1;
            self.spots[*start as usize] = (self.occupants[index as usize].at, index);
        }
    }

    #[inline]
    fn bucket(&self, cell: Cell) -> usize {
        ((cell.y & (self.side - 1)) * self.side + (cell.x & (self.side - 1))) as usize
    }

    /// A solid body as it was gathered, unless it has been put somewhere else since.
    #[inline]
    pub fn occupant(&self, reader: Reader, id: EntityId) -> Option<&Occupant> {
        let index = *self.indices.get(reader.state.entities.place(id))?;
        self.occupants.get(index as usize).filter(|it| it.at == reader.entity(id).position)
    }

    /// Whether `test` holds for any whose middle is within `reach` of a point.
    #[inline]
    pub fn any_around<'a>(
        &'a self,
        point: Point,
        reach: f64,
        mut test: impl FnMut(&'a Occupant) -> bool,
    ) -> bool {
        let mut stretches = [(0, 0); STRETCHES];
        let count = self.stretches(point, reach, &mut stretches);
        for &(from, to) in &stretches[..count] {
            for &(at, index) in &self.spots[from as usize..to as usize] {
                if (at - point).dot(at - point) <= reach * reach
                    && test(&self.occupants[index as usize])
                {
                    return true;
                }
            }
        }
        false
    }

    /// Lists the parts of `spots` that lie about a point, and counts them. Most rows have nobody,
    /// and those are dropped without a branch for the processor to guess at.
    fn stretches(&self, point: Point, reach: f64, found: &mut [(u32, u32); STRETCHES]) -> usize {
        let (min, max) =
            (coarse(point - Point::new(reach, reach)), coarse(point + Point::new(reach, reach)));
        let (side, mut count) = (self.side as usize, 0);
        let left = self.bucket(Cell::new(min.x, 0));
        let right = left + side.min((max.x - min.x + 1) as usize);
        for y in min.y..(max.y + 1).min(min.y + self.side) {
            let row = &self.starts[self.bucket(Cell::new(0, y))..];
            let mut add = |from: usize, to: usize| {
                found[count % STRETCHES] = (row[from], row[to]);
                count += usize::from(row[from] != row[to]);
            };
            add(left, right.min(side));
            if right > side {
                add(0, right - side);
            }
        }
        count
    }
}

#[inline]
fn coarse(point: Point) -> Cell {
    let cell = Cell::of(point);
    Cell::new(cell.x >> BUCKET, cell.y >> BUCKET)
}
