//! Running goals. A frame holds only data and pauses only between statements.

use super::{Args, RequestId, Routine};
use crate::base::{Noted, Text, Ticks, id};
use crate::program::builtins::Action;
use crate::program::{Callee, Goal, GoalId, Kind, PLAN, Param, Program, Trigger, Value};

id! {
    /// Counts up within one actor, so the lower is the older.
    StackId,
}

/// A result, or why there is none.
pub type Outcome = Result<Value, Text>;

#[derive(Clone, Debug, Default)]
#[repr(C)]
pub struct Mind {
    pub next_stack: u32,
    /// The stack that spent the last tick.
    pub spender: Option<StackId>,
    /// False only if none of its goals has an `every`, which saves looking through them.
    pub may_keep_time: bool,
    /// The same for handlers that need sight.
    pub may_heed_sight: bool,
    pub stacks: Noted<Vec<Stack>, Routine>,
}

impl Mind {
    pub fn new(
        program: &Program,
        stacks: Vec<Stack>,
        next_stack: u32,
        spender: Option<StackId>,
    ) -> Self {
        let mut mind = Self { next_stack, spender, ..Self::default() };
        let frames = stacks.iter().flat_map(|stack| &stack.frames);
        frames.for_each(|frame| mind.admit(&program.goals[frame.goal]));
        Self { stacks: stacks.into(), ..mind }
    }

    /// Must be called for every goal that is given a frame.
    pub fn admit(&mut self, goal: &Goal) {
        for handler in goal.sections.iter().flat_map(|section| &section.handlers) {
            self.may_keep_time |= matches!(handler.trigger, Trigger::Every(_));
            self.may_heed_sight |= handler.trigger.needs_sight();
        }
    }

    /// The stacks that have not been dropped.
    #[inline]
    pub fn live(&self) -> impl Iterator<Item = &Stack> {
        self.stacks.iter().filter(|stack| !stack.dropped)
    }

    #[inline]
    pub fn index_of(&self, id: StackId) -> Option<usize> {
        self.stacks.iter().position(|stack| stack.id == id && !stack.dropped)
    }

    pub fn running(&self) -> Option<&Stack> {
        self.live().find(|stack| Some(stack.id) == self.spender)
    }
}

/// A goal and the sub-goals under it.
#[derive(Clone, Debug)]
// Laid out as written, with what every tick reads first.
#[repr(C)]
pub struct Stack {
    pub id: StackId,
    pub interrupted: bool,
    /// It has ended, and is removed once its goals have cleaned up.
    pub dropped: bool,
    pub priority: f64,
    /// Outermost first. Empty if the root is an action.
    pub frames: Vec<Frame>,
    /// What the innermost frame waits for.
    pub deed: Option<Deed>,
    pub root: Callee,
    pub args: Args,
    pub reason: Reason,
}

/// Why a stack exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The `pursue` line in the body that has this fingerprint.
    Starter(u64),
    Pursued,
    /// The user's order.
    Ordered,
}

impl Stack {
    /// Its own priority, or that of the innermost `do … priority N`.
    pub fn base_priority(&self) -> f64 {
        let set_by_call = |frame: &Frame| match frame.activity {
            Activity::Calling { priority, .. } => priority,
            _ => None,
        };
        self.frames.iter().rev().find_map(set_by_call).unwrap_or(self.priority)
    }

    /// When it will wake, if it is asleep at `now`. A time limit above the sleeper cuts that short.
    #[inline]
    pub fn wakes_at(&self, now: Ticks) -> Option<Ticks> {
        let Activity::Sleeping { until } = self.frames.last()?.activity else { return None };
        let deadlines = self.frames.iter().filter_map(|frame| frame.activity.deadline());
        deadlines.chain([until]).min().filter(|&wakes| wakes > now)
    }

