//! Changing state: `when` lines, `goto`, `repeat`, `finish`, `fail` and time limits.

use super::Thread;
use crate::eval::{Account, Eval, Scope};
use crate::world::{Activity, Args, Failure, Frame, Happening};
use glassmind_lang::base::{FileId, Span, Ticks};
use glassmind_lang::program::{Expr, OpKind, PLAN, Step, Transition, Trigger, Value, When};

impl<'a> Thread<'_, 'a> {
    /// Takes a frame's first transition that is due, or ends its sub-goal if time is up. Says
    /// whether the stack has moved, or is over.
    #[inline]
    pub(super) fn check_frame(&mut self, depth: usize) -> bool {
        let frame = self.frame(depth);
        if self.is_over() {
            true
        } else if frame.activity.deadline().is_none() && self.is_still_calm(frame) {
            false
        } else {
            self.check_closely(depth)
        }
    }

    /// It pays all the same, so that a run does not depend on what is remembered.
    #[inline]
    fn is_still_calm(&self, frame: &Frame) -> bool {
        let budget = &self.stage.budget;
        frame.calm.is_some_and(|steps| steps <= budget.left() && budget.spend(steps))
    }

    #[inline(never)]
    fn check_closely(&mut self, depth: usize) -> bool {
        let is_late =
            self.frame(depth).activity.deadline().is_some_and(|up| self.is_late(depth, up));
        match self.due(depth) {
            Ok(None) if is_late => self.call_time(depth),
            Ok(None) => return false,
            Ok(Some(when)) => {
                if let Err(fault) = self.transit(depth, &when.transition, 0, Some(when.span)) {
                    self.fail(depth, &fault.at(when.span));
                }
            }
            Err(fault) => self.fail(depth, &fault),
        }
        true
    }

    /// Whether a frame is paused at a `do … within`.
    fn must_finish(&self, depth: usize) -> bool {
        let op = self.ops(depth).get(self.frame(depth).op).map(|op| &op.kind);
        matches!(op, Some(OpKind::Step(Step::Do(step))) if step.must_finish)
    }

    /// What must finish has a turn at its very deadline, in which to find that it is done.
    fn is_late(&self, depth: usize, deadline: Ticks) -> bool {
        let now = self.stage.state.clock;
        if now < deadline || !self.must_finish(depth) {
            return now >= deadline;
        }
        let action = self.stack().action.as_ref().filter(|_| depth + 1 == self.depth());
        now > deadline && action.is_none_or(|action| action.outcome.is_none())
    }

    /// Fails the outermost step that has had that last turn and still needs time, if there is one.
    #[inline]
    pub(super) fn end_what_is_overdue(&mut self) -> bool {
        let now = Some(self.stage.state.clock);
        let is_overdue = |(depth, frame): (usize, &Frame)| {
            frame.activity.deadline() == now && self.must_finish(depth)
        };
        let overdue = self.stack().frames.iter().enumerate().position(is_overdue);
        overdue.inspect(|&depth| self.call_time(depth)).is_some()
    }

    #[inline(never)]
    fn call_time(&mut self, depth: usize) {
        if !self.must_finish(depth) {
            self.unwind(depth + 1);
            self.hand_up(Ok(Value::None));
        } else if depth + 1 < self.depth() {
            self.end(depth + 1, Err(Failure::OutOfTime));
        } else {
            self.complete_action(Err(Failure::OutOfTime));
        }
    }

    #[inline]
    fn due(&mut self, depth: usize) -> Eval<Option<&'a When>> {
        let (frame, goal, scope) = (self.frame(depth), self.goal(depth), self.scope(depth));
        let (reader, budget) = (self.stage.reader(), &self.stage.budget);
        let left = budget.left();
        budget.charge(Account::Goal(frame.goal));
        budget.has_read_world.set(false);
        for (level, section) in goal.in_force(frame.state).enumerate() {
            for when in section.whens.iter().filter(|when| !when.is_moot(level, frame.state)) {
                match reader.holds(&when.condition, &scope) {
                    // The first line that holds decides, also while its delay is running.
                    Ok(true) if is_delaying(frame, when) => return Ok(None),
                    Ok(true) => {
                        self.show_observer(depth, when);
                        return Ok(Some(when));
                    }
                    Err(fault) if !fault.is_unset() => return Err(fault),
                    _ => {}
                }
            }
        }
        if !budget.has_read_world.get() {
            self.frame_mut(depth).calm = Some(left - budget.left());
        }
        Ok(None)
    }

    fn show_observer(&mut self, depth: usize, when: &When) {
        let (actor, index) = (self.actor, self.index);
        let (reader, observer) = self.stage.watch();
        if observer.watches_statements(actor) {
            let locals = &reader.entity(actor).mind.stacks[index].frames[depth].locals;
            observer.statement(
                reader,
                &Scope { me: Some(actor), locals, frame: Some((index, depth)) },
                when.span,
            );
        }
    }

    /// Takes a transition, ending any sub-goals. A change of state waits at least `least` ticks.
    pub(super) fn transit(
        &mut self,
        depth: usize,
        transition: &Transition,
        least: Ticks,
        by: Option<Span>,
    ) -> Eval<()> {
        if matches!(transition, Transition::Goto { .. }) && !self.frame(depth).started {
            let (goal, _) = (self.goal(depth), self.begin(depth));
            let prologue = &goal.sections[PLAN].ops[..goal.prologue];
            self.with_locals(depth, |stage, running| stage.run(prologue, 0, running))?;
        }
        let (reader, scope) = (self.stage.reader(), self.scope(depth));
        let optional =
            |expr: &Option<Expr>| expr.as_ref().map(|expr| reader.eval(expr, &scope)).transpose();
        let (state, args, after) = match transition {
            Transition::Goto { state, args, after } => {
                (*state, Some(reader.args(args, &scope)?), after)
            }
            Transition::Repeat { after } => (self.frame(depth).state, None, after),
            Transition::Finish(result) => {
                self.end(depth, Ok(optional(result)?.unwrap_or_default()));
                return Ok(());
            }
            Transition::Fail(why) => {
                let is_ours = why.as_ref().is_some_and(|why| why.span.file == FileId::LIBRARY);
                let why = optional(why)?.map_or(Failure::GaveUp, |why| match why {
                    Value::Text(text) if is_ours => {
                        Failure::Stated(reader.describe().person(self.actor).failing(&text).into())
                    }
                    Value::Text(text) => Failure::Stated(text),
                    other => Failure::Stated(reader.describe().plain(&other).into()),
                });
                self.end(depth, Err(why));
                return Ok(());
            }
        };
        let left = after.as_ref().map_or(Ok(0), |after| reader.ticks(after, &scope))?.max(least);
        self.unwind(depth + 1);
        if left > 0 {
            self.frame_mut(depth).activity = Activity::Leaving { left, state, args };
        } else {
            self.enter(depth, state, args, by);
        }
        Ok(())
    }

    /// Puts the innermost frame at the top of a state. With no arguments, it keeps those it has.
    pub(super) fn enter(
        &mut self,
        depth: usize,
        state: usize,
        args: Option<Args>,
        by: Option<Span>,
    ) {
        let (goal, from, now) = (self.goal(depth), self.frame(depth).state, self.stage.state.clock);
        self.doubt_companions(depth);
        if state != from && from != PLAN {
            self.end_companions(depth, true);
            self.run_handlers(depth, &goal.sections[from], Trigger::Exit, &[]);
        }
        let (section, frame) = (&goal.sections[state], self.frame_mut(depth));
        (frame.state, frame.op, frame.activity, frame.done) = (state, 0, Activity::Ready, 0);
        frame.calm = None;
        let (params, variables) = frame.locals[section.slots.clone()].split_at_mut(section.params);
        variables.fill(Value::Unset);
        if let Some(args) = args {
            let mut args = args.into_iter();
            params.fill_with(|| args.next().unwrap_or_default());
        }
        if state != from {
            frame.entered = now;
            let goal = frame.goal;
            self.stage.emit(self.actor, Happening::Entered { goal, from, state, by, depth });
        }
    }
}

/// A `when … after D` must not start its delay again at each tick.
fn is_delaying(frame: &Frame, when: &When) -> bool {
    let target = match when.transition {
        Transition::Goto { state, after: Some(_), .. } => state,
        Transition::Repeat { after: Some(_) } => frame.state,
        _ => return false,
    };
    matches!(frame.activity, Activity::Leaving { state, .. } if state == target)
}
