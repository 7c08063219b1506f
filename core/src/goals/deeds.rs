//! The action at the bottom of a stack.

use std::ops::ControlFlow::{Break, Continue};

use super::Thread;
use super::running::{Flow, Turn};
use crate::actions::{self, Pending};
use crate::base::EntityId;
use crate::eval::{Eval, Stage};
use crate::program::Callee;
use crate::program::builtins::Action;
use crate::world::{Args, Happening, Outcome, Routine, Task};

/// Moves on the action of the stack that spent this tick, if it has one.
#[inline]
pub fn act(stage: &mut Stage, actor: EntityId, pending: &mut Pending) {
    let mind = &stage.state.entities[actor].mind;
    let (index, task) = match mind.stacks.note() {
        Some(&Routine { task: Task::Wait, .. }) => return,
        Some(&Routine { task, stack, .. }) => (stack, Some(task)),
        None => {
            let Some(index) = mind.spender.and_then(|id| mind.index_of(id)) else { return };
            let Some(deed) = &mind.stacks[index].deed else { return };
            (index, actions::task(deed))
        }
    };
    stage.state.budget.begin_turn();
    let progress = match task {
        Some(Task::Walk(to)) => actions::walk(stage, actor, to),
        _ => Thread::new(stage, actor, index).advance_deed(task, pending),
    };
    if let Some(end) = progress.transpose() {
        Thread::new(stage, actor, index).end_deed(end);
    }
}

impl Thread<'_, '_> {
    fn advance_deed(&mut self, task: Option<Task>, pending: &mut Pending) -> Eval<Option<Outcome>> {
        let (actor, Some(deed)) = (self.actor, &self.stack().deed) else { return Ok(None) };
        let mut left = deed.left;
        let progress = match task {
            Some(Task::Forward) => actions::travel(self.stage, actor, None, &mut left),
            Some(Task::Turn) => Ok(actions::turn(self.stage, actor, &mut left)),
            _ => {
                let deed = deed.clone();
                actions::advance(self.stage, actor, &deed, &mut left, pending)
            }
        };
        // No routine depends on how much is left.
        let stacks = self.stage.state.entities.at_mut(self.place).mind.stacks.keeping_note();
        stacks[self.index].deed.iter_mut().for_each(|deed| deed.left = left);
        progress
    }

    #[inline(never)]
    fn end_deed(&mut self, end: Eval<Outcome>) {
        match end {
            Err(fault) => self.fail(self.depth().saturating_sub(1), &fault),
            // With no goal to tell, the stack ends now, and the same action can be pursued afresh.
            Ok(outcome) if self.depth() == 0 => self.complete_deed(outcome),
            Ok(outcome) => {
                if let Some(deed) = &mut self.stack_mut().deed {
                    deed.outcome = Some(outcome);
                }
            }
        }
    }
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
