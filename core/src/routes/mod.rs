//! Cheapest ways across the grid, for walkers and for sound.

mod search;

use std::collections::VecDeque;

use crate::map::{Area, Cell, Grid, Terrain};
use search::{Search, UNIT};

/// How many cut-off regions are remembered.
const ISLANDS: usize = 16;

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
    search: Search,
    islands: VecDeque<Island>,
    searches: u64,
}

/// All that a failed search could reach, so that the same failure is not searched for again.
#[derive(Debug)]
struct Island {
    closed: Vec<Cell>,
    reachable: Vec<bool>,
}

impl Router {
    /// The cheapest route to any cell of `goal`, avoiding the `closed` cells, which are sorted.
    pub fn route(&mut self, grid: &Grid, closed: &[Cell], from: Cell, goal: Area) -> Option<Route> {
        let is_open = |cell| grid.is_walkable(cell) && closed.binary_search(&cell).is_err();
        let (start, goal) = (grid.index(from)?, goal.within(grid.area()));
        if goal.contains(from) {
            return Some(Route { corners: Vec::new(), cost: 0.0, effort: 0 });
        }
        let targets = || goal.cells().filter(|&cell| is_open(cell)).filter_map(|c| grid.index(c));
        let cuts_off = |island: &Island| {
            island.closed == closed
                && island.reachable[start]
                && !targets().any(|target| island.reachable[target])
        };
        // A walker in a closed cell can leave to either side, so no island speaks for it.
        if targets().next().is_none() || (is_open(from) && self.islands.iter().any(cuts_off)) {
            return None;
        }
        self.searches += 1;
        let slowness = |cell| is_open(cell).then(|| grid.at(cell).slowness());
        let end = self.search.run(grid, from, Some(goal), u64::MAX, slowness);
        if end.is_none() && is_open(from) {
            self.islands.truncate(ISLANDS - 1);
            self.islands
                .push_front(Island { closed: closed.into(), reachable: self.search.reached() });
        }
        end.map(|(end, cost)| Route {
            corners: self.search.corners(grid, end),
            cost: cells(cost),
            effort: self.search.effort,
        })
    }

    /// The length of the shortest way round the walls, if it is at most `limit`.
    pub fn sound_way(&mut self, grid: &Grid, from: Cell, to: Cell, limit: f64) -> Option<f64> {
        let goal = Some(Area::between(to, to));
        let (_, cost) = self.search.run(grid, from, goal, units(limit), through_air(grid))?;
        Some(cells(cost))
    }

    /// Every cell that a sound reaches within `limit`, with how far it has travelled.
    pub fn sound_spread(&mut self, grid: &Grid, from: Cell, limit: f64) -> Vec<(Cell, f64)> {
        self.search.run(grid, from, None, units(limit), through_air(grid));
        let nearby = Area::around(from, limit.min(1e4) as i32 + 1).within(grid.area()).cells();
        nearby
            .filter_map(|cell| Some((cell, cells(self.search.cost(grid.index(cell)?)?))))
            .collect()
    }

    /// Must be called when the grid is replaced.
    pub fn forget_terrain(&mut self) {
        self.islands.clear();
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

fn through_air(grid: &Grid) -> impl Fn(Cell) -> Option<u32> {
    |cell| (grid.at(cell) != Terrain::Wall).then_some(1)
}

fn units(cells: f64) -> u64 {
    (cells * UNIT as f64).round() as u64
}

fn cells(units: u64) -> f64 {
    units as f64 / UNIT as f64
}
