//! Walking and turning.

use super::driven::leave_to_game;
use super::{DONE, failed};
use crate::base::geometry::{direction, normal, tidy, turn_between};
use crate::base::time::TICKS_PER_SECOND;
use crate::base::{EntityId, Point};
use crate::eval::{Eval, Reader, Stage, number};
use crate::program::builtins::Action;
use crate::program::{Stat, Value};
use crate::world::{Deed, Entity, Outcome};

/// A body that makes less than this share of its stride is blocked.
pub(super) const LEAST_PROGRESS: f64 = 0.05;
/// Closer than this is there.
pub(super) const CLOSE: f64 = 1e-6;

#[inline(always)]
fn per_tick(reader: Reader, body: &Entity, stat: Stat) -> f64 {
    reader.stat(body, stat).clamp(0.0, 1e6) / TICKS_PER_SECOND as f64
}

#[inline(always)]
fn stride(reader: Reader, body: &Entity) -> f64 {
    per_tick(reader, body, Stat::Speed) / f64::from(reader.state.grid.slowness_at(body.position))
}

/// Turns by up to `degrees`, as fast as the body can, and gives how far that was.
#[inline]
fn rotate(stage: &mut Stage, actor: EntityId, degrees: f64) -> f64 {
    let most = per_tick(stage.reader(), &stage.state.entities[actor], Stat::Turn);
    let (body, turn) = (stage.entity(actor), degrees.clamp(-most, most));
    body.heading = normal(tidy(body.heading + turn));
    turn
}

/// Says whether the body now faces that way.
pub(super) fn turn_toward(stage: &mut Stage, actor: EntityId, point: Point) -> bool {
    let wanted = bearing(stage.entity(actor), point);
    rotate(stage, actor, wanted) == wanted
}

#[inline(always)]
fn bearing(body: &Entity, point: Point) -> f64 {
    body.position.heading_to(point).map_or(0.0, |heading| turn_between(body.heading, heading))
}

#[inline]
pub fn turn_head(stage: &mut Stage, id: EntityId) {
    let head = stage.entity(id).head;
    if head.turned != head.wanted && stage.entity(id).is_alive() {
        let most = per_tick(stage.reader(), &stage.state.entities[id], Stat::Turn);
        stage.entity(id).head.turned = head.wanted.clamp(head.turned - most, head.turned + most);
    }
}

fn target(reader: Reader, deed: &Deed) -> Option<Point> {
    let is_gone = matches!(deed.args[0], Value::Entity(id) if !reader.entity(id).is_present());
    reader.point(&deed.args[0]).ok().filter(|_| !is_gone)
}

pub(super) fn check_target(reader: Reader, actor: EntityId, deed: &Deed) -> Eval<Option<Outcome>> {
    let Some(point) = target(reader, deed) else { return Ok(failed("it is gone")) };
    let remaining = match deed.action {
        Action::Face => bearing(reader.entity(actor), point).abs(),
        _ => reader.entity(actor).position.distance(point),
    };
    Ok(DONE.filter(|_| remaining < CLOSE))
}

pub fn walk(stage: &mut Stage, actor: EntityId, to: Point) -> Eval<Option<Outcome>> {
    let body = &stage.state.entities[actor];
    let (from, stride) = (body.position, stride(stage.reader(), body));
    let (distance, turn) = (from.distance(to), bearing(body, to));
    // A whole number of degrees is tidy already.
    if turn != 0.0 || body.heading.fract() != 0.0 {
        rotate(stage, actor, turn);
    }
    let share = if distance <= stride + CLOSE { 1.0 } else { stride / distance };
    if leave_to_game(stage, actor, (to - from) * share) {
        return Ok(None);
    }
    let remaining = (from + stage.shift(actor, (to - from) * share)?).distance(to);
    Ok(if remaining < CLOSE {
        DONE
    } else if distance - remaining < LEAST_PROGRESS * stride {
        failed("the way is blocked")
    } else {
        None
    })
}

/// `move`, or with no heading `forward`. A negative distance goes backwards.
pub fn travel(
    stage: &mut Stage,
    actor: EntityId,
    heading: Option<f64>,
    left: &mut f64,
) -> Eval<Option<Outcome>> {
    let facing = stage.entity(actor).heading;
    let heading = heading.unwrap_or(facing);
    rotate(stage, actor, turn_between(facing, heading));
    let cells =
        stride(stage.reader(), &stage.state.entities[actor]).min(left.abs()).copysign(*left);
    let step = direction(heading) * cells;
    if leave_to_game(stage, actor, step) {
        return Ok(None);
    } else if stage.shift(actor, step)?.length() < LEAST_PROGRESS * cells.abs() {
        return Ok(failed("the way is blocked"));
    }
    *left -= cells;
    Ok(if left.abs() < CLOSE { DONE } else { None })
}

pub fn turn(stage: &mut Stage, actor: EntityId, left: &mut f64) -> Option<Outcome> {
    *left -= rotate(stage, actor, *left);
    if left.abs() < CLOSE { DONE } else { None }
}

pub(super) fn face(stage: &mut Stage, actor: EntityId, deed: &Deed) -> Eval<Option<Outcome>> {
    let Some(point) = target(stage.reader(), deed) else { return Ok(failed("it is gone")) };
    Ok(DONE.filter(|_| turn_toward(stage, actor, point)))
}

pub(super) fn steer(stage: &mut Stage, actor: EntityId, deed: &Deed) -> Eval<Option<Outcome>> {
    let pace = deed.args.get(1).map_or(Ok(1.0), number)?.clamp(0.0, 1.0);
    let heading = normal(tidy(stage.entity(actor).heading + number(&deed.args[0])?));
    stage.entity(actor).heading = heading;
    let step = direction(heading) * (pace * stride(stage.reader(), &stage.state.entities[actor]));
    if !leave_to_game(stage, actor, step) {
        stage.shift(actor, step)?;
    }
    Ok(DONE)
}
