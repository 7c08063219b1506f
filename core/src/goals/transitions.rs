//! Changing state: `when` lines, `goto`, `repeat`, `finish`, `fail` and time limits.

use super::Thread;
use crate::base::{Span, Text, Ticks};
use crate::eval::{Cause, Eval, Scope};
use crate::program::{Expr, PLAN, Transition, Trigger, Value, When};
use crate::world::{Activity, Args, Happening};

impl<'a> Thread<'_, 'a> {
    /// Takes a frame's first transition that is due, or ends its sub-goal if time is up. Says
    /// whether the stack has moved, or is over.
    #[inline]
    pub(super) fn check_frame(&mut self, depth: usize) -> bool {
        if self.is_over() {
            return true;
        }
        let is_up = |up| up <= self.stage.state.clock;
        let is_late = self.frame(depth).activity.deadline().is_some_and(is_up);
        match self.due(depth) {
            Ok(None) if is_late => {
                self.unwind(depth + 1);
                self.hand_up(Ok(Value::None));
            }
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

    #[inline]
    fn due(&mut self, depth: usize) -> Eval<Option<&'a When>> {
        let (frame, goal, scope) = (self.frame(depth), self.goal(depth), self.scope(depth));
        for (level, section) in goal.in_force(frame.state).enumerate() {
            for when in section.whens.iter().filter(|when| !when.is_moot(level, frame.state)) {
                let target = match when.transition {
                    Transition::Goto { state, .. } => Some(state),
                    Transition::Repeat { .. } => Some(frame.state),
                    _ => None,
                };
                let is_leaving_there = matches!(frame.activity, Activity::Leaving { state, .. } if Some(state) == target);
                match self.stage.reader().holds_at_a_glance(&when.condition, &scope) {
                    // The first line that holds decides, also while its delay is running.
                    Ok(true) if is_leaving_there && has_delay(when) => return Ok(None),
                    Ok(true) => {
                        self.show_observer(depth, when);
                        return Ok(Some(when));
                    }
                    Err(fault) if fault.cause != Cause::Unset => return Err(fault),
                    _ => {}
                }
            }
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
                let why = optional(why)?.map_or("it gave up".into(), |why| match why {
                    Value::Text(text) => text,
                    other => Text::from(reader.describe().plain(&other)),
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
        if state != from && from != PLAN {
            self.run_handlers(depth, &goal.sections[from], Trigger::Exit, &[]);
        }
        let (section, frame) = (&goal.sections[state], self.frame_mut(depth));
        (frame.state, frame.op, frame.activity, frame.done) = (state, 0, Activity::Ready, 0);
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
fn has_delay(when: &When) -> bool {
    matches!(
        when.transition,
        Transition::Goto { after: Some(_), .. } | Transition::Repeat { after: Some(_) }
    )
}
