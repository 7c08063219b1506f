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
pub use game::variable;
pub use input::{Input, InputError, apply};
pub use order::{ENDLESS, Order, aimed_command};
pub(crate) use populate::{add_crowd, add_named, populate};
pub use recollection::{named, typed_value};
pub use value::Value;

use crate::actions::{self, Impacts};
use crate::crowding::{self, Throng};
use crate::eval::{Account, Stage};
use crate::senses::Senses;
use crate::world::{RequestId, Role};
use crate::{effects, goals, memory, search, social};
use glassmind_lang::base::{EntityId, SortedSet};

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
        stage.budget.begin_phase(Account::Scheduling);
        memory::note_homes(stage);
        advance_clock(stage);
        actions::heed_game(stage);
        effects::refill_points(stage);
        stage.budget.charge(Account::Memory);
        memory::tidy(stage, social::opinion::is_spent);

        self.senses.sense(stage);
        stage.budget.begin_phase(Account::Memory);
        search::update(stage);
        goals::handle_signals(stage);
        goals::handle_timers(stage);
        let waiting = goals::think(stage, &mut self.contest);

        stage.budget.begin_phase(Account::Actions);
        self.act(stage, &waiting);
        crowding::make_room(stage, &self.throng);
        self.impacts.draw_lots(stage.reader());
        self.impacts.blows.drain(..).for_each(|blow| actions::land(stage, blow));
        stage.budget.begin_phase(Account::Effects);
        effects::resolve(stage, self.impacts.firings.drain(..));
        stage.budget.charge(Account::Actions);
        actions::close_doors(stage);
        stage.budget.begin_phase(Account::Memory);
        social::conduct::judge(stage);
        goals::settle(stage);
        goals::post_requests(stage, first_request);
    }

    /// In the order declared, but for those who are `waiting` for a tick with less load.
    fn act(&mut self, stage: &mut Stage, waiting: &SortedSet<EntityId>) {
        let Self { throng, impacts, .. } = self;
        throng.gather(stage.reader(), |body| {
            actions::intended_course(stage.reader(), body).filter(|_| !waiting.contains(&body.id))
        });
        for index in 0..stage.state.entities.all().len() {
            let entity = &stage.state.entities.all()[index];
            let id = entity.id;
            if entity.is_alive() && !waiting.contains(&id) {
                goals::act(stage, id, throng, impacts);
                if !goals::act_beside(stage, id, throng, impacts) {
                    actions::turn_head(stage, id);
                }
            }
        }
    }
}

#[inline]
fn advance_clock(stage: &mut Stage) {
    stage.state.step += 1;
    stage.pass_time(1);
    // The removed stay for a tick, so that `on lose` and the log can still name them.
    let step = stage.state.step;
    if stage.caches.census.population() < stage.state.entities.all().len() {
        stage.caches.viewers.take();
        stage.state.entities.sweep(|entity| {
            entity.role == Role::Extra
                && entity.removed.is_some_and(|when| when < step - 1)
                && entity.mind.stacks.is_empty()
        });
    }
    let (entities, values) = (&stage.state.entities, &mut stage.state.game.values);
    values.retain(|&(_, of), _| of.is_none_or(|id| entities.get(id).is_some()));
}
