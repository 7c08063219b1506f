//! Bodies that the game moves. Such a body only says which step it would take, and learns at the
//! next tick what came of it.

use super::motion::{CLOSE, LEAST_PROGRESS};
use super::{DONE, failed};
use crate::base::time::TICKS_PER_SECOND;
use crate::base::{EntityId, Point};
use crate::eval::Stage;
use crate::program::Value;
use crate::program::builtins::Action;
use crate::world::{Deed, Outcome, Steering};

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
    for (&id, steering) in bodies {
        let (at, mind) = (entities[id].position, &mut entities[id].mind);
        let running = mind.spender.and_then(|spender| mind.index_of(spender));
        match running.and_then(|index| mind.stacks[index].deed.as_mut()) {
            Some(deed) if deed.outcome.is_none() && steering.step.length() > 0.0 => {
                deed.outcome = judge(steering, at, deed);
                steering.stalled *= u32::from(deed.outcome.is_none());
            }
            _ => steering.stalled = 0,
        }
        steering.step = Point::default();
    }
}

fn judge(steering: &mut Steering, at: Point, deed: &mut Deed) -> Option<Outcome> {
    let Steering { from, step, stalled } = *steering;
    let progress = (at - from).dot(step) / step.length();
    let is_there = match (deed.action, deed.args.first()) {
        (Action::Walk, Some(&Value::Point(to))) => {
            let was_last_step = (from + step).distance(to) < CLOSE;
            at.distance(to) < NEAR_ENOUGH && (was_last_step || at.distance(to) >= from.distance(to))
        }
        (Action::Move | Action::Forward, _) => {
            deed.left = (deed.left.abs() - progress).max(0.0).copysign(deed.left);
            deed.left.abs() < CLOSE
                || (deed.left.abs() < NEAR_ENOUGH && progress < LEAST_PROGRESS * step.length())
        }
        _ => return None,
    };
    let is_stalled = progress < LEAST_PROGRESS * step.length();
    steering.stalled = if is_stalled { stalled.saturating_add(1) } else { 0 };
    if is_there {
        DONE
    } else {
        (steering.stalled >= PATIENCE).then(|| failed("the way is blocked")).flatten()
    }
}
