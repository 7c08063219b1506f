//! Routes as one actor would take them.

use crate::eval::{Eval, Reader};
use crate::memory;
use crate::routes::Route;
use crate::senses::Sightlines;
use glassmind_lang::base::{EntityId, Point, Sorting};
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::Value;

/// How many hidden cells `cover` tries to find a route to.
const COVER_TRIES: usize = 12;

/// The points to walk through to get to where the actor believes a place is.
pub fn path_to(reader: Reader, actor: EntityId, place: &Value) -> Eval<Option<Vec<Point>>> {
    let Some(point) = memory::whereabouts(reader, actor, place)? else { return Ok(None) };
    let cell = Cell::of(point);
    let (found, exact_end) = match *place {
        Value::Room(room) => (reader.route(actor, reader.program.rooms[room].area)?, None),
        Value::Entity(id) if reader.door(id).is_some() => (up_to_door(reader, actor, cell)?, None),
        Value::Entity(_) if !reader.is_passable(cell, actor)? => {
            (beside(reader, actor, cell)?, None)
        }
        _ => (reader.route(actor, Area::between(cell, cell))?, Some(point)),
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
fn beside(reader: Reader, actor: EntityId, cell: Cell) -> Eval<Option<Route>> {
    let across = reader.route(actor, Area::between(cell.step(-1, 0), cell.step(1, 0)))?;
    let along = reader.route(actor, Area::between(cell.step(0, -1), cell.step(0, 1)))?;
    Ok(across.into_iter().chain(along).min_by(|a, b| a.cost.total_cmp(&b.cost)))
}

/// A walk to a door ends beside it, and from the doorway it steps out on the side that it faces.
fn up_to_door(reader: Reader, actor: EntityId, door: Cell) -> Eval<Option<Route>> {
    let body = reader.entity(actor);
    if Cell::of(body.position) != door {
        return beside(reader, actor, door);
    }
    let ahead = body.position.offset(body.heading, 1.0);
    let mut sides = [(1, 0), (0, -1), (-1, 0), (0, 1)].map(|(dx, dy)| door.step(dx, dy)).to_vec();
    sides.order_by(|a, b| ahead.distance(a.centre()).total_cmp(&ahead.distance(b.centre())));
    let mut routes = sides.into_iter().map(|side| reader.route(actor, Area::between(side, side)));
    routes.find_map(Result::transpose).transpose()
}

/// Of the nearby cells that cannot be seen from `threat`, the cheapest to get to.
pub fn cover(reader: Reader, actor: EntityId, threat: Point, within: f64) -> Eval<Option<Point>> {
    let (grid, at) = (&reader.state.grid, reader.entity(actor).position);
    let nearby = Area::around(Cell::of(at), within.clamp(0.0, 32.0) as i32).within(grid.area());
    reader.spend(nearby.width() * nearby.height() / 8)?;
    let ends = [nearby.min, nearby.max].map(|corner| Area::between(corner, Cell::of(threat)));
    let lines = Sightlines::within(reader, ends[0].joined(ends[1]));
    let is_hidden = |cell: &Cell| {
        grid.is_walkable(*cell)
            && !reader.is_doorway(*cell)
            && lines.obstacle(threat, cell.centre(), None).is_some()
    };
    let mut hidden: Vec<_> = nearby.cells().filter(is_hidden).collect();
    hidden.order_by(|a, b| at.distance(a.centre()).total_cmp(&at.distance(b.centre())));
    let mut best: Option<(f64, Cell)> = None;
    for cell in hidden.into_iter().take(COVER_TRIES) {
        let cost = reader.route(actor, Area::between(cell, cell))?.map(|route| route.cost);
        if let Some(cost) = cost.filter(|&cost| best.is_none_or(|best| cost < best.0)) {
            best = Some((cost, cell));
        }
    }
    Ok(best.map(|(_, cell)| cell.centre()))
}
