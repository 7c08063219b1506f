//! The actions that move a body: `walk`, `move`, `forward` and `steer`.

use super::driven::leave_to_game;
use super::outcomes::{CLOSE, DONE, LEAST_PROGRESS, failed};
use super::turning::{per_tick, rotate, turn_toward};
use crate::crowding::{self, Course, Going, Throng};
use crate::eval::{Eval, Reader, Stage, number};
use crate::world::{Entity, Failure, Outcome, RunningAction};
use glassmind_lang::base::geometry::{direction, normal, tidy, turn_between};
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Stat, Value};

/// `steer` has no end, and minds those within this many strides.
const STEERING_STRIDES: f64 = 10.0;

#[inline(always)]
fn stride(reader: Reader, body: &Entity) -> f64 {
    per_tick(reader, body, Stat::Speed) / f64::from(reader.state.grid.slowness_at(body.position))
}

/// Where a body is about to step, if the action that spends its tick moves it.
pub fn intended_course(reader: Reader, body: &Entity) -> Option<Course> {
    let action = body.mind.running()?.action.as_ref().filter(|it| it.outcome.is_none())?;
    course(reader, body, action).filter(|course| course.step.length() > CLOSE)
}

fn course(reader: Reader, body: &Entity, action: &RunningAction) -> Option<Course> {
    let along = |heading: f64, stride: f64, cells: f64| Course {
        step: direction(heading) * stride.min(cells.abs()).copysign(cells),
        left: cells.abs(),
        end: body.position.offset(heading, cells),
        slack: 0.0,
    };
    Some(match (action.builtin, &action.args[..]) {
        (Action::Walk, &[Value::Point(to)]) => {
            Course { slack: action.left, ..toward(reader, body, to) }
        }
        (Action::Move, &[Value::Number(heading), _]) => {
            along(heading, stride(reader, body), action.left)
        }
        (Action::Forward, _) => along(body.heading, stride(reader, body), action.left),
        (Action::Steer, &[Value::Number(turn), ref pace @ ..]) => {
            let pace = pace.first().map_or(Ok(1.0), number).ok()?.clamp(0.0, 1.0);
            let stride = pace * stride(reader, body);
            along(normal(tidy(body.heading + turn)), stride, STEERING_STRIDES * stride)
        }
        _ => return None,
    })
}

#[inline]
fn toward(reader: Reader, body: &Entity, end: Point) -> Course {
    let (left, stride) = (body.position.distance(end), stride(reader, body));
    let share = if left <= stride + CLOSE { 1.0 } else { stride / left };
    Course { step: (end - body.position) * share, left, end, slack: 0.0 }
}

pub(super) fn check(reader: Reader, actor: EntityId, action: &RunningAction) -> Option<Outcome> {
    let Ok(end) = reader.point(&action.args[0]) else { return failed(Failure::Gone) };
    DONE.filter(|_| reader.entity(actor).position.distance(end) < CLOSE)
}

pub(super) fn advance(
    stage: &mut Stage,
    throng: &Throng,
    actor: EntityId,
    action: &mut RunningAction,
) -> Eval<Option<Outcome>> {
    let body = &stage.state.entities[actor];
    let (from, facing) = (body.position, body.heading);
    let Some(course) = course(stage.reader(), body, action) else { return Ok(DONE) };
    // It keeps its eyes on where it is going, however it has to step round others.
    match action.builtin {
        Action::Walk => drop(turn_toward(stage, actor, course.end)),
        Action::Move => drop(rotate(stage, actor, turn_between(facing, number(&action.args[0])?))),
        Action::Steer => {
            stage.entity(actor).heading = normal(tidy(facing + number(&action.args[0])?));
        }
        _ => {}
    }
    let going = crowding::steer(stage, throng, actor, course)?;
    let step = match going {
        _ if action.builtin == Action::Steer => {
            return take_step(stage, actor, going.step(course)).map(|_| DONE);
        }
        Going::Beside => return Ok(DONE),
        Going::Barred => return Ok(failed(Failure::Blocked)),
        going => going.step(course),
    };
    let Some(moved) = take_step(stage, actor, step)? else { return Ok(None) };
    let (is_clear, stride) = (step == course.step, course.step.length());
    let (left, progress) = if action.builtin == Action::Walk {
        let left = (from + moved).distance(course.end);
        (left, course.left - left)
    } else {
        let cells = if is_clear { stride } else { moved.dot(course.step) / stride };
        action.left = (course.left - cells).max(0.0).copysign(action.left);
        (action.left.abs(), moved.length())
    };
    Ok(if action.builtin == Action::Walk && left < CLOSE {
        DONE
    } else if is_clear && progress < LEAST_PROGRESS * stride {
        failed(Failure::Blocked)
    } else {
        DONE.filter(|_| left < CLOSE)
    })
}

/// One step of a walk that is part of another action.
pub(super) fn step_toward(
    stage: &mut Stage,
    throng: &Throng,
    actor: EntityId,
    end: Point,
) -> Eval<()> {
    let course = toward(stage.reader(), &stage.state.entities[actor], end);
    turn_toward(stage, actor, end);
    let step = crowding::steer(stage, throng, actor, course)?.step(course);
    take_step(stage, actor, step).map(drop)
}

/// Gives how far the body moved, unless it is the game that moves it.
#[inline]
fn take_step(stage: &mut Stage, actor: EntityId, step: Point) -> Eval<Option<Point>> {
    if leave_to_game(stage, actor, step) { Ok(None) } else { stage.shift(actor, step).map(Some) }
}
