//! What to forbid, so that another search finds a really different way.

use super::aim::Ban;
use super::way::Way;
use glassmind::routes::Router;
use glassmind::{Input, Order, Point, World};
use glassmind_lang::base::Sorting;
use glassmind_lang::map::{Area, Cell};

const MOST_DEEDS: usize = 2;
const MOST_BANS: usize = 5;
/// How many spots along a trail are tried.
const SPOTS: usize = 40;

/// The sorts of deed that a way has, and then the stretches of it whose closing forces the longest detours.
pub fn bans(start: &World, way: &Way) -> Vec<Ban> {
    let mut bans = Vec::new();
    for ban in way.orders.iter().filter_map(Ban::of) {
        if !bans.contains(&ban) && bans.len() < MOST_DEEDS {
            bans.push(ban);
        }
    }
    let mut closed: Vec<Area> = Vec::new();
    for (_, area) in detours(start, way) {
        let is_apart = |other: &Area| other.centre().distance(area.centre()) > 7.0;
        closed.extend(
            (bans.len() + closed.len() < MOST_BANS && closed.iter().all(is_apart)).then_some(area),
        );
    }
    bans.extend(closed.into_iter().map(Ban::Ground));
    bans
}

/// Squares on the trail that cut the player off from nothing that it went for, the most awkward first.
fn detours(start: &World, way: &Way) -> Vec<(f64, Area)> {
    let Some(trail) = way.trails.iter().max_by_key(|trail| trail.len()) else { return Vec::new() };
    let (grid, mut router) = (&start.state().grid, Router::default());
    let taken = way.orders.iter().filter_map(|order| match order.input {
        Input::Order(_, Order::Take(item)) => start.get(item).map(|it| it.position()),
        _ => None,
    });
    let needed = Vec::from_iter(taken.chain(trail.last().copied()).map(Cell::of));
    let mut length = |closed: &[Cell], from: Point, to: Cell| {
        router.route(grid, closed, Cell::of(from), Area::between(to, to)).map(|route| route.cost)
    };
    let mut found = Vec::new();
    for index in (0..trail.len()).step_by(trail.len().div_ceil(SPOTS)) {
        let detour = |reach| {
            let area = Area::around(Cell::of(trail[index]), reach);
            let mut closed = Vec::from_iter(area.within(grid.area()).cells());
            closed.order();
            let is_outside = |at: &&Point| !area.contains(Cell::of(**at));
            let before =
                *trail[..index].iter().rfind(is_outside).filter(|_| is_outside(&&trail[0]))?;
            let after = Cell::of(*trail[index..].iter().find(is_outside)?);
            needed.iter().try_for_each(|&cell| length(&closed, trail[0], cell).map(|_| ()))?;
            Some((length(&closed, before, after)? - length(&[], before, after)?, area))
        };
        found.extend([3, 1].into_iter().find_map(detour));
    }
    found.order_by(|a, b| b.0.total_cmp(&a.0));
    found
}
