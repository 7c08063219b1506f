//! Turning the body and the head.

use super::outcomes::{CLOSE, DONE, failed};
use crate::eval::{Reader, Stage};
use crate::world::{Entity, Failure, Outcome, RunningAction};
use glassmind_lang::base::geometry::{normal, tidy, turn_between};
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::program::{Stat, Value};

/// Turns by up to `degrees`, as fast as the body can, and gives how far that was.
#[inline]
pub(super) fn rotate(stage: &mut Stage, actor: EntityId, degrees: f64) -> f64 {
    let most = stage.reader().per_tick(&stage.state.entities[actor], Stat::Turn);
    let (body, turn) = (stage.entity(actor), degrees.clamp(-most, most));
    body.heading = normal(tidy(body.heading + turn));
    turn
}

/// Says whether the body now faces that way.
#[inline]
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
        let most = stage.reader().per_tick(&stage.state.entities[id], Stat::Turn);
        stage.entity(id).head.turned = head.wanted.clamp(head.turned - most, head.turned + most);
    }
}

#[inline]
pub(super) fn turn(stage: &mut Stage, actor: EntityId, left: &mut f64) -> Option<Outcome> {
    *left -= rotate(stage, actor, *left);
    if left.abs() < CLOSE { DONE } else { None }
}

/// What a `face` is to face, unless that has gone.
fn target(reader: Reader, action: &RunningAction) -> Option<Point> {
    let is_gone = matches!(action.args[0], Value::Entity(id) if !reader.entity(id).is_present());
    reader.point(&action.args[0]).ok().filter(|_| !is_gone)
}

pub(super) fn check(reader: Reader, actor: EntityId, action: &RunningAction) -> Option<Outcome> {
    let Some(point) = target(reader, action) else { return failed(Failure::Gone) };
    DONE.filter(|_| bearing(reader.entity(actor), point).abs() < CLOSE)
}

pub(super) fn face(stage: &mut Stage, actor: EntityId, action: &RunningAction) -> Option<Outcome> {
    let Some(point) = target(stage.reader(), action) else { return failed(Failure::Gone) };
    DONE.filter(|_| turn_toward(stage, actor, point))
}
