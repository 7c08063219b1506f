//! A* one cell at a time, to be watched. Actors use `routes`, which finds the same costs faster.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use crate::debug::Probe;
use glassmind::World;
use glassmind_lang::base::SortedMap;
use glassmind_lang::map::{Cell, Grid};
use glassmind_lang::program::Value;

/// Each step looks through every marked cell, which suits only a map that a person can take in.
const MOST_CELLS: usize = 64 * 64;

#[derive(Clone, Debug)]
pub struct Search {
    grid: Arc<Grid>,
    pub start: Cell,
    pub end: Cell,
    /// What the estimate is multiplied by: 0 is Dijkstra's algorithm, and 1 is A*.
    weight: f64,
    pub marks: SortedMap<Cell, Reached>,
    /// The cells that have left the frontier, in order.
    pub expanded: Vec<Cell>,
}

/// What the search knows of a cell that it has reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reached {
    /// Of the cheapest way here so far.
    pub cost: f64,
    /// Of the rest of the way, weighted.
    pub estimate: f64,
    pub came_from: Option<Cell>,
    pub is_frontier: bool,
}

impl Reached {
    pub fn total(&self) -> f64 {
        self.cost + self.estimate
    }
}

impl Search {
    pub fn new(grid: Arc<Grid>, start: Cell, end: Cell, weight: f64) -> Self {
        let mut search =
            Self { grid, start, end, weight, marks: SortedMap::new(), expanded: Vec::new() };
        search.reach(start, 0.0, None);
        search
    }

    /// The search that a lesson's `[start, end, weight]` asks for in this world.
    pub fn asked(probe: &Probe, world: &World) -> Result<Self, String> {
        let (reader, value) = (world.reader(), probe.read(world, None)?);
        let cell = |place| reader.point(place).map(Cell::of).map_err(|fault| fault.to_string());
        let grid = &reader.state.grid;
        if grid.width() * grid.height() > MOST_CELLS {
            return Err(format!("a search is shown on a map of at most {MOST_CELLS} cells"));
        }
        match if let Value::List(list) = &value { &list[..] } else { &[] } {
            [start, end, Value::Number(weight)] => {
                Ok(Self::new(grid.clone(), cell(start)?, cell(end)?, *weight))
            }
            _ => Err("a search takes two places and a number".into()),
        }
    }

    /// Whether both would take the same steps.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.start, self.end, self.weight) == (other.start, other.end, other.weight)
            && self.grid == other.grid
    }

    /// The same search, after this many steps or as many as it has.
    pub fn after(&self, steps: usize) -> Self {
        let mut search = Self::new(self.grid.clone(), self.start, self.end, self.weight);
        while search.expanded.len() < steps && search.step() {}
        search
    }

    /// The frontier cell with the lowest total, or among equals the one that seems closest.
    pub fn next(&self) -> Option<Cell> {
        // Sums that differ only by rounding must tie.
        let rank =
            |mark: &Reached| [mark.total(), mark.estimate].map(|it| (it * 1e6).round() as i64);
        let frontier = self.marks.iter().filter(|(_, mark)| mark.is_frontier);
        let best = frontier.min_by_key(|(_, mark)| rank(mark)).map(|(&cell, _)| cell);
        best.filter(|_| self.cost().is_none())
    }

    /// Expands one cell, and says whether there was one.
    pub fn step(&mut self) -> bool {
        let Some(cell) = self.next() else { return false };
        self.marks.entry(cell).and_modify(|mark| mark.is_frontier = false);
        self.expanded.push(cell);
        for (dx, dy) in [(1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)] {
            let next = cell.step(dx, dy);
            let crossed = [next, cell.step(dx, 0), cell.step(0, dy)];
            if cell != self.end && crossed.iter().all(|&cell| self.grid.is_walkable(cell)) {
                let length = if dx == 0 || dy == 0 { 1.0 } else { SQRT_2 };
                // Half of a step lies in each of its two cells.
                let slowness = self.grid.at(cell).slowness() + self.grid.at(next).slowness();
                let cost = self.marks[&cell].cost + length * f64::from(slowness) / 2.0;
                self.reach(next, cost, Some(cell));
            }
        }
        true
    }

    fn reach(&mut self, cell: Cell, cost: f64, came_from: Option<Cell>) {
        if self.marks.get(&cell).is_none_or(|known| known.is_frontier && cost < known.cost - 1e-9) {
            let [dx, dy] = [cell.x - self.end.x, cell.y - self.end.y].map(|d| f64::from(d.abs()));
            let estimate = self.weight * (dx.min(dy) * SQRT_2 + (dx - dy).abs());
            self.marks.insert(cell, Reached { cost, estimate, came_from, is_frontier: true });
        }
    }

    /// The route's cost, once the end is found.
    pub fn cost(&self) -> Option<f64> {
        self.marks.get(&self.end).filter(|mark| !mark.is_frontier).map(|mark| mark.cost)
    }

    /// The way from the cell that was last expanded back to the start.
    pub fn trail(&self) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.expanded.last().copied(), |cell| self.marks[cell].came_from)
    }
}
