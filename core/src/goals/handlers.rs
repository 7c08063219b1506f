//! `on` and `every`, in bodies and in goals.

use super::{Thread, settle};
use crate::base::{EntityId, Sorting};
use crate::eval::{Cause, Eval, Running, Stage};
use crate::program::{Handler, Op, OpKind, Section, Step, Transition, Trigger, Value};
use crate::world::Frame;

/// Runs the handlers for the events raised so far. Those that they raise wait for the next tick.
pub fn handle_signals(stage: &mut Stage) {
    let mut signals = std::mem::take(&mut stage.state.signals);
    signals.order_by_key(|signal| signal.to);
    for signal in signals {
        if stage.entity(signal.to).is_alive() {
            deliver(stage, signal.to, signal.trigger, &signal.args);
            settle(stage);
        }
    }
}

#[inline]
pub fn handle_timers(stage: &mut Stage, id: EntityId) {
    let entity = &stage.state.entities[id];
    if entity.mind.may_keep_time || !stage.program.kinds[entity.kind].handlers.is_empty() {
        deliver(stage, id, Trigger::Every(0), &[]);
    }
    settle(stage);
}

/// Whether a handler answers to a trigger. Timers count steps from when their owner was made.
fn answers(handler: &Handler, trigger: Trigger, age: u64) -> bool {
    match (handler.trigger, trigger) {
        (Trigger::Every(period), Trigger::Every(_)) => age > 0 && age.is_multiple_of(period),
        (own, _) => own == trigger,
    }
}

/// The body's handlers run first, then those of the goals that the entity already had.
pub(super) fn deliver(stage: &mut Stage, to: EntityId, trigger: Trigger, args: &[Value]) {
    let entity = &stage.state.entities[to];
    let (stacks, age) = (entity.mind.stacks.len(), stage.state.step.saturating_sub(entity.born));
    for (handler, slots) in &stage.program.kinds[entity.kind].handlers {
        if answers(handler, trigger, age)
            && let Err(fault) = run(stage, handler, args, &mut Running::new(Some(to), &[], *slots))
        {
            stage.report(to, &fault);
        }
    }
    for index in 0..stacks {
        Thread::new(stage, to, index).handle_outermost_first(trigger, args, |_| true);
    }
}

/// Runs a handler on a budget of its own, and gives the transition that it ended with, if any.
fn run<'h>(
    stage: &mut Stage,
    handler: &'h Handler,
    args: &[Value],
    running: &mut Running,
) -> Eval<Option<&'h Transition>> {
    for (index, slot) in handler.params.clone().enumerate() {
        running.locals[slot] = args.get(index).cloned().unwrap_or_default();
    }
    let outer = stage.state.budget.begin_turn();
    let stop = stage.run(&handler.ops, 0, running);
    stage.state.budget.resume_turn(outer);
    Ok(match stop?.map(|index| &handler.ops[index]) {
        Some(Op { kind: OpKind::Step(Step::Go(transition)), .. }) => Some(transition),
        _ => None,
    })
}

impl Thread<'_, '_> {
    pub(super) fn handle_outermost_first(
        &mut self,
        trigger: Trigger,
        args: &[Value],
        takes: fn(&Frame) -> bool,
    ) {
        let mut depth = 0;
        while depth < self.depth() && !self.stack().dropped {
            if takes(self.frame(depth)) {
                self.handle(depth, trigger, args);
            }
            depth += 1;
        }
    }

    /// Runs the handlers in force in one frame, until one of them leaves its state.
    pub(super) fn handle(&mut self, depth: usize, trigger: Trigger, args: &[Value]) {
        let mut sections = self.goal(depth).in_force(self.frame(depth).state);
        sections.any(|section| self.run_handlers(depth, section, trigger, args));
    }

    /// Says whether a handler changed the goal's state or ended it.
    pub(super) fn run_handlers(
        &mut self,
        depth: usize,
        section: &Section,
        trigger: Trigger,
        args: &[Value],
    ) -> bool {
        let age = self.stage.state.step.saturating_sub(self.frame(depth).made);
        for handler in section.handlers.iter().filter(|handler| answers(handler, trigger, age)) {
            let transition =
                self.with_locals(depth, |stage, running| run(stage, handler, args, running));
            match transition.and_then(|found| {
                found.map(|found| self.transit(depth, found, 0, None)).transpose()
            }) {
                Ok(None) => {}
                Ok(Some(())) => return true,
                // It needs a variable that the plan has not set, so it has nothing to act on yet.
                Err(fault) if fault.cause == Cause::Unset => {}
                Err(fault) if trigger == Trigger::Exit => self.stage.report(self.actor, &fault),
                Err(fault) => {
                    self.fail(depth, &fault);
                    return true;
                }
            }
        }
        false
    }
}
