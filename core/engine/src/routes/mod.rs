//! Cheapest ways across the grid, for walkers and for sound.

mod frontier;
mod islands;
mod jumps;
mod lanes;
mod odometer;
mod route;
mod sound;
mod steps;
mod survey;
mod tolls;
mod traffic;

use std::sync::Arc;

use frontier::{Frontier, bend, octile, step_toward};
use glassmind_lang::map::{Area, Cell, Grid};
use islands::Islands;
use lanes::Bitmap;
pub use odometer::Odometer;
pub use route::Route;
use route::cells;
pub use sound::Toll;
pub(crate) use steps::{STEPS, is_open};
use survey::Surveys;
pub use survey::Terminus;
pub use traffic::Traffic;

/// Finds routes. What it keeps between calls saves work, and never changes an answer.
#[derive(Debug, Default)]
pub struct Router {
    frontier: Frontier,
    /// The bare map, made when first needed.
    terrain: Option<Arc<Bitmap>>,
    /// The same with the cells that were closed to the last walker who had any.
    with_closed: Option<Bitmap>,
    islands: Islands,
    surveys: Surveys,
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
        if let Some(route) = beeline(grid, closed, from, goal.closest(from)) {
            return Some(route);
        }
        let mut bitmap: &Bitmap = self.terrain.get_or_insert_with(|| Bitmap::new(grid).into());
        if !closed.is_empty() {
            let own = self.with_closed.get_or_insert_with(|| bitmap.clone());
            own.close(grid, closed);
            bitmap = own;
        }
        let end = jumps::search(&mut self.frontier, grid, bitmap, from, goal);
        if end.is_none() && is_open(from) {
            self.islands.add(grid, closed, from);
        }
        end.map(|(end, cost)| Route {
            corners: self.frontier.corners(grid, end),
            cost: cells(cost),
            effort: self.frontier.effort,
        })
    }

    /// The same where some cells count as longer than they are.
    pub fn route_paying(
        &mut self,
        grid: &Grid,
        closed: &[Cell],
        from: Cell,
        goal: Area,
        toll: Toll,
    ) -> Option<Route> {
        // The plain search is far quicker to find that there is no way.
        self.route(grid, closed, from, goal)?;
        let (end, cost) = tolls::search(&mut self.frontier, grid, closed, from, goal, toll)?;
        let corners = self.frontier.corners(grid, end);
        Some(Route { corners, cost: cells(cost), effort: self.frontier.effort })
    }

    /// Each cell of a sound's shortest way, both ends included, if that is at most `limit` long.
    pub(crate) fn sound_way(
        &mut self,
        grid: &Grid,
        from: Cell,
        to: Cell,
        limit: f64,
        toll: Toll,
    ) -> Option<Vec<Cell>> {
        let end = sound::search(&mut self.frontier, grid, from, Some(to), limit, toll)?;
        let back = std::iter::successors(Some(end), |&index| self.frontier.parent(index));
        let mut way: Vec<_> = back.map(|index| grid.cell(index)).collect();
        way.reverse();
        Some(way)
    }

    /// Gives how far a sound has travelled to each cell that it reaches within `limit`.
    pub(crate) fn sound_flood<'a>(
        &'a mut self,
        grid: &'a Grid,
        from: Cell,
        limit: f64,
        toll: Toll,
    ) -> impl Fn(Cell) -> Option<f64> + use<'a> {
        sound::search(&mut self.frontier, grid, from, None, limit, toll);
        move |cell| {
            grid.index(from).and(grid.index(cell)).and_then(|it| self.frontier.cost(it)).map(cells)
        }
    }

    /// Must be called when the grid is replaced.
    pub(crate) fn forget_terrain(&mut self) {
        self.islands.clear();
        self.surveys.clear();
        (self.terrain, self.with_closed) = (None, None);
    }

    /// Will do instead when only one cell has changed.
    pub fn repaint(&mut self, grid: &Grid, cell: Cell) {
        self.islands.clear();
        self.surveys.clear();
        for bitmap in self.terrain.iter_mut().map(Arc::make_mut).chain(&mut self.with_closed) {
            bitmap.repaint(grid, cell);
        }
    }

    /// How many routes have needed a search.
    pub fn searches(&self) -> u64 {
        self.searches
    }
}

/// A copy shares the bare map. The rest changes with every door, and would make snapshots large.
impl Clone for Router {
    fn clone(&self) -> Self {
        Self { terrain: self.terrain.clone(), ..Self::default() }
    }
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
