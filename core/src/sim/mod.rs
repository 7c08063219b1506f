//! The rules in their order: how a world begins, what a tick does, and what the user may change.

mod builtins;
mod game;
mod input;
mod populate;
mod recollection;
mod value;

pub use builtins::{BUILTINS, grant};
pub use game::variable;
pub use input::{ENDLESS, Input, InputError, Order, aimed_command, apply};
pub use populate::{add_crowd, add_named, populate};
pub use recollection::{named, typed_value};
pub use value::Value;

use crate::actions::{self, Pending};
use crate::base::EntityId;
use crate::eval::Stage;
use crate::senses::Senses;
use crate::world::{BATCH, Entities, Entity, RequestId, Role, warm_for_acting, warm_for_thinking};
use crate::{effects, goals, memory, social};

/// Working space for ticks. It holds nothing that outlasts one.
#[derive(Debug, Default)]
pub struct Ticker {
    senses: Senses,
    contest: goals::Contest,
    pending: Pending,
}

impl Clone for Ticker {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Ticker {
    pub fn tick(&mut self, stage: &mut Stage) {
        let first_request = RequestId(stage.state.game.requests);
        advance_clock(stage);
        actions::heed_game(stage);
        effects::refill_points(stage);
        memory::tidy(stage, social::opinion::is_spent);

        self.senses.sense(stage);
        goals::handle_signals(stage);
        each_living(stage, |_, _| {}, goals::handle_timers);

        each_living(stage, warm_for_thinking, |stage, id| {
            goals::think(stage, id, &mut self.contest);
        });

        each_living(stage, warm_for_acting, |stage, id| {
            goals::act(stage, id, &mut self.pending);
            actions::turn_head(stage, id);
        });
        self.pending.blows.drain(..).for_each(|blow| actions::land(stage, blow));
        effects::resolve(stage, self.pending.firings.drain(..));
        social::conduct::judge(stage);
        goals::settle(stage);
        goals::post_requests(stage, first_request);
    }
}

#[inline]
fn advance_clock(stage: &mut Stage) {
    stage.state.step += 1;
    stage.state.budget.begin_tick();
    stage.pass_time(1);
    // The removed stay for a tick, so that `on lose` and the log can still name them.
    let step = stage.state.step;
    stage.state.entities.sweep(|entity| {
        entity.role == Role::Extra
            && entity.removed.is_some_and(|when| when < step - 1)
            && entity.mind.stacks.is_empty()
    });
    let (entities, values) = (&stage.state.entities, &mut stage.state.game.values);
    values.retain(|&(_, of), _| of.is_none_or(|id| entities.get(id).is_some()));
}

/// In the order declared. One that is spawned on the way waits for the next phase.
#[inline(never)]
fn each_living(
    stage: &mut Stage,
    warm: impl Fn(&Entities, &[Entity]),
    mut phase: impl FnMut(&mut Stage, EntityId),
) {
    for index in 0..stage.state.entities.all().len() {
        let rest = &stage.state.entities.all()[index..];
        if index.is_multiple_of(BATCH) && rest.len() >= BATCH {
            warm(&stage.state.entities, &rest[..BATCH]);
        }
        let entity = &rest[0];
        if entity.is_alive() {
            phase(stage, entity.id);
        }
    }
}
