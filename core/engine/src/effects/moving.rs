//! The outputs that move a body at once.

use crate::eval::{Eval, Reader, Stage};
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Area, Cell, line};

/// Moving toward something stops this far short of it.
pub const BESIDE: f64 = 1.0;

/// Toward a target it goes round what is in the way. Away from one, it slides along it.
pub fn push(stage: &mut Stage, id: EntityId, target: EntityId, cells: f64, is_away: bool) {
    let (from, to) = (stage.entity(id).position, stage.entity(target).position);
    let result = if is_away {
        let heading = to.heading_to(from).unwrap_or(stage.entity(id).heading);
        stage.shift(id, Point::default().offset(heading, cells)).map(|_| ())
    } else {
        approach(stage, id, to, cells)
    };
    finish(stage, id, from, result);
}

fn approach(stage: &mut Stage, id: EntityId, to: Point, mut cells: f64) -> Eval<()> {
    let (reader, from) = (stage.reader(), stage.state.entities[id].position);
    let goal = Cell::of(to);
    let is_solid = |cell| cell != goal && reader.is_solid(cell, id);
    let route = match line::cast(from, to, is_solid) {
        Some(_) => reader.open_route(id, Area::between(goal, goal))?,
        None => None,
    };
    let mut corners: Vec<_> =
        route.into_iter().flat_map(|route| route.corners).map(Cell::centre).collect();
    corners.pop();
    for (corner, short) in corners.into_iter().map(|corner| (corner, 0.0)).chain([(to, BESIDE)]) {
        let at = stage.entity(id).position;
        let leg = (at.distance(corner) - short).clamp(0.0, cells);
        if let Some(heading) = at.heading_to(corner).filter(|_| leg > 0.0) {
            stage.shift(id, Point::default().offset(heading, leg))?;
            cells -= leg;
        }
    }
    Ok(())
}

pub fn teleport(stage: &mut Stage, id: EntityId, target: EntityId) {
    let (from, to) = (stage.entity(id).position, stage.entity(target).position);
    if let Some(spot) = landing(stage.reader(), id, from, to).filter(|_| id != target) {
        stage.put(id, spot);
    }
    finish(stage, id, from, Ok(()));
}

/// The open cell beside a point that is closest to where a body was.
pub fn landing(reader: Reader, id: EntityId, from: Point, to: Point) -> Option<Point> {
    let beside = [(1, 0), (0, -1), (-1, 0), (0, 1)].map(|(dx, dy)| Cell::of(to).step(dx, dy));
    let spots = beside.into_iter().filter(|&cell| !reader.is_solid(cell, id)).map(Cell::centre);
    spots.min_by(|a, b| from.distance(*a).total_cmp(&from.distance(*b)))
}

fn finish(stage: &mut Stage, id: EntityId, from: Point, result: Eval<()>) {
    if stage.entity(id).position != from {
        stage.hand_over(id, None);
        stage.note_moved(id);
    }
    result.err().inspect(|fault| stage.report(id, fault));
}
