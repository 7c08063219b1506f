//! What bodies do. Every action follows one protocol:
//!
//! 1. [`begin`] makes a [`Deed`] from its arguments.
//! 2. In each tick that its stack is chosen, [`check`] may end it before any time is spent.
//! 3. Otherwise [`advance`] moves it on at the end of that tick, and may complete it.
//!
//! A deed holds nothing but its own progress, so cancelling one is dropping it.

mod blows;
mod driven;
mod hands;
mod motion;
mod navigation;
mod powers;

pub use blows::{Blow, land};
pub use driven::heed_game;
pub use motion::{travel, turn, turn_head, walk};
pub use navigation::{cover, path_to};

use crate::base::{EntityId, Point};
use crate::eval::{Eval, Reader, Stage, number};
use crate::program::Value;
use crate::program::builtins::Action;
use crate::world::{Args, Deed, Outcome, Task};

/// What the actions of one tick do to others. It is gathered, so that it can all land together.
#[derive(Debug, Default)]
pub struct Pending {
    pub blows: Vec<Blow>,
    pub firings: Vec<crate::effects::Firing>,
}

const DONE: Option<Outcome> = Some(Ok(Value::None));

fn failed(why: impl AsRef<str>) -> Option<Outcome> {
    Some(Err(why.as_ref().into()))
}

pub fn begin(reader: Reader, actor: EntityId, action: Action, mut args: Args) -> Eval<Deed> {
    let left = match action {
        Action::Move => number(&args[1])?,
        Action::Forward | Action::Turn => number(&args[0])?,
        Action::Perform => reader.duration(&args[1], Some(actor))? as f64,
        Action::Walk => {
            args[0] = reader.point(&args[0])?.into();
            0.0
        }
        _ => 0.0,
    };
    Ok(Deed { action, args, left, outcome: None })
}

/// The outcome of a deed that is already done, or cannot be.
pub fn check(reader: Reader, actor: EntityId, deed: &Deed) -> Eval<Option<Outcome>> {
    match deed.action {
        Action::Walk | Action::Face => motion::check_target(reader, actor, deed),
        Action::Move | Action::Forward | Action::Turn | Action::Perform if deed.left == 0.0 => {
            Ok(DONE)
        }
        Action::Take | Action::PutDown | Action::Give => {
            Ok(hands::plan(reader, actor, deed)?.err().and_then(failed))
        }
        Action::Attack => blows::check(reader, actor, deed),
        Action::Use => powers::check(reader, actor, deed),
        _ => Ok(None),
    }
}

/// The routine that an unfinished deed can be part of.
#[inline]
pub fn task(deed: &Deed) -> Option<Task> {
    match (deed.action, deed.args.first()) {
        _ if deed.outcome.is_some() => None,
        (Action::Walk, Some(&Value::Point(to))) => Some(Task::Walk(to)),
        (Action::Forward, _) if deed.left != 0.0 => Some(Task::Forward),
        (Action::Turn, _) if deed.left != 0.0 => Some(Task::Turn),
        _ => None,
    }
}

/// True only if [`check`] would give no outcome, for a body at this point.
#[inline]
pub fn is_under_way(task: Task, at: Point) -> bool {
    let Task::Walk(to) = task else { return true };
    (to - at).dot(to - at) > 2.0 * motion::CLOSE * motion::CLOSE
}

/// Spends one tick on a deed, of which so much is `left`.
pub fn advance(
    stage: &mut Stage,
    actor: EntityId,
    deed: &Deed,
    left: &mut f64,
    pending: &mut Pending,
) -> Eval<Option<Outcome>> {
    match deed.action {
        Action::Walk => walk(stage, actor, stage.reader().point(&deed.args[0])?),
        Action::Move => travel(stage, actor, Some(number(&deed.args[0])?), left),
        Action::Forward => travel(stage, actor, None, left),
        Action::Turn => Ok(turn(stage, actor, left)),
        Action::Steer => motion::steer(stage, actor, deed),
        Action::Face => motion::face(stage, actor, deed),
        Action::Take | Action::PutDown | Action::Give => hands::pass(stage, actor, deed),
        Action::Attack => blows::swing(stage, actor, deed, &mut pending.blows),
        Action::Use => powers::activate(stage, actor, deed, &mut pending.firings),
        Action::Perform => {
            *left -= 1.0;
            Ok(DONE.filter(|_| *left <= 0.0))
        }
        Action::Idle => Ok(DONE),
    }
}
