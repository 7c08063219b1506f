//! Routes round the things that are in one walker's way.
//!
//! A thing that blocks only sometimes, such as a door, is asked only once a route runs into it. So
//! however many a map has, a search pays for those near its own way.

use std::borrow::Cow;

use glassmind_lang::base::{EntityId, Sorting, limits};
use glassmind_lang::map::{Area, Cell};

use super::{Eval, Reader};
use crate::routes::{Route, Toll};

/// Whether a thing keeps the walker out of its cell.
type Bars<'a> = &'a dyn Fn(EntityId) -> Eval<bool>;

/// When a route is barred, the things this close to the spot are asked too. The distance grows
/// fourfold each time, so that a few searches settle any map.
const FIRST_REACH: i32 = 4;

impl Reader<'_> {
    /// The cheapest route to any cell of `goal`, through the doors that the walker can open.
    pub fn route(self, walker: EntityId, goal: Area) -> Eval<Option<Route>> {
        self.route_from(walker, Cell::of(self.entity(walker).position), goal, None)
    }

    /// The same from any cell, and with cells that count as longer than they are.
    pub fn route_from(
        self,
        walker: EntityId,
        from: Cell,
        goal: Area,
        toll: Option<Toll>,
    ) -> Eval<Option<Route>> {
        self.route_past(from, goal, toll, &|thing| self.bars(thing, walker))
    }

    /// The same for a body that is flung, and so opens nothing.
    pub fn open_route(self, body: EntityId, goal: Area) -> Eval<Option<Route>> {
        let from = Cell::of(self.entity(body).position);
        self.route_past(from, goal, None, &|thing| self.blocks_walking(thing, Some(body)))
    }

    /// Whether a walker's route may lead through a cell.
    pub fn is_passable(self, cell: Cell, walker: EntityId) -> Eval<bool> {
        let is_free = || Ok(self.closed_cells(walker, Area::between(cell, cell))?.is_empty());
        match self.state.grid.is_walkable(cell) {
            true if !self.caches.blockers.is_empty() => is_free(),
            is_walkable => Ok(is_walkable),
        }
    }

    /// The cells of an area that things close to a walker's routes, sorted.
    pub fn closed_cells(self, walker: EntityId, area: Area) -> Eval<Vec<Cell>> {
        barred(self.blockers_within(area), &|thing| self.bars(thing, walker))
    }

    pub(super) fn bars(self, thing: EntityId, walker: EntityId) -> Eval<bool> {
        let opens = self.door(thing).is_some_and(|door| door.yields_to(walker));
        Ok(!opens && self.blocks_walking(thing, Some(walker))?)
    }

    fn route_past(
        self,
        from: Cell,
        goal: Area,
        toll: Option<Toll>,
        bars: Bars,
    ) -> Eval<Option<Route>> {
        self.spend(limits::STEPS_PER_ROUTE as usize)?;
        let mut closed = Cow::Borrowed(self.caches.solid_cells(&self.state.entities));
        let mut reach = FIRST_REACH;
        loop {
            let (grid, mut router) = (&self.state.grid, self.caches.router());
            let found = match (toll, self.budget) {
                (Some(toll), _) => router.route_paying(grid, &closed, from, goal, toll),
                (None, Some(budget)) => {
                    let traffic = &mut budget.workings.traffic.borrow_mut();
                    traffic.route(&mut router, grid, &closed, from, goal)
                }
                (None, None) => router.route(grid, &closed, from, goal),
            };
            drop(router);
            // A failure may come from the router's memory, which must not change what a turn can afford.
            let Some(route) = found else { return Ok(None) };
            self.budget.inspect(|budget| budget.note_search(route.effort));
            self.spend(route.effort / limits::CELLS_PER_STEP)?;
            let Some(snag) = self.snag(from, &route, bars)? else { return Ok(Some(route)) };
            let closed = closed.to_mut();
            closed.extend(barred(self.blockers_within(Area::around(snag, reach)), bars)?);
            closed.order();
            closed.dedup();
            reach = reach.saturating_mul(4).min(limits::MAP_SIDE as i32);
        }
    }

    /// A barred cell that a route enters, or whose corner it cuts.
    fn snag(self, from: Cell, route: &Route, bars: Bars) -> Eval<Option<Cell>> {
        if self.caches.blockers.is_empty() {
            return Ok(None);
        }
        let starts = std::iter::once(&from).chain(&route.corners);
        for (&start, &end) in starts.zip(&route.corners) {
            let is_straight = start.x == end.x || start.y == end.y;
            let is_met = |cell: Cell| {
                is_straight || cell.x.abs_diff(start.x).abs_diff(cell.y.abs_diff(start.y)) <= 1
            };
            for (cell, thing) in self.blockers_within(Area::between(start, end)) {
                if cell != from && is_met(cell) && bars(thing)? {
                    return Ok(Some(cell));
                }
            }
        }
        Ok(None)
    }
}

fn barred(things: impl Iterator<Item = (Cell, EntityId)>, bars: Bars) -> Eval<Vec<Cell>> {
    let mut cells = Vec::new();
    for (cell, thing) in things {
        if bars(thing)? {
            cells.push(cell);
        }
    }
    Ok(cells)
}
