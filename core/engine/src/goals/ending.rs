//! However a goal ends, it ends here: `on exit` runs once, children first.

use super::Thread;
use crate::eval::{Fault, Stage};
use crate::world::{Activity, Failure, Happening, Outcome, Reason};
use glassmind_lang::base::{EntityId, FileId};
use glassmind_lang::program::{Callee, Trigger};

/// Cancels a stack's action, its goals from `depth` on, and what runs beside the goal above those.
pub fn cut_stack(stage: &mut Stage, actor: EntityId, index: usize, depth: usize) {
    let mut thread = Thread::new(stage, actor, index);
    thread.stack_mut().dropped |= depth == 0;
    thread.unwind(depth);
    if let Some(caller) = depth.checked_sub(1).filter(|&caller| caller < thread.depth()) {
        thread.end_companions(caller, false);
    }
    stage.state.unsettled.insert(actor);
}

impl Thread<'_, '_> {
    /// Ends the goal at `depth`, and tells the one above.
    pub(super) fn end(&mut self, depth: usize, outcome: Outcome) {
        // Dropped first, so that `on exit` can pursue the same goal afresh.
        self.stack_mut().dropped |= depth == 0;
        self.unwind(depth + 1);
        self.pop(Some(outcome.clone()));
        self.hand_up(outcome);
    }

    /// Reports a fault, and fails the goal that made it.
    pub(super) fn fail(&mut self, depth: usize, fault: &Fault) {
        let fault = self.as_the_scenario_sees_it(fault);
        self.stage.report(self.actor, &fault);
        self.end(depth, Err(Failure::Erred(fault.into())));
    }

    /// A fault inside the library comes from what it was given, so blame the line that called it.
    fn as_the_scenario_sees_it(&self, fault: &Fault) -> Fault {
        if fault.span.is_some_and(|span| span.file != FileId::LIBRARY) {
            return fault.clone();
        }
        let (stack, reader) = (self.stack(), self.stage.reader());
        let paused_at = stack.frames.iter().rev().filter_map(|frame| {
            self.program.goals[frame.goal].sections[frame.state].ops.get(frame.op).map(|op| op.span)
        });
        let starters = reader.kind(self.actor).starters.iter();
        let started_at = starters
            .filter(|line| stack.reason == Reason::Starter(line.fingerprint))
            .map(|line| line.call.span);
        let caller = paused_at.chain(started_at).find(|span| span.file != FileId::LIBRARY);
        let within = stack.frames.last().filter(|_| fault.span.is_some());
        let within = within.map(|frame| self.program.goals[frame.goal].name.clone());
        Fault { cause: fault.cause.clone(), span: caller.or(fault.span), within }
    }

    /// Cancels the action, and the goals from `depth` on.
    pub(super) fn unwind(&mut self, depth: usize) {
        self.close_action(None);
        while self.depth() > depth {
            self.pop(None);
        }
    }

    fn pop(&mut self, outcome: Option<Outcome>) {
        let Some(depth) = self.depth().checked_sub(1) else { return };
        self.end_companions(depth, false);
        for section in self.goal(depth).in_force(self.frame(depth).state).rev() {
            self.run_handlers(depth, section, Trigger::Exit, &[]);
        }
        if self.frame(depth).started || outcome.is_some() {
            self.start_cooldown(depth);
        }
        let callee = Callee::Goal(self.frame(depth).goal);
        let span = self.goal(depth).sections[self.frame(depth).state]
            .ops
            .get(self.frame(depth).op)
            .map(|op| op.span);
        let args = self.frame(depth).given_args(self.goal(depth)).into();
        self.stack_mut().frames.pop();
        self.stage.emit(self.actor, Happening::Ended { callee, args, outcome, span, depth });
    }

    /// Gives an outcome to the innermost goal, or ends the stack if there is none.
    pub(super) fn hand_up(&mut self, outcome: Outcome) {
        let stack = self.stack_mut();
        match stack.frames.last_mut() {
            Some(parent) => parent.activity = Activity::Returned(outcome),
            None => {
                stack.dropped = true;
                self.stage.state.unsettled.insert(self.actor);
            }
        }
    }
}
