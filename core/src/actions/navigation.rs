//! Routes as one actor would take them.

use crate::base::{EntityId, Point, Sorting, limits};
use crate::eval::{Eval, Reader};
use crate::map::{Area, Cell};
use crate::memory;
use crate::program::Value;
use crate::routes::Route;
use crate::senses::Sightlines;

/// How many hidden cells `cover` tries to find a route to.
const COVER_TRIES: usize = 12;

fn route(reader: Reader, actor: EntityId, closed: &[Cell], goal: Area) -> Eval<Option<Route>> {
    reader.spend(limits::STEPS_PER_ROUTE as usize)?;
    let from = Cell::of(reader.entity(actor).position);
    let found = reader.state.router.borrow_mut().route(&reader.state.grid, closed, from, goal);
    // A failure may come from the router's memory, which must not change what a turn can afford.
    reader.spend(found.as_ref().map_or(0, |route| route.effort / limits::CELLS_PER_STEP))?;
    Ok(found)
}

/// The points to walk through to get to where the actor believes a place is.
pub fn path_to(reader: Reader, actor: EntityId, place: &Value) -> Eval<Option<Vec<Point>>> {
    let Some(point) = memory::whereabouts(reader, actor, place)? else { return Ok(None) };
    let (closed, cell) = (reader.closed_cells(actor)?, Cell::of(point));
    let is_open = reader.state.grid.is_walkable(cell) && !closed.contains(&cell);
    let (found, exact_end) = match *place {
        Value::Room(room) => {
            (route(reader, actor, &closed, reader.program.rooms[room].area)?, None)
        }
        Value::Entity(_) if !is_open => (beside(reader, actor, &closed, cell)?, None),
        _ => (route(reader, actor, &closed, Area::between(cell, cell))?, Some(point)),
    };
    Ok(found.map(|route| {
        let mut points: Vec<_> = route.corners.into_iter().map(Cell::centre).collect();
        if let Some(end) = exact_end {
            points.pop();
            points.push(end);
        }
        points
    }))
}

/// The cheapest route to a cell next to one that cannot be entered, such as a table's.
fn beside(reader: Reader, actor: EntityId, closed: &[Cell], cell: Cell) -> Eval<Option<Route>> {
    let across = route(reader, actor, closed, Area::between(cell.step(-1, 0), cell.step(1, 0)))?;
    let along = route(reader, actor, closed, Area::between(cell.step(0, -1), cell.step(0, 1)))?;
    Ok(across.into_iter().chain(along).min_by(|a, b| a.cost.total_cmp(&b.cost)))
}

/// Of the nearby cells that cannot be seen from `threat`, the cheapest to get to.
pub fn cover(reader: Reader, actor: EntityId, threat: Point, within: f64) -> Eval<Option<Point>> {
    let (grid, at) = (&reader.state.grid, reader.entity(actor).position);
    let nearby = Area::around(Cell::of(at), within.clamp(0.0, 32.0) as i32).within(grid.area());
    reader.spend(nearby.width() * nearby.height() / 8)?;
    let (lines, closed) = (Sightlines::new(reader, |_, _| {}), reader.closed_cells(actor)?);
    let is_hidden = |cell: &Cell| {
        grid.is_walkable(*cell) && lines.obstacle(threat, cell.centre(), None).is_some()
    };
    let mut hidden: Vec<_> = nearby.cells().filter(is_hidden).collect();
    hidden.order_by(|a, b| at.distance(a.centre()).total_cmp(&at.distance(b.centre())));
    let mut best: Option<(f64, Cell)> = None;
    for cell in hidden.into_iter().take(COVER_TRIES) {
        let cost =
            route(reader, actor, &closed, Area::between(cell, cell))?.map(|route| route.cost);
        if let Some(cost) = cost.filter(|&cost| best.is_none_or(|best| cost < best.0)) {
            best = Some((cost, cell));
        }
    }
    Ok(best.map(|(_, cell)| cell.centre()))
}
