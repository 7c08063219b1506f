//! The rules in their order: how a world begins, what a tick does, and what the user may change.

mod builtins;
mod game;
mod input;
mod order;
mod populate;
mod recollection;
mod value;

pub(crate) use builtins::BUILTINS;
pub use builtins::grant;
pub(crate) use game::check_move;
pub use game::variable;
pub use input::{Input, InputError, apply};
pub use order::{ENDLESS, Order, aimed_command};
pub(crate) use populate::{add_crowd, add_named, populate};
pub use recollection::{named, typed_value};
pub use value::Value;

use crate::actions::{self, Impacts};
use crate::crowding::{self, Throng};
use crate::eval::Stage;
use crate::senses::Senses;
use crate::world::{RequestId, Role};
use crate::{effects, goals, memory, search, social};
use glassmind_lang::base::EntityId;

/// Working space for ticks. It holds nothing that outlasts one.
#[derive(Debug, Default)]
pub struct Ticker {
    senses: Senses,
    contest: goals::Contest,
    throng: Throng,
    impacts: Impacts,
}

impl Ticker {
    pub fn tick(&mut self, stage: &mut Stage) {
        let first_request = RequestId(stage.state.game.requests);
        memory::note_homes(stage);
        advance_clock(stage);
        actions::heed_game(stage);
        effects::refill_points(stage);
        memory::tidy(stage, social::opinion::is_spent);

        self.senses.sense(stage);
        search::update(stage);
        goals::handle_signals(stage);
        each_living(stage, goals::handle_timers);
        stage.state.skipped = 0;

        each_living(stage, |stage, id| {
            goals::think(stage, id, &mut self.contest);
        });

        self.throng.gather(stage.reader(), |body| actions::intended_course(stage.reader(), body));
        each_living(stage, |stage, id| {
            goals::act(stage, id, &self.throng, &mut self.impacts);
            if !goals::act_beside(stage, id, &self.throng, &mut self.impacts) {
                actions::turn_head(stage, id);
            }
        });
        crowding::make_room(stage, &self.throng);
        self.impacts.draw_lots(stage.reader());
        self.impacts.blows.drain(..).for_each(|blow| actions::land(stage, blow));
        effects::resolve(stage, self.impacts.firings.drain(..));
        actions::close_doors(stage);
        social::conduct::judge(stage);
        goals::settle(stage);
        goals::post_requests(stage, first_request);
    }
}

#[inline]
fn advance_clock(stage: &mut Stage) {
    stage.state.step += 1;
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
fn each_living(stage: &mut Stage, mut phase: impl FnMut(&mut Stage, EntityId)) {
    for index in 0..stage.state.entities.all().len() {
        let entity = &stage.state.entities.all()[index];
        if entity.is_alive() {
            phase(stage, entity.id);
        }
    }
}
