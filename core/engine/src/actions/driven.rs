//! Bodies that the game moves. Such a body only says which step it would take, and learns at the
//! next tick what came of it.

use super::outcomes::{CLOSE, DONE, LEAST_PROGRESS, failed};
use crate::eval::Stage;
use crate::world::{Failure, Outcome, RunningAction, Steering};
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::program::Value;
use glassmind_lang::program::builtins::Action;

/// A game's physics seldom ends on the very spot. Less than half a cell keeps it in the right one.
const NEAR_ENOUGH: f64 = 0.3;
/// Long enough for a game's body to turn round and gather speed.
const PATIENCE: u32 = 2 * TICKS_PER_SECOND as u32;

/// Says whether the game moves this body, and if so asks it for the step.
#[inline(always)]
pub(super) fn leave_to_game(stage: &mut Stage, id: EntityId, step: Point) -> bool {
    let Some(steering) = stage.state.game.bodies.get_mut(&id) else { return false };
    (steering.from, steering.step) = (stage.state.entities[id].position, step);
    true
}

/// Credits each body's action with the way that the game has moved it since the last tick.
pub fn heed_game(stage: &mut Stage) {
    let (entities, bodies) = (&mut stage.state.entities, &mut stage.state.game.bodies);
    bodies.retain(|&id, _| entities[id].is_present());
    for (&id, steering) in bodies.iter_mut() {
        let (at, mind) = (entities[id].position, &mut entities[id].mind);
        let running = mind.spender.and_then(|spender| mind.index_of(spender));
        match running.and_then(|index| mind.stacks[index].action.as_mut()) {
            Some(action) if action.outcome.is_none() && steering.step.length() > 0.0 => {
                action.outcome = judge(steering, at, action);
                steering.stalled *= u32::from(action.outcome.is_none());
            }
            _ => steering.stalled = 0,
        }
        steering.step = Point::default();
    }
}

fn judge(steering: &mut Steering, at: Point, action: &mut RunningAction) -> Option<Outcome> {
    let Steering { from, step, stalled } = *steering;
    let progress = (at - from).dot(step) / step.length();
    let is_there = match (action.builtin, action.args.first()) {
        (Action::Walk, Some(&Value::Point(to))) => {
            let was_last_step = (from + step).distance(to) < CLOSE;
            at.distance(to) < NEAR_ENOUGH && (was_last_step || at.distance(to) >= from.distance(to))
        }
        (Action::Move | Action::Forward, _) => {
            action.left = (action.left.abs() - progress).max(0.0).copysign(action.left);
            action.left.abs() < CLOSE
                || (action.left.abs() < NEAR_ENOUGH && progress < LEAST_PROGRESS * step.length())
        }
        _ => return None,
    };
    let is_stalled = progress < LEAST_PROGRESS * step.length();
    steering.stalled = if is_stalled { stalled.saturating_add(1) } else { 0 };
    if is_there {
        DONE
    } else {
        (steering.stalled >= PATIENCE).then(|| failed(Failure::Blocked)).flatten()
    }
}
