//! `on` and `every`, in bodies and in goals.

use super::Thread;
use crate::eval::{Account, Eval, Running, Stage};
use crate::world::{Frame, State};
use glassmind_lang::base::{EntityId, Ticks};
use glassmind_lang::program::{Handler, Op, OpKind, Section, Step, Transition, Trigger, Value};

/// Whether a handler answers to a trigger. Timers keep to the clock, from when their owner was
/// `made`. Their trigger holds the ticks that have lapsed with no timers run. However often one fell
/// due in those, it runs once.
fn answers(handler: &Handler, trigger: Trigger, state: &State, made: Ticks) -> bool {
    match (handler.trigger, trigger) {
        (Trigger::Every(period), Trigger::Every(lapsed)) => {
            let age = state.clock.saturating_sub(made);
            age >= period && age.checked_rem(period).is_some_and(|late| late <= lapsed)
        }
        (own, _) => own == trigger,
    }
}

/// The body's handlers run first, then those of the goals that the entity already had.
pub(super) fn deliver(stage: &mut Stage, to: EntityId, trigger: Trigger, args: &[Value]) {
    let entity = &stage.state.entities[to];
    let (stacks, born) = (entity.mind.stacks.len(), entity.born);
    for (handler, slots) in &stage.program.kinds[entity.kind].handlers {
        if answers(handler, trigger, stage.state, born)
            && let Err(fault) = run(stage, handler, args, &mut Running::new(Some(to), &[], *slots))
        {
            stage.report(to, &fault);
        }
    }
    for index in 0..stacks {
        let mind = &stage.state.entities[to].mind;
        if mind.holds_back(&mind.stacks[index], stage.state.clock).is_none() {
            Thread::new(stage, to, index).handle_outermost_first(trigger, args, |_| true);
        }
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
    let outer = stage.budget.begin_turn();
    let account = stage.budget.charge(Account::Handler(handler.span));
    let stop = stage.run(&handler.ops, 0, running);
    stage.budget.charge(account);
    stage.budget.resume_turn(outer);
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
            let is_idle_timer =
                matches!(trigger, Trigger::Every(_)) && self.goal(depth).periods.is_empty();
            if !is_idle_timer && takes(self.frame(depth)) {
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
        let made = self.frame(depth).made;
        for handler in &section.handlers {
            if !answers(handler, trigger, self.stage.state, made) {
                continue;
            }
            let transition =
                self.with_locals(depth, |stage, running| run(stage, handler, args, running));
            match transition.and_then(|found| {
                found.map(|found| self.transit(depth, found, 0, None)).transpose()
            }) {
                Ok(None) => {}
                Ok(Some(())) => return true,
                // It needs a variable that the plan has not set, so it has nothing to act on yet.
                Err(fault) if fault.is_unset() => {}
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
