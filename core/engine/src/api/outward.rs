//! Events and requests in the forms that a game is given.

use super::{Detail, FailureCode, GoalCall, Request, World};
use crate::goals::open_request;
use crate::sim::Value;
use crate::world::{Ending, Errand, Event, Happening, RequestId};
use glassmind_lang::program::{Callee, Value as Inner};

impl World {
    /// The particulars of one of this world's [`events`](Self::events), where it has any.
    pub fn detail(&self, event: &Event) -> Option<Detail> {
        if let Some(worded) = self.worded(event) {
            return worded.detail.clone();
        }
        let program = self.program.code();
        let name = |callee| program.callee_name(callee).to_owned();
        Some(match event.happening {
            Happening::Started { callee, ref args, depth } => {
                Detail::GoalStarted(self.goal_call(callee, args, depth))
            }
            Happening::Ended { callee, ref args, ref outcome, depth, .. } => {
                let call = self.goal_call(callee, args, depth);
                match outcome {
                    None => Detail::GoalDropped(call),
                    Some(Ok(result)) => {
                        Detail::GoalFinished(call, Value::of(self.reader(), result))
                    }
                    Some(Err(why)) => {
                        let words = self.reader().describe().failure(event.entity?, why);
                        Detail::GoalFailed(call, FailureCode::of(why), words)
                    }
                }
            }
            Happening::Entered { goal, state, .. } => {
                let goal = &program.goals[goal];
                Detail::GoalEntered(goal.name.to_string(), goal.sections[state].name.to_string())
            }
            Happening::Interrupted { callee, by } => {
                Detail::GoalInterrupted(name(callee), name(by))
            }
            Happening::Resumed(callee) => Detail::GoalResumed(name(callee)),
            Happening::Requested(id, ref errand) => Detail::Requested(self.outward(id, errand)),
            Happening::Withdrew(id, _) => Detail::Withdrawn(id),
            Happening::Saw(other) => Detail::Saw(other),
            Happening::Glimpsed(other) => Detail::Glimpsed(other),
            Happening::Lost(other) => Detail::Lost(other),
            Happening::Said { ref text, to } => Detail::Said(text.to_string(), to),
            Happening::Noise { ref what, at, range } => Detail::Noise(what.to_string(), at, range),
            Happening::Took(item) => Detail::Took(item),
            Happening::PutDown(item) => Detail::PutDown(item),
            Happening::Gave { item, to } => Detail::Gave(item, to),
            Happening::Hurt { by, amount } => Detail::Hurt(amount, by),
            Happening::Died { by } => Detail::Died(by),
            Happening::Opened { by } => Detail::Opened(by),
            Happening::Closed => Detail::Closed,
            Happening::Spawned => Detail::Spawned,
            Happening::Removed => Detail::Removed,
            Happening::Noted(ref text) => Detail::Noted(text.to_string()),
            Happening::GameOver(ref ending) => Detail::Ended(ending.clone()),
            _ => return None,
        })
    }

    /// The requests that are waiting for a reply, oldest first. A restored world has them still.
    pub fn requests(&self) -> impl Iterator<Item = Request> {
        self.state.game.errands.keys().filter_map(|&id| self.request(id))
    }

    /// A request, if it is still waiting for a reply.
    pub fn request(&self, id: RequestId) -> Option<Request> {
        open_request(&self.state, id).map(|errand| self.outward(id, errand))
    }

    /// The external goals that the game has taken over.
    pub fn taken_over(&self) -> impl Iterator<Item = &str> {
        self.state.game.goals.iter().map(|&goal| &*self.program.code().goals[goal].name)
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.state.ending.clone()
    }

    fn goal_call(&self, callee: Callee, given: &[Inner], depth: usize) -> GoalCall {
        let program = self.program.code();
        let params =
            if let Callee::Goal(goal) = callee { &*program.goals[goal].params } else { &[] };
        let defaults = params.iter().skip(given.len()).filter_map(|param| param.default.as_ref());
        let args = given.iter().chain(defaults).map(|arg| Value::of(self.reader(), arg)).collect();
        GoalCall { name: program.callee_name(callee).into(), args, depth }
    }

    fn outward(&self, id: RequestId, errand: &Errand) -> Request {
        let args = errand.args.iter().map(|arg| Value::of(self.reader(), arg)).collect();
        Request { id, actor: errand.actor, goal: errand.goal.to_string(), args }
    }
}
