//! What bodies do. Every action follows one protocol:
//!
//! 1. [`begin`] makes a [`RunningAction`] from its arguments.
//! 2. In each tick that its stack is chosen, [`check`] may end it before any time is spent.
//! 3. Otherwise [`walk`] or [`advance`] moves it on at the end of that tick, and may complete it.
//!
//! An action holds nothing but its own progress, so cancelling one is dropping it.

pub mod beside;
mod blows;
mod doors;
mod driven;
mod footsteps;
mod gait;
mod hands;
mod navigation;
mod outcomes;
mod powers;
mod rivals;
mod turning;
mod walking;

pub use blows::{Blow, land};
pub use doors::{close_doors, door_ahead};
pub use driven::heed_game;
pub use gait::{Gait, intended_course};
pub use navigation::{cover, path_to};
pub use rivals::claimed;
pub use turning::turn_head;
pub use walking::walk;

use self::outcomes::{DONE, failed};
use crate::crowding::Throng;
use crate::eval::{Eval, Reader, Stage, number};
use crate::world::{Args, Outcome, RunningAction};
use glassmind_lang::base::{EntityId, Sorting};
use glassmind_lang::program::Output;
use glassmind_lang::program::builtins::Action;

/// In a crowd, coming this close to a corner of a route is as good as touching it.
const CORNER: f64 = 1.0;

/// What the actions of one tick do to others. It is gathered, so that it can all land together.
#[derive(Debug, Default)]
pub struct Impacts {
    pub blows: Vec<Blow>,
    pub firings: Vec<crate::effects::Firing>,
}

impl Impacts {
    /// Orders by lot those that can forestall each other: blows on one victim, and takings.
    pub fn draw_lots(&mut self, reader: Reader) {
        let lot = |id| rivals::lot(reader, id, reader.state.step);
        self.blows.order_by(|a, b| a.victim.cmp(&b.victim).then_with(|| lot(a.by).cmp(&lot(b.by))));
        self.firings.order_by_key(|firing| {
            let takes = firing.strokes.iter().any(|it| matches!(it.output, Output::Take(_)));
            takes.then(|| lot(firing.owner))
        });
    }
}

pub fn begin(
    reader: Reader,
    actor: EntityId,
    action: Action,
    mut args: Args,
    is_mid_route: bool,
) -> Eval<RunningAction> {
    let left = match action {
        Action::Move => number(&args[1])?,
        Action::Forward | Action::Turn => number(&args[0])?,
        Action::Perform => reader.duration(&args[1], Some(actor))? as f64,
        Action::Walk => {
            args[0] = reader.point(&args[0])?.into();
            if is_mid_route { CORNER } else { 0.0 }
        }
        _ => 0.0,
    };
    Ok(RunningAction { builtin: action, args, left, outcome: None })
}

/// The outcome of an action that is already done, or cannot be.
#[inline]
pub fn check(reader: Reader, actor: EntityId, action: &RunningAction) -> Eval<Option<Outcome>> {
    match action.builtin {
        Action::Walk => Ok(walking::check(reader, actor, action)),
        Action::Face => Ok(turning::check(reader, actor, action)),
        Action::Move | Action::Forward | Action::Turn | Action::Perform if action.left == 0.0 => {
            Ok(DONE)
        }
        Action::Take | Action::PutDown | Action::Give => {
            Ok(hands::plan(reader, actor, action)?.err().and_then(failed))
        }
        Action::Attack => blows::check(reader, actor, action),
        Action::Use => powers::check(reader, actor, action),
        _ => Ok(None),
    }
}

/// Spends one tick on an action that has no [`Gait`].
pub fn advance(
    stage: &mut Stage,
    actor: EntityId,
    action: &mut RunningAction,
    throng: &Throng,
    impacts: &mut Impacts,
) -> Eval<Option<Outcome>> {
    let from = stage.entity(actor).position;
    let outcome = match action.builtin {
        Action::Turn => Ok(turning::turn(stage, actor, &mut action.left)),
        Action::Face => Ok(turning::face(stage, actor, action)),
        Action::Take | Action::PutDown | Action::Give => hands::pass(stage, actor, action),
        Action::Attack => blows::swing(stage, throng, actor, action, &mut impacts.blows),
        Action::Use => powers::activate(stage, actor, action, &mut impacts.firings),
        Action::Perform => {
            action.left -= 1.0;
            Ok(DONE.filter(|_| action.left <= 0.0))
        }
        Action::Idle | Action::Walk | Action::Move | Action::Forward | Action::Steer => Ok(DONE),
    };
    footsteps::tread(stage, actor, from);
    outcome
}
