//! Where every solid body stands, and where it is about to step.

use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Area, Cell, Content};
use glassmind_lang::program::Stat;

use crate::eval::Reader;
use crate::world::Entity;

/// A body this wide fills a passage.
pub const WIDEST: f64 = 0.5;
/// A bucket's side is 2 to this power, in cells.
const BUCKET: u32 = 1;
/// One search looks at no more of a bucket than this, however many are heaped in it.
const MOST_IN_BUCKET: usize = 32;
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
    pub fn clearance(&self, other: &Self) -> f64 {
        if self.fills || other.fills { 2.0 * WIDEST } else { self.radius + other.radius }
    }
}

pub fn is_passage(reader: Reader, id: EntityId, cell: Cell) -> bool {
    let is_solid =
        |dx, dy| matches!(reader.content(cell.step(dx, dy), Some(id)), Ok(Content::Solid));
    (is_solid(-1, 0) && is_solid(1, 0)) || (is_solid(0, -1) && is_solid(0, 1))
}

/// A square of buckets that repeats across the map, so that its size follows the cast's.
#[derive(Debug, Default)]
pub struct Throng {
    pub(super) occupants: Vec<Occupant>,
    /// Each bucket's first occupant, and the one after each occupant.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
    side: i32,
}

impl Throng {
    pub fn gather(&mut self, reader: Reader, course_of: impl Fn(&Entity) -> Option<Course>) {
        self.occupants.clear();
        self.occupants.extend(reader.state.entities.all().iter().filter_map(|entity| {
            Occupant::of(reader, entity).map(|it| Occupant {
                course: course_of(entity).filter(|_| !entity.footing.is_beside),
                ..it
            })
        }));
        self.side = (2 * self.occupants.len().isqrt()).next_power_of_two() as i32;
        self.firsts.clear();
        self.firsts.resize((self.side * self.side) as usize, NOBODY);
        self.nexts.clear();
        for (index, occupant) in self.occupants.iter().enumerate() {
            let bucket = self.bucket(coarse(occupant.at));
            self.nexts.push(std::mem::replace(&mut self.firsts[bucket], index as u32));
        }
    }

    fn bucket(&self, cell: Cell) -> usize {
        ((cell.y & (self.side - 1)) * self.side + (cell.x & (self.side - 1))) as usize
    }

    /// Those whose middles are within `reach` of a point.
    #[inline]
    pub fn around(&self, point: Point, reach: f64) -> impl Iterator<Item = &Occupant> {
        let (min, max) =
            (coarse(point - Point::new(reach, reach)), coarse(point + Point::new(reach, reach)));
        let once_round = Area { min, max: min.step(self.side - 1, self.side - 1) };
        let members = move |cell| {
            let first = self.firsts[self.bucket(cell)];
            let after = |&index: &u32| self.nexts.get(index as usize).copied();
            let indices = std::iter::successors(Some(first), after).take(MOST_IN_BUCKET);
            indices.filter_map(|index| self.occupants.get(index as usize))
        };
        let is_near = move |it: &&Occupant| (it.at - point).dot(it.at - point) <= reach * reach;
        Area { min, max }.within(once_round).cells().flat_map(members).filter(is_near)
    }
}

fn coarse(point: Point) -> Cell {
    let cell = Cell::of(point);
    Cell::new(cell.x >> BUCKET, cell.y >> BUCKET)
}
