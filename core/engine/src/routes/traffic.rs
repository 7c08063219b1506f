//! Many walkers who set off for one goal in one tick share a survey from that goal.
//!
//! A survey may pick another of the cheapest routes than a search would. So who gets one follows
//! from this tick's searches alone, and never from what the router happens to have kept.

use glassmind_lang::map::{Area, Cell, Grid};

use super::steps::is_open;
use super::survey::{Destination, MOST_SHARED};
use super::{Route, Router};

/// In cells visited: the least search that is counted, and the least that is worth a survey.
const NOTABLE: usize = 200;
const WORTHWHILE: usize = 50_000;
/// Only so many goals are counted, so that finding one among them stays quick.
const MOST_COUNTED: usize = 256;

/// The searches of one tick.
#[derive(Debug, Default)]
pub struct Traffic(Vec<Demand>);

#[derive(Debug)]
struct Demand {
    destination: Destination,
    effort: usize,
    is_shared: bool,
}

impl Traffic {
    /// Like [`Router::route`].
    pub fn route(
        &mut self,
        router: &mut Router,
        grid: &Grid,
        closed: &[Cell],
        from: Cell,
        goal: Area,
    ) -> Option<Route> {
        let is_it = |it: &Demand| it.destination.0 == goal && it.destination.1 == closed;
        let known = self.0.iter().position(is_it);
        if let Some(index) = known
            && self.0[index].effort >= price(grid, from, goal)
            && (self.0[index].is_shared
                || self.0.iter().filter(|it| it.is_shared).count() < MOST_SHARED)
            && is_open(grid, closed, from)
        {
            self.0[index].is_shared = true;
            return router.surveys.of(grid, &self.0[index].destination).route(grid, closed, from);
        }
        let route = router.route(grid, closed, from, goal)?;
        match known {
            Some(index) => self.0[index].effort += route.effort,
            None if route.effort >= NOTABLE && self.0.len() < MOST_COUNTED => {
                let destination = Destination(goal, closed.into());
                self.0.push(Demand { destination, effort: route.effort, is_shared: false });
            }
            None => {}
        }
        Some(route)
    }
}

/// How much searching must have been done before it pays to survey as far as `from`.
fn price(grid: &Grid, from: Cell, goal: Area) -> usize {
    let way = Area::between(from, goal.closest(from));
    let reach = way.width().max(way.height()) as i32;
    let swept = Area::around(goal.closest(from), reach).within(grid.area());
    (swept.width() * swept.height() / 2).max(WORTHWHILE)
}
