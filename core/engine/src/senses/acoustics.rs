//! How far a sound has to go: round walls, and further for each thing that muffles it.

use std::cell::RefCell;

use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Area, Cell, Terrain, line};

use crate::eval::{Fault, Reader};
use crate::world::Muffling;

/// What muffles a sound from one point, at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Acoustics {
    from: Point,
    /// Each thing with the cells that it adds, by cell.
    mufflers: Vec<(Cell, EntityId, f64)>,
}

/// What reaches a listener who would hear a sound if nothing muffled it.
pub struct Arrival {
    /// 1 at the source, and 0 at the end of its range. None if it was muffled away.
    pub loudness: Option<f64>,
    pub muffling: Option<Box<Muffling>>,
}

/// One way for a sound to go.
struct Way {
    /// Without what the mufflers add.
    length: f64,
    /// The muffling cells that it crosses.
    through: Vec<Cell>,
}

impl Acoustics {
    /// Of the things within `range`. One whose rule errs muffles nothing, and `on_fault` is told.
    pub fn new(
        reader: Reader,
        from: Point,
        range: f64,
        mut on_fault: impl FnMut(EntityId, Box<Fault>),
    ) -> Self {
        let muffler = |(cell, thing)| {
            let cells = reader.muffles(thing).map_err(|fault| on_fault(thing, fault)).ok()?;
            // A knock on a door is heard on both sides.
            (cells > 0.0 && cell != Cell::of(from)).then_some((cell, thing, cells))
        };
        Self {
            from,
            mufflers: reader.blockers_within(earshot(from, range)).filter_map(muffler).collect(),
        }
    }

    /// None if it is out of range even with nothing muffled.
    pub fn arrival(&self, reader: Reader, to: Point, range: f64) -> Option<Arrival> {
        let limit = range + EPSILON;
        if self.from.distance(to) > limit {
            return None;
        }
        let bare = self.straight(reader, to).or_else(|| self.search(reader, to, range, false))?;
        let detour = (!bare.through.is_empty()).then(|| self.search(reader, to, range, true));
        let way =
            detour.flatten().filter(|way| self.total(way) < self.total(&bare)).unwrap_or(bare);
        let total = self.total(&way);
        let muffling = (!way.through.is_empty()).then(|| {
            let by = way.through.iter().flat_map(|&cell| self.mufflers_in(cell)).map(|it| it.1);
            Box::new(Muffling { by: by.collect(), length: way.length, total, range })
        });
        let loudness = if total > 0.0 { (1.0 - total / range).max(0.0) } else { 1.0 };
        Some(Arrival { loudness: (total <= limit).then_some(loudness), muffling })
    }

    /// Every cell in whose middle it would be heard, with the length of its way there.
    pub fn spread(&self, reader: Reader, range: f64) -> Vec<(Cell, f64)> {
        let (grid, start) = (&reader.state.grid, Cell::of(self.from));
        let mut router = reader.caches.router();
        let flood = router.sound_flood(grid, start, range, &|cell| self.toll(cell));
        let reached = |cell: Cell| {
            let straight = || Some(self.total(&self.straight(reader, cell.centre())?));
            let length = flood(cell).or_else(straight)?;
            (length <= range + EPSILON).then_some((cell, length))
        };
        let is_near = |cell: &Cell| {
            grid.at(*cell) != Terrain::Wall && self.from.distance(cell.centre()) <= range + EPSILON
        };
        earshot(self.from, range)
            .within(grid.area())
            .cells()
            .filter(is_near)
            .filter_map(reached)
            .collect()
    }

    fn mufflers_in(&self, cell: Cell) -> impl Iterator<Item = &(Cell, EntityId, f64)> {
        let first = self.mufflers.partition_point(|muffler| muffler.0 < cell);
        self.mufflers[first..].iter().take_while(move |muffler| muffler.0 == cell)
    }

    fn toll(&self, cell: Cell) -> f64 {
        self.mufflers_in(cell).map(|muffler| muffler.2).sum()
    }

    fn total(&self, way: &Way) -> f64 {
        way.through.iter().fold(way.length, |total, &cell| total + self.toll(cell))
    }

    /// None if a wall is on the line. A noise may be made against a wall, and a door may listen, so
    /// the cells at the ends do not count.
    fn straight(&self, reader: Reader, to: Point) -> Option<Way> {
        let (ends, through) = ([Cell::of(self.from), Cell::of(to)], RefCell::new(Vec::new()));
        let is_wall = |cell| reader.state.grid.at(cell) == Terrain::Wall;
        let is_new = |cell| self.toll(cell) > 0.0 && !through.borrow().contains(&cell);
        let is_met = |cell| !ends.contains(&cell) && (is_wall(cell) || is_new(cell));
        while let Some(cell) = line::obstacle(self.from, to, is_met) {
            if is_wall(cell) {
                return None;
            }
            through.borrow_mut().push(cell);
        }
        Some(Way { length: self.from.distance(to), through: through.take() })
    }

    /// The shortest way from cell to cell, if it is at most `limit`, with or without the tolls.
    fn search(&self, reader: Reader, to: Point, limit: f64, is_muffled: bool) -> Option<Way> {
        let toll = |cell| if is_muffled { self.toll(cell) } else { 0.0 };
        let (grid, start) = (&reader.state.grid, Cell::of(self.from));
        let cells = reader.caches.router().sound_way(grid, start, Cell::of(to), limit, &toll)?;
        let mut way = Way { length: 0.0, through: Vec::new() };
        for (&here, &next) in cells.iter().zip(&cells[1..]) {
            way.length += here.centre().distance(next.centre());
            let corners = [Cell::new(here.x, next.y), Cell::new(next.x, here.y)];
            let squeezed =
                corners.into_iter().min_by(|a, b| self.toll(*a).total_cmp(&self.toll(*b)));
            let crossed =
                squeezed.filter(|_| here.x != next.x && here.y != next.y).into_iter().chain([here]);
            way.through.extend(crossed.filter(|&cell| self.toll(cell) > 0.0));
        }
        way.length = way.length.max(self.from.distance(to));
        Some(way)
    }
}

/// Holds every cell that a sound could reach.
pub(super) fn earshot(from: Point, range: f64) -> Area {
    Area::around(Cell::of(from), range.clamp(0.0, 1e4) as i32 + 1)
}
