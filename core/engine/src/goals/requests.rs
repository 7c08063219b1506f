//! External goals that the game carries out. A request leaves as an event at the end of a tick, and
//! stays open until the game replies or its stack stops spending the ticks.

use super::Thread;
use crate::eval::{Eval, Stage, fault};
use crate::world::{Activity, Cause, Errand, Happening, Outcome, RequestId, State};

impl Thread<'_, '_> {
    /// Says whether a goal that is at its start is the game's to carry out, and if so asks for it.
    pub(super) fn is_left_to_game(&mut self, depth: usize) -> bool {
        let (frame, goal, game) = (self.frame(depth), self.goal(depth), &self.stage.state.game);
        if !goal.is_external || !game.goals.contains(&frame.goal) {
            return false;
        } else if matches!(frame.activity, Activity::Asking(id) if game.errands.contains_key(&id)) {
            return true;
        }
        let args = frame.locals[..goal.params.len()].into();
        let errand = Errand { actor: self.actor, goal: goal.name.clone(), args };
        let game = &mut self.stage.state.game;
        let id = RequestId(game.requests);
        game.requests = game.requests.saturating_add(1);
        game.errands.insert(id, errand);
        self.frame_mut(depth).activity = Activity::Asking(id);
        true
    }
}

/// The request, if its actor is still waiting on it.
pub fn open_request(state: &State, id: RequestId) -> Option<&Errand> {
    let errand = state.game.errands.get(&id)?;
    state.entities[errand.actor].mind.awaiting(id).map(|_| errand)
}

/// Withdraws what nobody waits on any more, and then announces the requests from `first_new` on.
/// In that order, a stack never has two open.
pub fn post_requests(stage: &mut Stage, first_new: RequestId) {
    let ids: Vec<_> = stage.state.game.errands.keys().copied().collect();
    for id in ids {
        match open_request(stage.state, id) {
            Some(errand) if id >= first_new => {
                stage.emit(errand.actor, Happening::Requested(id, errand.clone().into()));
            }
            Some(_) => {}
            None => {
                if let Some(errand) =
                    stage.state.game.errands.remove(&id).filter(|_| id < first_new)
                {
                    stage.emit(errand.actor, Happening::Withdrew(id, errand.goal));
                }
            }
        }
    }
}

/// Ends the goal behind a request, as `finish` or `fail` would.
pub fn reply(stage: &mut Stage, id: RequestId, outcome: Outcome) -> Eval<()> {
    let waiting = open_request(stage.state, id).and_then(|errand| {
        let mind = &stage.state.entities[errand.actor].mind;
        Some((errand.actor, mind.index_of(mind.awaiting(id)?)?))
    });
    let Some((actor, index)) = waiting else {
        return fault(Cause::NotAwaited);
    };
    stage.state.game.errands.remove(&id);
    let mut thread = Thread::new(stage, actor, index);
    thread.end(thread.depth() - 1, outcome);
    Ok(())
}
