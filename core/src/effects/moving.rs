//! The outputs that move a body at once.

use crate::base::{EntityId, Point};
use crate::eval::{Eval, Stage};
use crate::map::{Area, Cell, Content, line};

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
    let (closed, goal, grid) = (reader.closed_cells(id)?, Cell::of(to), &reader.state.grid);
    let is_solid = |cell| cell != goal && (!grid.is_walkable(cell) || closed.contains(&cell));
    let route = line::cast(from, to, is_solid).and_then(|_| {
        reader.state.router.borrow_mut().route(
            grid,
            &closed,
            Cell::of(from),
            Area::between(goal, goal),
        )
    });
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

/// To the open cell beside the target that is closest to where it was.
pub fn teleport(stage: &mut Stage, id: EntityId, target: EntityId) {
    let (reader, from, goal) = (
        stage.reader(),
        stage.state.entities[id].position,
        Cell::of(stage.state.entities[target].position),
    );
    let is_open = |cell: &Cell| {
        reader.content(*cell, Some(id)).is_ok_and(|content| content != Content::Solid)
    };
    let beside = [(1, 0), (0, -1), (-1, 0), (0, 1)]
        .map(|(dx, dy)| goal.step(dx, dy))
        .into_iter()
        .filter(is_open)
        .map(Cell::centre);
    if let Some(spot) = beside
        .min_by(|a, b| from.distance(*a).total_cmp(&from.distance(*b)))
        .filter(|_| id != target)
    {
        stage.state.put(id, spot);
    }
    finish(stage, id, from, Ok(()));
}

fn finish(stage: &mut Stage, id: EntityId, from: Point, result: Eval<()>) {
    if stage.entity(id).position != from {
        stage.state.hand_over(id, None);
        stage.note_moved(id);
    }
    result.err().inspect(|fault| stage.report(id, fault));
}