    /// Whether it holds a goal, an action or a `goal.state`.
    pub fn holds(&self, wanted: &Value) -> bool {
        match *wanted {
            Value::State(goal, state) => {
                self.frames.iter().any(|f| f.goal == goal && f.state == state)
            }
            Value::Goal(callee) => {
                self.root == callee
                    || self
                        .frames
                        .iter()
                        .any(|f| f.called == callee || Callee::Goal(f.goal) == callee)
                    || self.deed.as_ref().is_some_and(|deed| Callee::Action(deed.action) == callee)
            }
            _ => false,
        }
    }
}

/// One running copy of a goal.
#[derive(Clone, Debug)]
pub struct Frame {
    pub goal: GoalId,
    /// What was asked for. It differs from `goal` where the actor has a version of its own.
    pub called: Callee,
    pub state: usize,
    /// The op at which it is paused.
    pub op: usize,
    pub activity: Activity,
    pub locals: Vec<Value>,
    pub started: bool,
    /// The step at which it was made, from which `every` counts.
    pub made: u64,
    /// When it came into its state.
    pub entered: Ticks,
    /// The step at which it last ran from the top of its state.
    pub pass_began: u64,
    /// One bit for each of the state's first 64 stops that is done in this pass.
    pub done: u64,
}

#[derive(Clone, Debug)]
pub enum Activity {
    /// At the top of its state.
    Ready,
    Waiting {
        left: Ticks,
    },
    Sleeping {
        until: Ticks,
    },
    /// In the delay of a `goto` or a `repeat`. The latter has no arguments: it keeps the old ones.
    Leaving {
        left: Ticks,
        state: usize,
        args: Option<Args>,
    },
    Calling {
        priority: Option<f64>,
        deadline: Option<Ticks>,
    },
    /// Its sub-goal has ended, and it has not yet run on.
    Returned(Outcome),
    /// It is external, and has asked the game. If that request is withdrawn, it asks again.
    Asking(RequestId),
}

impl Activity {
    pub fn deadline(&self) -> Option<Ticks> {
        if let Self::Calling { deadline, .. } = self { *deadline } else { None }
    }
}

impl Frame {
    /// Its arguments, without those at the end that are left at their defaults.
    pub fn given_args(&self, goal: &Goal) -> &[Value] {
        let is_given = |(param, arg): (&Param, &Value)| param.default.as_ref() != Some(arg);
        &self.locals
            [..goal.params.iter().zip(&self.locals).rposition(is_given).map_or(0, |last| last + 1)]
    }
    pub fn new(program: &Program, goal: GoalId, called: Callee, args: &[Value], made: u64) -> Self {
        let code = &program.goals[goal];
        let mut locals: Vec<_> = code.locals.iter().map(|local| local.preset.clone()).collect();
        for (slot, param) in code.params.iter().enumerate() {
            locals[slot] = args.get(slot).or(param.default.as_ref()).cloned().unwrap_or_default();
        }
        let activity = Activity::Ready;
        Self {
            goal,
            called,
            state: PLAN,
            op: 0,
            activity,
            locals,
            started: false,
            made,
            entered: 0,
            pass_began: 0,
            done: 0,
        }
    }
}

/// The goal that runs when an actor of this kind asks for `callee` beneath `frames`. Inside an
/// actor's own version, the name means the original again.
pub fn goal_for(kind: &Kind, callee: Callee, frames: &[Frame]) -> Option<GoalId> {
    let own = kind.substitutes.iter().find(|substitute| substitute.0 == callee).map(|s| s.1);
    let original = if let Callee::Goal(goal) = callee { Some(goal) } else { None };
    own.filter(|&own| frames.iter().all(|frame| frame.goal != own)).or(original)
}

/// A running action.
#[derive(Clone, Debug)]
pub struct Deed {
    pub action: Action,
    pub args: Args,
    /// The cells, degrees or ticks still to go.
    pub left: f64,
    /// Set in the tick that completes it, and read at the stack's next turn.
    pub outcome: Option<Outcome>,
}
