//! Goal stacks: which one gets the tick, how it runs, and how it ends.

mod acting;
mod choosing;
mod companions;
mod cooldowns;
mod ending;
mod handlers;
mod queue;
mod requests;
mod running;
mod settling;
mod signals;
mod starting;
mod transitions;

pub use acting::{act, act_beside};
pub use choosing::score;
pub(crate) use choosing::{Contest, think};
pub(crate) use ending::cut_stack;
pub(crate) use requests::{open_request, post_requests, reply};
pub use settling::settle;
pub(crate) use signals::{handle_signals, handle_timers};

use crate::eval::{Running, Scope, Stage};
use crate::world::{Frame, Stack};
use glassmind_lang::base::EntityId;
use glassmind_lang::program::{Compiled, Goal};

/// One stack, with all that is needed to run it. Its index holds while it is in use, because
/// stacks are removed only by [`settle`].
struct Thread<'s, 'a> {
    stage: &'s mut Stage<'a>,
    program: &'a Compiled,
    actor: EntityId,
    /// The actor's, among the entities. They move only between ticks.
    place: usize,
    index: usize,
}

impl<'s, 'a> Thread<'s, 'a> {
    #[inline]
    fn new(stage: &'s mut Stage<'a>, actor: EntityId, index: usize) -> Self {
        Self {
            program: stage.program,
            place: stage.state.entities.place(actor),
            stage,
            actor,
            index,
        }
    }

    #[inline]
    fn stack(&self) -> &Stack {
        &self.stage.state.entities.at(self.place).mind.stacks[self.index]
    }

    #[inline]
    fn stack_mut(&mut self) -> &mut Stack {
        &mut self.stage.state.entities.at_mut(self.place).mind.stacks[self.index]
    }

    #[inline]
    fn frame(&self, depth: usize) -> &Frame {
        &self.stack().frames[depth]
    }

    #[inline]
    fn frame_mut(&mut self, depth: usize) -> &mut Frame {
        &mut self.stack_mut().frames[depth]
    }

    #[inline]
    fn goal(&self, depth: usize) -> &'a Goal {
        &self.program.goals[self.frame(depth).goal]
    }

    #[inline]
    fn depth(&self) -> usize {
        self.stack().frames.len()
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.stack().dropped || !self.stage.state.entities.at(self.place).is_alive()
    }

    #[inline]
    fn scope(&self, depth: usize) -> Scope<'_> {
        Scope {
            me: Some(self.actor),
            locals: &self.frame(depth).locals,
            frame: Some((self.index, depth)),
        }
    }

    /// Runs statements with a frame's variables.
    fn with_locals<T>(
        &mut self,
        depth: usize,
        run: impl FnOnce(&mut Stage, &mut Running) -> T,
    ) -> T {
        let locals = std::mem::take(&mut self.frame_mut(depth).locals);
        let mut running = Running {
            me: Some(self.actor),
            locals,
            frame: Some((self.index, depth)),
            ends_with_stack: false,
        };
        let result = run(self.stage, &mut running);
        let frame = self.frame_mut(depth);
        (frame.locals, frame.calm) = (running.locals, None);
        result
    }
}
