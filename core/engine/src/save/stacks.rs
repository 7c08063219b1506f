//! Binds running goals to a program, in which their text may have changed.

use super::model as saved;
use super::restore::Binder;
use crate::world::*;
use glassmind_lang::base::{EntityId, Text, Ticks, time};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::*;

impl Binder<'_> {
    pub(super) fn stack(&mut self, actor: EntityId, saved: &saved::Stack) -> Option<Stack> {
        let (root, args) = (self.callee(&saved.root)?, self.values(&saved.args));
        let (mut frames, mut is_whole) = (Vec::<Frame>::new(), true);
        for saved in &saved.frames {
            let Some(frame) = self.frame(saved) else {
                is_whole = false;
                *frames.last_mut()? = self.reenter(actor, frames.last()?.clone(), true);
                break;
            };
            is_whole = !(self.is_changed)(frame.goal)
                && self.resume(saved, frame.clone()).map(|frame| frames.push(frame)).is_some();
            if !is_whole {
                let has_state = self.program.goals[frame.goal].state_named(&saved.state).is_some();
                frames.push(self.reenter(actor, frame, has_state));
                break;
            }
        }
        if frames.is_empty() && !self.program.arity(root).contains(&args.len()) {
            return None;
        }
        let reason = match saved.reason {
            saved::Reason::Starter(line) => Reason::Starter(line),
            saved::Reason::Pursued => Reason::Pursued(Pursuer::Unknown),
            saved::Reason::Ordered => Reason::Ordered,
            saved::Reason::Meanwhile { owner, depth, is_of_state, line, bond, holds_head } => {
                let post = Post { owner: StackId(owner), depth, is_of_state, line };
                Reason::Meanwhile(Companion { host: post.owner, post, bond, holds_head })
            }
        };
        let action = saved
            .action
            .as_ref()
            .filter(|_| is_whole)
            .and_then(|action| self.running_action(action));
        let (id, priority, interrupted, dropped) =
            (StackId(saved.id), saved.priority, saved.interrupted, saved.dropped);
        Some(Stack {
            id,
            root,
            args,
            priority,
            reason,
            repursued_by: None,
            frames,
            action,
            interrupted,
            dropped,
        })
    }

    /// A companion runs in its owner's ticks. One whose line is gone ends.
    pub(super) fn find_hosts(&self, mind: &mut Mind) {
        for index in 0..mind.stacks.len() {
            let line = mind.stacks[index].post().and_then(|post| mind.line_at(self.program, post));
            let host = line.filter(|line| line.1 < index).map(|line| mind.stacks[line.1].host());
            let stack = &mut mind.stacks[index];
            match (stack.companion_mut(), host) {
                (Some(companion), Some(host)) => companion.host = host,
                (Some(companion), None) => {
                    companion.bond = Bond::Cut;
                    stack.dropped = true;
                }
                (None, _) => {}
            }
        }
    }

    /// If its goal has changed, a plain new length counts from when the cooldown began.
    pub(super) fn cooldown(
        &self,
        &(ref goal, since, until): &(Text, Ticks, Ticks),
    ) -> Option<Cooldown> {
        let goal = self.goal(goal)?;
        let until = match self.program.goals[goal].cooldown.as_ref()?.constant() {
            Some(&Value::Number(seconds)) if (self.is_changed)(goal) => {
                since.saturating_add(time::ticks(seconds))
            }
            _ => until,
        };
        Some(Cooldown { goal, since, until })
    }

    /// A frame with its variables, at the top of its state.
    fn frame(&self, saved: &saved::Frame) -> Option<Frame> {
        let id = self.goal(&saved.goal)?;
        let (goal, called) =
            (&self.program.goals[id], self.callee(&saved.called).unwrap_or(Callee::Goal(id)));
        let mut frame = Frame::new(self.program, id, called, &[], saved.made);
        for (local, value) in goal.locals.iter().zip(&mut frame.locals) {
            if let Some(kept) = local.key.as_ref().and_then(|key| saved.variables.get(&**key)) {
                *value = self.value(kept);
            }
        }
        frame.state = goal.state_named(&saved.state).unwrap_or(PLAN);
        (frame.started, frame.entered, frame.pass_began) =
            (saved.started, saved.entered, saved.pass_began);
        Some(frame)
    }

    /// Puts a frame back at the very statement where it was paused.
    fn resume(&self, saved: &saved::Frame, mut frame: Frame) -> Option<Frame> {
        let goal = &self.program.goals[frame.goal];
        let stops = &goal.sections[goal.state_named(&saved.state)?].stops;
        let stop = |path: &Text| stops.iter().position(|stop| stop.path == *path);
        frame.op = saved.statement.as_ref().map_or(Some(0), |path| Some(stops[stop(path)?].op))?;
        frame.done = saved
            .done
            .iter()
            .filter_map(stop)
            .fold(0, |done, bit| done | 1u64.checked_shl(bit as u32).unwrap_or(0));
        frame.activity = match saved.activity {
            saved::Activity::Ready => Activity::Ready,
            saved::Activity::Waiting { left } => Activity::Waiting { left },
            saved::Activity::Sleeping { until } => Activity::Sleeping { until },
            saved::Activity::Leaving { left, ref state, ref args } => Activity::Leaving {
                left,
                state: goal.state_named(state)?,
                args: args.as_ref().map(|args| self.values(args)),
            },
            saved::Activity::Calling { priority, deadline } => {
                Activity::Calling { priority, deadline }
            }
            saved::Activity::Returned(ref outcome) => Activity::Returned(self.outcome(outcome)),
            saved::Activity::Asking(request) => Activity::Asking(request),
        };
        Some(frame)
    }

    /// Sends a frame to the top of its state, or to the start if that state is gone or needs a
    /// variable that it has no value for.
    fn reenter(&mut self, actor: EntityId, frame: Frame, has_state: bool) -> Frame {
        let goal = &self.program.goals[frame.goal];
        let state = &goal.sections[frame.state];
        let mut needed = goal.plan_variables().chain(state.slots.clone().take(state.params));
        if has_state && frame.state != PLAN && needed.all(|slot| frame.locals[slot] != Value::Unset)
        {
            self.notes.push((
                actor,
                format!("`{}` has changed, and enters `{}` again", goal.name, state.name),
            ));
            return Frame { op: 0, activity: Activity::Ready, done: 0, ..frame };
        }
        self.notes.push((actor, format!("`{}` has changed, and starts again", goal.name)));
        Frame::new(
            self.program,
            frame.goal,
            frame.called,
            &frame.locals[..goal.params.len()],
            frame.made,
        )
    }

    fn running_action(&self, saved: &saved::RunningAction) -> Option<RunningAction> {
        let (action, args) = (Action::named(&saved.action)?, self.values(&saved.args));
        let outcome = saved.outcome.as_ref().map(|outcome| self.outcome(outcome));
        let fits = self.program.arity(Callee::Action(action)).contains(&args.len());
        fits.then_some(RunningAction { builtin: action, args, left: saved.left, outcome })
    }
}
