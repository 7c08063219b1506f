//! Cleans up after dropped stacks, deaths and removals, once no code is running.

use super::Thread;
use super::handlers::deliver;
use crate::eval::Stage;
use crate::memory;
use crate::world::Life;
use glassmind_lang::base::{EntityId, Sorting};
use glassmind_lang::program::Trigger;

/// Cleaning up runs handlers, which may leave more to clean up. What is left after this many
/// rounds waits for the next call.
const ROUNDS: usize = 8;

#[inline]
pub fn settle(stage: &mut Stage) {
    if !stage.state.unsettled.is_empty() {
        settle_all(stage);
    }
}

#[inline(never)]
fn settle_all(stage: &mut Stage) {
    for _ in 0..ROUNDS {
        for id in std::mem::take(&mut stage.state.unsettled) {
            settle_entity(stage, id);
        }
    }
}

fn settle_entity(stage: &mut Stage, id: EntityId) {
    if let Life::Dying { by } = stage.entity(id).life {
        stage.entity(id).life = Life::Dead;
        let is_last_blow =
            |signal: &mut crate::world::Signal| signal.to == id && signal.trigger == Trigger::Hurt;
        for blow in stage.state.signals.extract_if(.., is_last_blow).collect::<Vec<_>>() {
            deliver(stage, id, Trigger::Hurt, &blow.args);
        }
        deliver(stage, id, Trigger::Die, &[by.into()]);
    }
    let is_gone = !stage.entity(id).is_alive();
    for index in 0..stage.entity(id).mind.stacks.len() {
        let mut thread = Thread::new(stage, id, index);
        thread.stack_mut().dropped |= is_gone;
        if thread.stack().dropped {
            thread.unwind(0);
        }
    }
    let is_cleaned = |stack: &crate::world::Stack| {
        stack.dropped && stack.frames.is_empty() && stack.action.is_none() && stack.post().is_none()
    };
    stage.entity(id).mind.stacks.retain(|stack| !is_cleaned(stack));
    if is_gone {
        let_go(stage, id);
    }
}

/// The dead and the removed drop what they carried, and see no more.
fn let_go(stage: &mut Stage, id: EntityId) {
    while let Some(&item) = stage.entity(id).carried.last() {
        stage.hand_over(item, None);
    }
    let mut sightings = std::mem::take(&mut stage.entity(id).in_sight);
    sightings.order_by_key(|sighting| sighting.who);
    memory::record_lost(stage, id, &sightings, &[]);
}
