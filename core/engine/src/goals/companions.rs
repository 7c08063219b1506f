//! `meanwhile`: starting, running and ending what runs beside a goal.

use super::Thread;
use crate::eval::{Eval, Stage, fault};
use crate::world::{Bond, Companion, Frame, Limit, Mind, Post, Reason, Stack, goal_for};
use glassmind_lang::base::{EntityId, limits};
use glassmind_lang::program::Call;

/// Gives the companions of the stack that spends this tick their turns, each after its owner's.
#[inline]
pub(super) fn accompany(stage: &mut Stage, actor: EntityId, host: usize) {
    let mut thread = Thread::new(stage, actor, host);
    let leads = |depth| thread.goal(depth).has_meanwhile;
    if thread.program.has_meanwhile && (0..thread.depth()).any(leads) {
        thread.lead_companions();
    }
}

impl Thread<'_, '_> {
    fn mind(&self) -> &Mind {
        &self.stage.state.entities.at(self.place).mind
    }

    #[inline(never)]
    fn lead_companions(&mut self) {
        self.start_companions();
        let (host, mut index) = (self.stack().id, self.index + 1);
        while let Some(stack) = self.mind().stacks.get(index).filter(|_| !self.is_over()) {
            let now = self.stage.state.clock;
            if stack.host() == host
                && !stack.dropped
                && self.mind().holds_back(stack, now).is_none()
            {
                let is_awake = stack.wakes_at(now).is_none();
                let mut thread = Thread::new(self.stage, self.actor, index);
                if is_awake {
                    thread.take_turn();
                }
                thread.start_companions();
            }
            index += 1;
        }
    }

    /// Starts each line in force that has not been started.
    fn start_companions(&mut self) {
        let mut depth = 0;
        while depth < self.depth() && !self.is_over() {
            if let Err(fault) = self.start_companions_of(depth) {
                self.fail(depth, &fault);
            }
            depth += 1;
        }
    }

    fn start_companions_of(&mut self, depth: usize) -> Eval<()> {
        for (level, section) in self.goal(depth).in_force(self.frame(depth).state).enumerate() {
            for (line, call) in (0..).zip(&section.meanwhiles) {
                let post = Post {
                    owner: self.stack().id,
                    depth: depth as u16,
                    is_of_state: level > 0,
                    line,
                };
                match self.start_companion(post, call) {
                    Err(fault) if !fault.is_unset() => return Err(fault.at(call.span)),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn start_companion(&mut self, post: Post, call: &Call) -> Eval<()> {
        let (reader, stacks, depth) =
            (self.stage.reader(), &self.mind().stacks, usize::from(post.depth));
        let old = stacks.iter().position(|stack| stack.post() == Some(post));
        if old.is_some_and(|old| stacks[old].companion().is_some_and(|it| it.bond == Bond::Held)) {
            return Ok(());
        }
        let (callee, args) = reader.call(call, &self.scope(depth))?;
        if let Some(old) = old {
            if stacks[old].root == callee && stacks[old].args == args {
                self.set_bond(old, Bond::Held);
                return Ok(());
            }
            self.cut_off(old);
        }
        let reader = self.stage.reader();
        reader.refuse_another_stack(self.actor)?;
        let owner = |stack: &&Stack| {
            self.mind().live().find(|it| Some(it.id) == stack.post().map(|it| it.owner))
        };
        if std::iter::successors(Some(self.stack()), owner).nth(limits::STACK_DEPTH).is_some() {
            return fault(Limit::StackDepth);
        }
        let goal = goal_for(reader.kind(self.actor), callee, &self.stack().frames[..=depth]);
        let frame =
            goal.map(|goal| Frame::new(self.program, goal, callee, &args, reader.state.clock));
        let companion =
            Companion { host: self.stack().host(), post, bond: Bond::Held, holds_head: false };
        let reason = Reason::Meanwhile(companion);
        self.stage.entity(self.actor).mind.add(|id| Stack::new(id, callee, args, frame, reason));
        Ok(())
    }

    /// Ends those of the goal at `depth`, or only those of its state.
    pub(super) fn end_companions(&mut self, depth: usize, only_of_state: bool) {
        for index in self.companions_of(depth) {
            if self.mind().stacks[index].post().is_some_and(|it| it.is_of_state || !only_of_state) {
                self.cut_off(index);
            }
        }
    }

    /// Has the lines of the goal at `depth` read again, once it has run on from the top of a state.
    pub(super) fn doubt_companions(&mut self, depth: usize) {
        self.companions_of(depth).into_iter().for_each(|index| self.set_bond(index, Bond::Stale));
    }

    fn companions_of(&self, depth: usize) -> Vec<usize> {
        if !self.goal(depth).has_meanwhile {
            return Vec::new();
        }
        let (stacks, owner) = (&self.mind().stacks, self.stack().id);
        let is_its = |post: Post| post.owner == owner && usize::from(post.depth) == depth;
        (self.index + 1..stacks.len())
            .filter(|&index| stacks[index].post().is_some_and(is_its))
            .collect()
    }

    fn set_bond(&mut self, index: usize, bond: Bond) {
        let stack = &mut self.stage.entity(self.actor).mind.stacks[index];
        stack.companion_mut().into_iter().for_each(|companion| companion.bond = bond);
    }

    fn cut_off(&mut self, index: usize) {
        self.set_bond(index, Bond::Cut);
        super::cut_stack(self.stage, self.actor, index, 0);
    }
}
