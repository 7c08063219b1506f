//! Walking and turning.

use super::driven::leave_to_game;
use super::{DONE, failed};
use crate::base::geometry::{direction, normal, tidy, turn_between};
use crate::base::time::TICKS_PER_SECOND;
use crate::base::{EntityId, Point};
use crate::eval::{Eval, Reader, Stage, number};
use crate::program::builtins::Action;
use crate::program::{Stat, Value};
use crate::world::{Deed, Outcome};

/// A body that makes less than this share of its stride is blocked.
pub(super) const LEAST_PROGRESS: f64 = 0.05;
/// Closer than this is there.
pub(super) const CLOSE: f64 = 1e-6;

#[inline]
fn per_tick(reader: Reader, actor: EntityId, stat: Stat) -> f64 {
    reader.stat(reader.entity(actor), stat).clamp(0.0, 1e6) / TICKS_PER_SECOND as f64
}

#[inline]
fn stride(reader: Reader, actor: EntityId) -> f64 {
    let slowness = reader.state.grid.slowness_at(reader.entity(actor).position);
    per_tick(reader, actor, Stat::Speed) / f64::from(slowness)
}

/// Turns by up to `degrees`, as fast as the body can, and gives how far that was.
#[inline]
fn rotate(stage: &mut Stage, actor: EntityId, degrees: f64) -> f64 {
    let most = per_tick(stage.reader(), actor, Stat::Turn);
    let (body, turn) = (stage.entity(actor), degrees.clamp(-most, most));
    body.heading = normal(tidy(body.heading + turn));
    turn
}

/// Says whether the body now faces that way.
pub(super) fn turn_toward(stage: &mut Stage, actor: EntityId, point: Point) -> bool {
    let wanted = bearing(stage.reader(), actor, point);
    rotate(stage, actor, wanted) == wanted
}

#[inline]
fn bearing(reader: Reader, actor: EntityId, point: Point) -> f64 {
    let body = reader.entity(actor);
    body.position.heading_to(point).map_or(0.0, |heading| turn_between(body.heading, heading))
}

#[inline]
pub fn turn_head(stage: &mut Stage, id: EntityId) {
    let head = stage.entity(id).head;
    if head.turned != head.wanted && stage.entity(id).is_alive() {
        let most = per_tick(stage.reader(), id, Stat::Turn);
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
        Action::Face => bearing(reader, actor, point).abs(),
        _ => reader.entity(actor).position.distance(point),
    };
    Ok(DONE.filter(|_| remaining < CLOSE))
}

#[inline]
pub(super) fn walk(stage: &mut Stage, actor: EntityId, deed: &Deed) -> Eval<Option<Outcome>> {
    let reader = stage.reader();
    let (body, stride) = (reader.entity(actor), stride(reader, actor));
    let (from, to) = (body.position, reader.point(&deed.args[0])?);
    let (distance, turn) = (from.distance(to), bearing(reader, actor, to));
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

/// `move` and `forward`. A negative distance goes backwards.
#[inline]
pub(super) fn travel(stage: &mut Stage, actor: EntityId, deed: &mut Deed) -> Eval<Option<Outcome>> {
    let facing = stage.entity(actor).heading;
    let heading = if deed.action == Action::Move { number(&deed.args[0])? } else { facing };
    rotate(stage, actor, turn_between(facing, heading));
    let cells = stride(stage.reader(), actor).min(deed.left.abs()).copysign(deed.left);
    if leave_to_game(stage, actor, direction(heading) * cells) {
        return Ok(None);
    } else if stage.shift(actor, direction(heading) * cells)?.length()
        < LEAST_PROGRESS * cells.abs()
    {
        return Ok(failed("the way is blocked"));
    }
    deed.left -= cells;
    Ok(DONE.filter(|_| deed.left.abs() < CLOSE))
}

#[inline]
pub(super) fn turn(stage: &mut Stage, actor: EntityId, deed: &mut Deed) -> Option<Outcome> {
    deed.left -= rotate(stage, actor, deed.left);
    DONE.filter(|_| deed.left.abs() < CLOSE)
}

pub(super) fn face(stage: &mut Stage, actor: EntityId, deed: &Deed) -> Eval<Option<Outcome>> {
    let Some(point) = target(stage.reader(), deed) else { return Ok(failed("it is gone")) };
    Ok(DONE.filter(|_| turn_toward(stage, actor, point)))
}

pub(super) fn steer(stage: &mut Stage, actor: EntityId, deed: &Deed) -> Eval<Option<Outcome>> {
    let pace = deed.args.get(1).map_or(Ok(1.0), number)?.clamp(0.0, 1.0);
    let heading = normal(tidy(stage.entity(actor).heading + number(&deed.args[0])?));
    stage.entity(actor).heading = heading;
    let step = direction(heading) * (pace * stride(stage.reader(), actor));
    if !leave_to_game(stage, actor, step) {
        stage.shift(actor, step)?;
    }
    Ok(DONE)
}
