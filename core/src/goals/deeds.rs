//! The action at the bottom of a stack.

use std::ops::ControlFlow::{Break, Continue};

use super::Thread;
use super::running::{Flow, Turn};
use crate::actions::{self, Pending};
use crate::base::EntityId;
use crate::eval::{Eval, Stage};
use crate::program::Callee;
use crate::program::builtins::Action;
use crate::world::{Args, Happening, Outcome};

/// Moves on the action of the stack that spent this tick, if it has one.
#[inline]
pub fn act(stage: &mut Stage, actor: EntityId, pending: &mut Pending) {
    let mind = &mut stage.entity(actor).mind;
    let Some(index) = mind.spender.and_then(|spender| mind.index_of(spender)) else { return };
    let Some(mut deed) = mind.stacks[index].deed.take() else { return };
    stage.state.budget.begin_turn();
    let progress = actions::advance(stage, actor, &mut deed, pending);
    let mut thread = Thread::new(stage, actor, index);
    deed.outcome = if let Ok(Some(outcome)) = &progress { Some(outcome.clone()) } else { None };
    thread.stack_mut().deed = Some(deed);
    match progress {
        Err(fault) => thread.fail(thread.depth().saturating_sub(1), &fault),
        // With no goal to tell, the stack ends now, and the same action can be pursued afresh.
        Ok(Some(outcome)) if thread.depth() == 0 => thread.complete_deed(outcome),
        Ok(_) => {}
    }
}

impl Thread<'_, '_> {
    pub(super) fn begin_deed(&mut self, action: Action, args: Args) -> Eval<()> {
        let deed = actions::begin(self.stage.reader(), self.actor, action, args.clone())?;
        self.stack_mut().deed = Some(deed);
        self.emit_for_deed(action, |callee, depth| Happening::Started { callee, args, depth });
        Ok(())
    }

    pub(super) fn await_deed(&mut self) -> Eval<Flow> {
        let stack = self.stack();
        let outcome = match (&stack.deed, stack.root) {
            (Some(deed), _) if deed.outcome.is_some() => deed.outcome.clone(),
            (Some(deed), _) => actions::check(self.stage.reader(), self.actor, deed)?,
            (None, Callee::Action(action)) => {
                return self.begin_deed(action, stack.args.clone()).map(Continue);
            }
            (None, Callee::Goal(_)) => return Ok(Break(Turn::GivenUp)),
        };
        Ok(outcome.map_or(Break(Turn::Spent), |outcome| {
            self.complete_deed(outcome);
            Continue(())
        }))
    }

    fn complete_deed(&mut self, outcome: Outcome) {
        self.close_deed(Some(outcome.clone()));
        self.hand_up(outcome);
    }

    /// Takes the deed off the stack. One that has no outcome, given here or reached already, is
    /// cancelled.
    pub(super) fn close_deed(&mut self, outcome: Option<Outcome>) {
        if let Some(deed) = self.stack_mut().deed.take() {
            let outcome = outcome.or(deed.outcome);
            self.emit_for_deed(deed.action, |callee, depth| Happening::Ended {
                callee,
                outcome,
                span: None,
                depth,
            });
        }
    }

    fn emit_for_deed(
        &mut self,
        action: Action,
        happening: impl FnOnce(Callee, usize) -> Happening,
    ) {
        // These last a tick each, and would drown every other event.
        if !matches!(action, Action::Idle | Action::Steer) {
            let happening = happening(Callee::Action(action), self.depth());
            self.stage.emit(self.actor, happening);
        }
    }
}
