//! One stack's turn: it runs until it needs time to pass.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Thread;
use crate::eval::{Account, Eval, Turn, fault};
use crate::world::{Activity, Args, Cause, Frame, Happening, Limit, Outcome, goal_for};
use glassmind_lang::base::{Span, limits};
use glassmind_lang::program::{Callee, Do, Op, OpKind, PLAN, Step, Transition, Trigger, Value};

pub type Flow = ControlFlow<Turn>;

impl<'a> Thread<'_, 'a> {
    pub(super) fn take_turn(&mut self) -> Turn {
        self.stage.budget.begin_turn();
        self.resume();
        (0..self.depth()).any(|depth| self.check_frame(depth));
        while !self.is_over() {
            let stack = self.stack();
            let flow = match stack.frames.len().checked_sub(1) {
                Some(top) if stack.action.is_none() => self.advance(top),
                _ => self.await_action(),
            };
            match flow {
                Ok(Continue(())) => {}
                Ok(Break(_)) if self.end_what_is_overdue() => {}
                Ok(Break(turn)) => return turn,
                Err(fault) => {
                    self.fail(self.depth().saturating_sub(1), &fault);
                    // The goal above has no budget left, and goes on with the next tick's.
                    if fault.cause == Cause::Runaway && !self.is_over() {
                        return Turn::Spent;
                    }
                }
            }
        }
        Turn::GivenUp
    }

    #[inline]
    fn resume(&mut self) {
        if std::mem::take(&mut self.stack_mut().interrupted) {
            if self.stack().companion().is_none() {
                self.stage.emit(self.actor, Happening::Resumed(self.stack().root));
            }
            self.handle_outermost_first(Trigger::Resume, &[], |frame| frame.started);
        }
    }

    /// Moves the innermost frame on from whatever it was paused at.
    fn advance(&mut self, depth: usize) -> Eval<Flow> {
        let (now, step) = (self.stage.state.clock, self.stage.state.step);
        self.stage.budget.charge(Account::Goal(self.frame(depth).goal));
        self.begin(depth);
        let frame = self.frame_mut(depth);
        let next = match &mut frame.activity {
            Activity::Waiting { left: left @ 1.. } | Activity::Leaving { left: left @ 1.., .. } => {
                *left -= 1;
                return Ok(Break(Turn::Spent));
            }
            Activity::Sleeping { until } if *until > now => return Ok(Break(Turn::GivenUp)),
            Activity::Ready | Activity::Asking(_) => {
                frame.pass_began = step;
                if self.is_left_to_game(depth) {
                    return Ok(Break(Turn::Spent));
                }
                0
            }
            Activity::Leaving { state, args, .. } => {
                let (state, args) = (*state, args.take());
                self.enter(depth, state, args, None);
                return Ok(Continue(()));
            }
            Activity::Returned(outcome) => {
                let outcome = outcome.clone();
                let Some(next) = self.take_outcome(depth, outcome)? else {
                    return Ok(Continue(()));
                };
                next
            }
            _ => self.pass_stop(depth),
        };
        self.run_from(depth, next)
    }

    /// Marks a frame as started, the first time that it runs.
    pub(super) fn begin(&mut self, depth: usize) {
        if !self.frame(depth).started {
            let (goal, now) = (self.goal(depth), self.stage.state.clock);
            let frame = self.frame_mut(depth);
            (frame.started, frame.entered) = (true, now);
            let (callee, args) = (Callee::Goal(frame.goal), frame.given_args(goal).into());
            self.stage.emit(self.actor, Happening::Started { callee, args, depth });
        }
    }

    pub(super) fn ops(&self, depth: usize) -> &'a [Op] {
        &self.goal(depth).sections[self.frame(depth).state].ops
    }

    /// Notes that the statement at which a frame is paused is done, and gives the op after it.
    fn pass_stop(&mut self, depth: usize) -> usize {
        let stops = &self.goal(depth).sections[self.frame(depth).state].stops;
        let frame = self.frame_mut(depth);
        let stop = stops.partition_point(|stop| stop.op < frame.op);
        frame.done |= 1u64.checked_shl(stop as u32).unwrap_or(0);
        frame.op + 1
    }

    /// Takes up what a `do` gave. Gives the op to go on from, unless this goal has failed too.
    fn take_outcome(&mut self, depth: usize, outcome: Outcome) -> Eval<Option<usize>> {
        let (op, next) = (self.ops(depth).get(self.frame(depth).op), self.pass_stop(depth));
        let Some(Op { kind: OpKind::Step(Step::Do(step)), span }) = op else {
            return Ok(Some(next));
        };
        let (result, next) = match (outcome, step.past_else) {
            (Ok(result), past_else) => (result, past_else.unwrap_or(next)),
            (Err(_), Some(_)) => (Value::None, next),
            (Err(why), None) => {
                self.end(depth, Err(why));
                return Ok(None);
            }
        };
        if let Some(target) = &step.into {
            self.with_locals(depth, |stage, running| stage.assign(target, result, running))
                .map_err(|fault| fault.at(*span))?;
        }
        Ok(Some(next))
    }

    fn run_from(&mut self, depth: usize, from: usize) -> Eval<Flow> {
        let ops = self.ops(depth);
        let stop = self.with_locals(depth, |stage, running| {
            running.ends_with_stack = true;
            stage.run(ops, from, running)
        })?;
        match stop.map(|index| (index, &ops[index])) {
            Some((index, Op { kind: OpKind::Step(step), span })) => {
                self.frame_mut(depth).op = index;
                self.step(depth, step, *span).map_err(|fault| fault.at(*span))?;
            }
            _ if self.is_over() => {}
            _ if self.frame(depth).state == PLAN && self.goal(depth).sections.len() > 1 => {
                self.enter(depth, PLAN + 1, Some(Args::new()), None);
            }
            _ => self.end(depth, Ok(Value::None)),
        }
        Ok(Continue(()))
    }

    fn step(&mut self, depth: usize, step: &Step, span: Span) -> Eval<()> {
        let (reader, scope) = (self.stage.reader(), self.scope(depth));
        self.frame_mut(depth).activity = match step {
            Step::Do(step) => return self.call(depth, step),
            Step::Wait(duration) => Activity::Waiting { left: reader.ticks(duration, &scope)? },
            Step::Sleep(duration) => Activity::Sleeping {
                until: reader.state.clock + reader.ticks(duration, &scope)?.max(1),
            },
            Step::Go(transition) => {
                let is_same_tick = self.frame(depth).pass_began == reader.state.step;
                let must_wait = is_same_tick && matches!(transition, Transition::Repeat { .. });
                return self.transit(depth, transition, must_wait.into(), Some(span));
            }
        };
        Ok(())
    }

    fn call(&mut self, depth: usize, step: &Do) -> Eval<()> {
        let (reader, scope) = (self.stage.reader(), self.scope(depth));
        let (callee, args) = reader.call(&step.call, &scope)?;
        let priority =
            step.priority.as_ref().map(|expr| reader.number(expr, &scope)).transpose()?;
        let limit = step.limit.as_ref().map(|expr| reader.ticks(expr, &scope)).transpose()?;
        let made = reader.state.clock;
        let deadline = limit.map(|limit| made + limit);
        let goal = goal_for(reader.kind(self.actor), callee, &self.stack().frames);
        self.frame_mut(depth).activity = Activity::Calling { priority, deadline };
        match (goal, callee) {
            (Some(_), _) if self.depth() >= limits::STACK_DEPTH => {
                return fault(Limit::StackDepth);
            }
            (Some(goal), _) if let Some(why) = self.refusal_of(goal) => {
                let outcome = Some(Err(why.clone()));
                let ended = Happening::Ended {
                    callee,
                    args,
                    outcome,
                    span: Some(step.call.span),
                    depth: depth + 1,
                };
                self.stage.emit(self.actor, ended);
                self.hand_up(Err(why));
            }
            (Some(goal), _) => {
                let frame = Frame::new(self.program, goal, callee, &args, made);
                let mind = &mut self.stage.entity(self.actor).mind;

                // Stacks are shallow, and a crowd runs faster for every byte that it saves.
                mind.stacks[self.index].frames.reserve_exact(1);
                mind.stacks[self.index].frames.push(frame);
                mind.next_timer = 0;
                self.check_frame(depth + 1);
            }
            (None, Callee::Action(action)) => self.begin_action(action, args)?,
            (None, Callee::Goal(_)) => {}
        }
        Ok(())
    }
}
