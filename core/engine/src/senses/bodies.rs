//! A spatial index of all that can be sensed, rebuilt at each tick.

use std::ops::Range;

use super::sieve::{Sieve, Spots};
use crate::eval::Reader;
use crate::world::{Entity, Role};
use glassmind_lang::base::{EntityId, Id, Point, limits};
use glassmind_lang::map::{Area, Cell, Grid};
use glassmind_lang::program::Stat;

/// What sight needs to know of an entity, packed so that a cone's candidates lie together.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub id: EntityId,
    pub at: Point,

    pub elevation: f64,
    pub visibility: f64,
    /// The light on it. That is 1 until someone works it out.
    pub light: f64,
    pub alive: bool,
    /// Whether it may block sight, in which case it does not hide itself.
    pub is_screen: bool,
}

impl Figure {
    #[inline(always)]
    pub fn of(reader: Reader, entity: &Entity) -> Self {
        let (kind, stat) = (&reader.program.kinds[entity.kind], |stat| reader.stat(entity, stat));
        Self {
            id: entity.id,
            at: entity.position,

            elevation: stat(Stat::Elevation),
            visibility: stat(Stat::Visibility).clamp(0.0, 1.0),
            light: 1.0,
            alive: entity.is_alive(),
            is_screen: kind.blocks_sight.is_some(),
        }
    }
}

/// One that looks.
#[derive(Clone, Copy, Debug)]
pub struct Viewer {
    pub sieve: Sieve,
    pub shares_memory: bool,
}

impl Viewer {
    #[inline(always)]
    fn of(reader: Reader, entity: &Entity, cell: Cell) -> Option<Self> {
        let (kind, stat) = (&reader.program.kinds[entity.kind], |stat| reader.stat(entity, stat));
        if !kind.has_sight || !entity.is_alive() {
            return None;
        }
        let (width, range) = (stat(Stat::VisionWidth), stat(Stat::VisionRange));
        let shares_memory = kind.shares_memory.is_some();

        let sieve = Sieve::new(entity.position, cell, entity.gaze(), width, range);
        Some(Self { sieve, shares_memory })
    }
}

#[derive(Debug, Default)]
pub struct Bodies {
    /// By bucket, and buckets row by row.
    pub sorted: Vec<Figure>,
    /// Where they are, in the same order.
    pub spots: Spots,
    /// And how old each is: its index in the next three.
    pub ranks: Vec<u32>,
    /// In the order in which they were made.
    unsorted: Vec<Figure>,
    pub viewers: Vec<Option<Viewer>>,
    /// The place of each in `sorted`.
    pub places: Vec<u32>,
    /// Whether all are on the ground and fully visible.
    pub are_plain: bool,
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
    #[inline(never)]
    pub(crate) fn rebuild(&mut self, reader: Reader) {
        let on_map = || reader.state.entities.all().iter().filter(|entity| entity.is_on_map());
        self.unsorted.drain(..).for_each(|body| self.living_extras[body.id.index()] = false);
        self.living_extras.resize(reader.state.entities.next_id().index(), false);
        self.lay_out(&reader.state.grid, reader.state.entities.all().len());
        self.are_plain = true;
        for entity in on_map() {
            let (body, cell) = (Figure::of(reader, entity), Cell::of(entity.position));
            self.are_plain &= (body.elevation == 0.0) & (body.visibility == 1.0);
            self.living_extras[body.id.index()] = body.alive & (entity.role == Role::Extra);
            self.unsorted.push(body);
            self.viewers.push(Viewer::of(reader, entity, cell));
            // Until it has a place, that holds its bucket.
            let bucket = self.bucket(cell);
            self.places.push(bucket as u32);
            self.starts[bucket] += 1;
        }
        if !reader.state.sounds.is_empty() {
            self.keenest_hearing =
                on_map().map(|entity| reader.stat(entity, Stat::Hearing)).fold(0.0, f64::max);
        }
        self.sort();
    }

    /// Makes empty buckets, about one to a body, whatever the size of the map. A row of them is
    /// read in one sweep, so tall and narrow ones waste the least.
    fn lay_out(&mut self, grid: &Grid, bodies: usize) {
        let (width, height) = (grid.width(), grid.height());
        let side = (width * height / bodies.max(1)).max(4).ilog2() / 2;
        self.shifts = (side - 1, side + 1);
        (self.columns, self.rows) = ((width >> self.shifts.0) + 1, (height >> self.shifts.1) + 1);
        self.starts.clear();
        self.starts.resize(self.columns * self.rows + 1, 0);
        self.viewers.clear();
        self.places.clear();
    }

    /// A counting sort.
    fn sort(&mut self) {
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.truncate(self.unsorted.len());
        self.sorted.extend_from_slice(&self.unsorted[self.sorted.len()..]);
        self.spots.resize(self.unsorted.len());
        self.ranks.resize(self.unsorted.len(), 0);
        for (rank, (body, place)) in self.unsorted.iter().zip(&mut self.places).enumerate().rev() {
            let start = &mut self.starts[*place as usize];
            *start -= 1;
            (*place, self.sorted[*start as usize]) = (*start, *body);
            self.spots.set(*place as usize, body.at);
            self.ranks[*place as usize] = rank as u32;
        }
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

    /// Tells whether a cell may be in someone's cone, by squares of 16 cells.
    pub(super) fn ground_in_view(&self, grid: &Grid) -> impl Fn(Cell) -> bool + use<> {
        let (map, mut rows) = (grid.area(), vec![0u128; grid.height().div_ceil(16)]);
        for viewer in self.viewers.iter().flatten() {
            // A line through a corner minds the cells on both sides of it.
            let Area { min, max } = viewer.sieve.bounds;
            let (min, max) = (map.closest(min.step(-1, -1)), map.closest(max.step(1, 1)));
            let columns = (u128::MAX << (min.x / 16)) & (u128::MAX >> (127 - max.x / 16));
            rows[min.y as usize / 16..=max.y as usize / 16]
                .iter_mut()
                .for_each(|row| *row |= columns);
        }
        move |cell| {
            let cell = map.closest(cell);
            rows[cell.y as usize / 16] >> (cell.x / 16) & 1 == 1
        }
    }

    /// False only if all can look without meeting a limit on sight.
    #[inline]
    pub(crate) fn may_be_overcrowded(&self) -> bool {
        let most = limits::SIGHTINGS.min(limits::SIGHT_CHECKS);
        let mut checks = 0;
        self.sorted.len().saturating_pow(2) > most
            && self.viewers.iter().flatten().any(|viewer| {
                self.around(viewer.sieve.bounds).for_each(|row| checks += row.len());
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
