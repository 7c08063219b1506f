//! Cheapest ways across the grid, for walkers and for sound.

mod frontier;
mod islands;
mod jumps;
mod lanes;
mod steps;

use crate::map::{Area, Cell, Grid, Terrain};
use frontier::{Frontier, UNIT, bend, octile, step_toward};
use islands::Islands;
use lanes::Bitmap;

/// A map of up to this many cells is searched cell by cell. That is quick enough there, and of
/// equally cheap routes it picks the one that existing scenarios were written around.
const SMALL_MAP: usize = 64 * 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The cells where the route turns, and its last. Empty if the walker is already there.
    pub corners: Vec<Cell>,
    /// In cells of floor.
    pub cost: f64,
    /// How many cells the search visited.
    pub effort: usize,
}

/// Finds routes. What it keeps between calls saves work, and never changes an answer.
#[derive(Debug, Default)]
pub struct Router {
    frontier: Frontier,
    /// Made when first needed.
    bitmap: Option<Bitmap>,
    islands: Islands,
    searches: u64,
}

impl Router {
    /// The cheapest route to any cell of `goal`, avoiding the `closed` cells, which are sorted.
    pub fn route(&mut self, grid: &Grid, closed: &[Cell], from: Cell, goal: Area) -> Option<Route> {
        let is_open = |cell| is_open(grid, closed, cell);
        let (start, goal) = (grid.index(from)?, goal.within(grid.area()));
        if goal.contains(from) {
            return Some(Route { corners: Vec::new(), cost: 0.0, effort: 0 });
        }
        let targets = goal.cells().filter(|&cell| is_open(cell)).filter_map(|c| grid.index(c));
        // A walker in a closed cell can leave to either side, so no island speaks for it.
        if targets.clone().next().is_none()
            || (is_open(from) && self.islands.part(closed, start, targets))
        {
            return None;
        }
        self.searches += 1;
        let end = if grid.width() * grid.height() <= SMALL_MAP {
            let slowness = |cell| is_open(cell).then(|| grid.at(cell).slowness());
            steps::search(&mut self.frontier, grid, from, Some(goal), u64::MAX, slowness)
        } else if let Some(route) = beeline(grid, closed, from, goal.closest(from)) {
            return Some(route);
        } else {
            let bitmap = self.bitmap.get_or_insert_with(|| Bitmap::new(grid));
            bitmap.close(grid, closed);
            jumps::search(&mut self.frontier, grid, bitmap, from, goal)
        };
        if end.is_none() && is_open(from) {
            self.islands.add(grid, closed, from);
        }
        end.map(|(end, cost)| Route {
            corners: self.frontier.corners(grid, end),
            cost: cells(cost),
            effort: self.frontier.effort,
        })
    }

    /// The length of the shortest way round the walls, if it is at most `limit`.
    pub fn sound_way(&mut self, grid: &Grid, from: Cell, to: Cell, limit: f64) -> Option<f64> {
        let (goal, limit) = (Some(Area::between(to, to)), units(limit));
        let (_, cost) =
            steps::search(&mut self.frontier, grid, from, goal, limit, through_air(grid))?;
        Some(cells(cost))
    }

    /// Every cell that a sound reaches within `limit`, with how far it has travelled.
    pub fn sound_spread(&mut self, grid: &Grid, from: Cell, limit: f64) -> Vec<(Cell, f64)> {
        if grid.index(from).is_none() {
            return Vec::new();
        }
        steps::search(&mut self.frontier, grid, from, None, units(limit), through_air(grid));
        let nearby = Area::around(from, limit.min(1e4) as i32 + 1).within(grid.area()).cells();
        nearby
            .filter_map(|cell| Some((cell, cells(self.frontier.cost(grid.index(cell)?)?))))
            .collect()
    }

    /// Must be called when the grid is replaced.
    pub fn forget_terrain(&mut self) {
        self.islands.clear();
        self.bitmap = None;
    }

    /// Will do instead when only one cell has changed.
    pub fn repaint(&mut self, grid: &Grid, cell: Cell) {
        self.islands.clear();
        if let Some(bitmap) = &mut self.bitmap {
            bitmap.repaint(grid, cell);
        }
    }

    /// How many routes have needed a search.
    pub fn searches(&self) -> u64 {
        self.searches
    }
}

/// A copy starts with no memory, which keeps snapshots of a world small.
impl Clone for Router {
    fn clone(&self) -> Self {
        Self::default()
    }
}

fn is_open(grid: &Grid, closed: &[Cell], cell: Cell) -> bool {
    grid.is_walkable(cell) && closed.binary_search(&cell).is_err()
}

/// The route that goes diagonally and then straight, if nothing on it is shut or slow. None can
/// be cheaper.
fn beeline(grid: &Grid, closed: &[Cell], from: Cell, to: Cell) -> Option<Route> {
    let is_easy = |cell| is_open(grid, closed, cell) && grid.at(cell).slowness() == 1;
    let (mut cell, mut effort) = (from, 0);
    while cell != to {
        let (dx, dy) = step_toward(cell, to);
        if ![(dx, 0), (0, dy), (dx, dy)].iter().all(|&(x, y)| is_easy(cell.step(x, y))) {
            return None;
        }
        (cell, effort) = (cell.step(dx, dy), effort + 1);
    }
    let bend = bend(from, to);
    let corners = if bend == from || bend == to { vec![to] } else { vec![bend, to] };
    is_easy(from).then(|| Route { corners, cost: cells(octile(from, to)), effort })
}

fn through_air(grid: &Grid) -> impl Fn(Cell) -> Option<u32> {
    |cell| (grid.at(cell) != Terrain::Wall).then_some(1)
}

fn units(cells: f64) -> u64 {
    (cells * UNIT as f64).round() as u64
}

fn cells(units: u64) -> f64 {
    units as f64 / UNIT as f64
}
