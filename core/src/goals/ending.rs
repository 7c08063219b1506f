//! However a goal ends, it ends here: `on exit` runs once, children first.

use super::Thread;
use crate::base::{EntityId, Origin};
use crate::eval::{Fault, Stage};
use crate::program::{Callee, Trigger};
use crate::world::{Activity, Happening, Outcome, Reason};

/// Cancels a stack's action, and its goals from `depth` on.
pub fn cut_stack(stage: &mut Stage, actor: EntityId, index: usize, depth: usize) {
    let mut thread = Thread::new(stage, actor, index);
    thread.stack_mut().dropped |= depth == 0;
    thread.unwind(depth);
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
        let place = fault
            .span
            .map(|span| format!(" ({})", self.stage.reader().describe().place_in_text(span)));
        self.end(depth, Err(format!("{}{}", fault.message, place.unwrap_or_default()).into()));
    }

    /// A fault inside the library comes from what it was given, so blame the line that called it.
    fn as_the_scenario_sees_it(&self, fault: &Fault) -> Fault {
        if fault.span.is_some_and(|span| span.origin == Origin::Scenario) {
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
        let caller = paused_at.chain(started_at).find(|span| span.origin == Origin::Scenario);
        let within = stack
            .frames
            .last()
            .map(|frame| format!("in `{}`, ", self.program.goals[frame.goal].name));
        let message = within.filter(|_| fault.span.is_some()).unwrap_or_default() + &fault.message;
        Fault { message, span: caller.or(fault.span), cause: fault.cause }
    }

    /// Cancels the action, and the goals from `depth` on.
    pub(super) fn unwind(&mut self, depth: usize) {
        self.close_deed(None);
        while self.depth() > depth {
            self.pop(None);
        }
    }

    fn pop(&mut self, outcome: Option<Outcome>) {
        let Some(depth) = self.depth().checked_sub(1) else { return };
        for section in self.goal(depth).in_force(self.frame(depth).state).rev() {
            self.run_handlers(depth, section, Trigger::Exit, &[]);
        }
        let callee = Callee::Goal(self.frame(depth).goal);
        let span = self.goal(depth).sections[self.frame(depth).state]
            .ops
            .get(self.frame(depth).op)
            .map(|op| op.span);
        self.stack_mut().frames.pop();
        self.stage.emit(self.actor, Happening::Ended { callee, outcome, span, depth });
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
