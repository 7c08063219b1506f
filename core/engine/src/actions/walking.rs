//! Taking the steps of `walk`, `move`, `forward` and `steer`.

use super::driven::leave_to_game;
use super::gait::Gait;
use super::outcomes::{CLOSE, DONE, LEAST_PROGRESS, failed};
use super::turning::{rotate, turn_toward};
use super::{doors, footsteps};
use crate::crowding::{self, Course, Going, Throng};
use crate::eval::{Eval, Reader, Stage};
use crate::world::{Failure, Outcome, RunningAction};
use glassmind_lang::base::geometry::{normal, tidy, turn_between};
use glassmind_lang::base::{EntityId, Point};

#[inline]
pub(super) fn check(reader: Reader, actor: EntityId, action: &RunningAction) -> Option<Outcome> {
    let Ok(end) = reader.point(&action.args[0]) else { return failed(Failure::Gone) };
    if reader.entity(actor).position.distance(end) < CLOSE { DONE } else { None }
}

/// Spends one tick on an action that moves the body. `left` is the action's.
pub fn walk(
    stage: &mut Stage,
    throng: &Throng,
    actor: EntityId,
    gait: Gait,
    left: &mut f64,
) -> Eval<Option<Outcome>> {
    if !stage.caches.blockers.is_empty() && doors::open_the_way(stage, actor, gait, *left) {
        return Ok(None);
    }
    let (reader, body) = (stage.reader(), &stage.state.entities[actor]);
    let (from, known) = (body.position, throng.occupant(reader, actor).and_then(|it| it.course));
    let course = known.unwrap_or_else(|| gait.course(reader, body, *left));
    face_the_way(stage, actor, gait);
    let going = crowding::steer(stage, throng, actor, course)?;
    let step = going.step(course);
    let outcome = match (gait, going) {
        (Gait::Steer { .. }, _) => take_step(stage, actor, step).map(|_| DONE),
        (_, Going::Beside) => Ok(DONE),
        (_, Going::Barred) => Ok(failed(Failure::Blocked)),
        _ => take_step(stage, actor, step).map(|moved| {
            let stride = Stride { course, is_clear: step == course.step, moved: moved? };
            match gait {
                Gait::Walk(_) => stride.toward_end(from),
                _ => stride.along_heading(left),
            }
        }),
    };
    footsteps::tread(stage, actor, from);
    outcome
}

/// It keeps its eyes on where it is going, however it has to step round others.
#[inline]
fn face_the_way(stage: &mut Stage, actor: EntityId, gait: Gait) {
    let facing = stage.entity(actor).heading;
    match gait {
        Gait::Walk(end) => drop(turn_toward(stage, actor, end)),
        Gait::Move(heading) => drop(rotate(stage, actor, turn_between(facing, heading))),
        Gait::Steer { turn, .. } => stage.entity(actor).heading = normal(tidy(facing + turn)),
        Gait::Forward => {}
    }
}

/// A step that has been taken.
struct Stride {
    course: Course,
    /// Whether no other body was in its way.
    is_clear: bool,
    moved: Point,
}

impl Stride {
    fn toward_end(&self, from: Point) -> Option<Outcome> {
        let left = (from + self.moved).distance(self.course.end);
        if left < CLOSE { DONE } else { self.blockage(self.course.left - left) }
    }

    fn along_heading(&self, left: &mut f64) -> Option<Outcome> {
        let (wanted, length) = (self.course.step, self.course.step.length());
        let cells = if self.is_clear { length } else { self.moved.dot(wanted) / length };
        *left = (self.course.left - cells).max(0.0).copysign(*left);
        self.blockage(self.moved.length()).or_else(|| if left.abs() < CLOSE { DONE } else { None })
    }

    /// A failure, if something solid has all but stopped it.
    fn blockage(&self, progress: f64) -> Option<Outcome> {
        let is_blocked = self.is_clear && progress < LEAST_PROGRESS * self.course.step.length();
        if is_blocked { failed(Failure::Blocked) } else { None }
    }
}

/// One step of a walk that is part of another action.
pub(super) fn step_toward(
    stage: &mut Stage,
    throng: &Throng,
    actor: EntityId,
    end: Point,
) -> Eval<()> {
    let course = Gait::Walk(end).course(stage.reader(), &stage.state.entities[actor], 0.0);
    turn_toward(stage, actor, end);
    let step = crowding::steer(stage, throng, actor, course)?.step(course);
    take_step(stage, actor, step).map(drop)
}

/// Gives how far the body moved, unless it is the game that moves it.
#[inline]
fn take_step(stage: &mut Stage, actor: EntityId, step: Point) -> Eval<Option<Point>> {
    if leave_to_game(stage, actor, step) { Ok(None) } else { stage.shift(actor, step).map(Some) }
}
