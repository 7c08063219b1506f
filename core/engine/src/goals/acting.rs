//! The action at the bottom of a stack.

use std::ops::ControlFlow::{Break, Continue};

use super::Thread;
use super::running::Flow;
use crate::actions::{self, Gait, Impacts, beside};
use crate::crowding::Throng;
use crate::eval::{Eval, Stage, Turn};
use crate::world::{Args, Happening, Outcome};
use glassmind_lang::base::EntityId;
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Callee, Value};

/// Moves on the action of the stack that spent this tick, if it has one.
#[inline]
pub fn act(stage: &mut Stage, actor: EntityId, throng: &Throng, impacts: &mut Impacts) {
    let mind = &stage.state.entities[actor].mind;
    let Some(index) = mind.spender.and_then(|id| mind.index_of(id)) else { return };
    let mut thread = Thread::new(stage, actor, index);
    if let Some(end) = thread.advance_action(throng, impacts).transpose() {
        thread.end_action(end);
    }
}

/// Moves on the actions of that stack's companions. Says whether one of them holds the head.
#[inline]
pub fn act_beside(
    stage: &mut Stage,
    actor: EntityId,
    throng: &Throng,
    impacts: &mut Impacts,
) -> bool {
    let mut holds_head = false;
    if !stage.program.has_meanwhile {
        return false;
    }
    for index in 1..stage.state.entities[actor].mind.stacks.len() {
        let mind = &mut stage.entity(actor).mind;
        let runs = |host| mind.spender == Some(host) && mind.index_of(host).is_some();
        let stack = &mind.stacks[index];
        if stack.companion().is_none_or(|it| !runs(it.host)) || stack.dropped {
            continue;
        }
        let turns = stack.action.as_ref().is_some_and(|it| beside::turns_head(it.builtin));
        if let Some(companion) = mind.stacks[index].companion_mut() {
            companion.holds_head |= turns;
            holds_head |= companion.holds_head;
        }
        let mut thread = Thread::new(stage, actor, index);
        if let Some(end) = thread.advance_action(throng, impacts).transpose() {
            thread.end_action(end);
        }
    }
    holds_head
}

impl Thread<'_, '_> {
    fn advance_action(&mut self, throng: &Throng, impacts: &mut Impacts) -> Eval<Option<Outcome>> {
        let Some(action) = &self.stack().action else { return Ok(None) };
        self.stage.budget.begin_turn();
        let (mut left, is_beside) = (action.left, self.stack().companion().is_some());
        let progress = match Gait::of(action) {
            Some(gait) => actions::walk(self.stage, throng, self.actor, gait, &mut left),
            None => {
                // A copy, since the rules that it sets off may read the stack.
                let mut action = action.clone();
                let advance = if is_beside { beside::advance } else { actions::advance };
                let progress = advance(self.stage, self.actor, &mut action, throng, impacts);
                left = action.left;
                progress
            }
        };
        self.stack_mut().action.iter_mut().for_each(|own| own.left = left);
        progress
    }

    #[inline(never)]
    fn end_action(&mut self, end: Eval<Outcome>) {
        match end {
            Err(fault) => self.fail(self.depth().saturating_sub(1), &fault),
            // With no goal to tell, the stack ends now, and the same action can be pursued afresh.
            Ok(outcome) if self.depth() == 0 => self.complete_action(outcome),
            Ok(outcome) => {
                if let Some(action) = &mut self.stack_mut().action {
                    action.outcome = Some(outcome);
                }
            }
        }
    }
    pub(super) fn begin_action(&mut self, builtin: Action, args: Args) -> Eval<()> {
        let action = actions::begin(
            self.stage.reader(),
            self.actor,
            builtin,
            args.clone(),
            self.is_mid_route(),
        )?;
        self.stack_mut().action = Some(action);
        self.emit_for_action(builtin, |callee, depth| Happening::Started { callee, args, depth });
        Ok(())
    }

    /// Whether the `do` at hand is in a `for` over a list that has items left, as a route's stops are.
    fn is_mid_route(&self) -> bool {
        let Some(frame) = self.stack().frames.last() else { return false };
        let stops = &self.program.goals[frame.goal].sections[frame.state].stops;
        let in_loop = stops.iter().find(|stop| stop.op == frame.op).and_then(|stop| stop.in_loop);
        in_loop.is_some_and(|(items, _)| match frame.locals[items..] {
            [Value::List(ref list), Value::Number(done), ..] => (done as usize) < list.len(),
            _ => false,
        })
    }

    pub(super) fn await_action(&mut self) -> Eval<Flow> {
        let stack = self.stack();
        let outcome = match (&stack.action, stack.root) {
            (Some(action), _) if action.outcome.is_some() => action.outcome.clone(),
            (Some(action), _) if stack.companion().is_some() => {
                beside::check(self.stage.reader(), self.actor, action)?
            }
            (Some(action), _) => actions::check(self.stage.reader(), self.actor, action)?,
            (None, Callee::Action(action)) => {
                return self.begin_action(action, stack.args.clone()).map(Continue);
            }
            (None, Callee::Goal(_)) => return Ok(Break(Turn::GivenUp)),
        };
        Ok(outcome.map_or(Break(Turn::Spent), |outcome| {
            self.complete_action(outcome);
            Continue(())
        }))
    }

    pub(super) fn complete_action(&mut self, outcome: Outcome) {
        self.close_action(Some(outcome.clone()));
        self.hand_up(outcome);
    }

    /// Takes the action off the stack. One that has no outcome, given here or reached already, is
    /// cancelled.
    pub(super) fn close_action(&mut self, outcome: Option<Outcome>) {
        if let Some(action) = self.stack_mut().action.take() {
            let outcome = outcome.or(action.outcome);
            self.emit_for_action(action.builtin, |callee, depth| Happening::Ended {
                callee,
                args: action.args,
                outcome,
                span: None,
                depth,
            });
        }
    }

    fn emit_for_action(
        &mut self,
        builtin: Action,
        happening: impl FnOnce(Callee, usize) -> Happening,
    ) {
        // These last a tick each, and would drown every other event.
        if !matches!(builtin, Action::Idle | Action::Steer) {
            let happening = happening(Callee::Action(builtin), self.depth());
            self.stage.emit(self.actor, happening);
        }
    }
}
