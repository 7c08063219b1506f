//! Running goals. A frame holds only data and pauses only between statements.

use glassmind_lang::base::Ticks;
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Call, Callee, Compiled, Goal, GoalId, Kind, PLAN, Param, Value};
use smallvec::SmallVec;

use super::pursuer::Pursuer;
use super::{Bond, Companion, Outcome, Post, Ranking, RequestId, StackId};

pub type Args = SmallVec<[Value; 2]>;

#[derive(Clone, Debug, Default)]
#[repr(C)]
pub struct Mind {
    pub next_stack: u32,
    /// The stack that spent the last tick.
    pub spender: Option<StackId>,
    /// No timer of its body or goals is due before this. It only saves work, and 0 is always true.
    pub next_timer: Ticks,
    pub stacks: Vec<Stack>,
    /// For how long its timers have waited for a tick with less load.
    pub timers_waited: Ticks,
    /// The last of each goal that has had one, though it may be over.
    pub cooldowns: Vec<Cooldown>,
    /// The latest last.
    pub rankings: Vec<Ranking>,
}

#[derive(Clone, Copy, Debug)]
pub struct Cooldown {
    pub goal: GoalId,
    pub since: Ticks,
    pub until: Ticks,
}

impl Mind {
    /// The stacks that have not been dropped.
    #[inline]
    pub fn live(&self) -> impl Iterator<Item = &Stack> {
        self.stacks.iter().filter(|stack| !stack.dropped)
    }

    #[inline]
    pub fn index_of(&self, id: StackId) -> Option<usize> {
        self.stacks.iter().position(|stack| stack.id == id && !stack.dropped)
    }

    /// The live stacks that compete for the tick.
    pub fn pursued(&self) -> impl Iterator<Item = &Stack> {
        self.live().filter(|stack| stack.companion().is_none())
    }

    /// The stack that spent the last tick, and then its companions.
    pub fn under_way(&self) -> impl Iterator<Item = &Stack> {
        let host = self.running().map(|stack| stack.id);
        self.live().filter(move |stack| Some(stack.host()) == host)
    }

    /// The call in a `meanwhile` line, and the index of the stack that it is a line of.
    pub fn line_at<'a>(&self, program: &'a Compiled, post: Post) -> Option<(&'a Call, usize)> {
        let index = self.stacks.iter().position(|stack| stack.id == post.owner)?;
        let frame = self.stacks[index].frames.get(usize::from(post.depth))?;
        let section =
            &program.goals[frame.goal].sections[if post.is_of_state { frame.state } else { PLAN }];
        Some((section.meanwhiles.get(post.line as usize)?, index))
    }

    /// The stack that waits on a request, if it ran in the last tick.
    pub fn awaiting(&self, request: RequestId) -> Option<StackId> {
        let asks = |frame: &Frame| matches!(frame.activity, Activity::Asking(id) if id == request);
        self.under_way().find(|stack| stack.frames.last().is_some_and(asks)).map(|stack| stack.id)
    }

    /// For how much longer a goal cannot be started, if it cannot.
    #[inline]
    pub fn cooling(&self, goal: GoalId, now: Ticks) -> Option<Ticks> {
        self.cooldowns.iter().find(|it| it.goal == goal && it.until > now).map(|it| it.until - now)
    }

    /// The same for a stack that has yet to start.
    #[inline]
    pub fn holds_back(&self, stack: &Stack, now: Ticks) -> Option<Ticks> {
        if self.cooldowns.is_empty() {
            return None;
        }
        self.cooling(stack.frames.first().filter(|frame| !frame.started)?.goal, now)
    }

    /// Makes up for a tick that it was kept waiting.
    pub(crate) fn extend_time_limits(&mut self) {
        for frame in self.stacks.iter_mut().flat_map(|stack| &mut stack.frames) {
            if let Activity::Calling { deadline: Some(deadline), .. } = &mut frame.activity {
                *deadline = deadline.saturating_add(1);
            }
        }
    }

    /// Keeps the latest ranking of each `best`, for as long as its stack lasts.
    pub(crate) fn keep(&mut self, ranking: Ranking) {
        let lasts = |id| self.stacks.iter().any(|stack| stack.id == id);
        self.rankings.retain(|old| !ranking.replaces(old) && old.stack.is_none_or(lasts));
        self.rankings.push(ranking);
    }

    pub(crate) fn add(&mut self, stack: impl FnOnce(StackId) -> Stack) {
        self.next_timer = 0;
        self.stacks.reserve_exact(1);
        self.stacks.push(stack(StackId(self.next_stack)));
        self.next_stack = self.next_stack.wrapping_add(1);
    }

    #[inline]
    pub fn running(&self) -> Option<&Stack> {
        self.live().find(|stack| Some(stack.id) == self.spender)
    }
}

/// A goal and the sub-goals under it.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Stack {
    pub id: StackId,
    pub interrupted: bool,
    /// It has ended, and is removed once its goals have cleaned up.
    pub dropped: bool,
    pub priority: f64,
    /// Outermost first. Empty if the root is an action.
    pub frames: Vec<Frame>,
    pub reason: Reason,
    /// What the innermost frame waits for.
    pub action: Option<RunningAction>,
    pub root: Callee,
    pub args: Args,
    /// What last set its priority by pursuing it again, unless that is what started it.
    pub repursued_by: Option<Pursuer>,
}

/// Why a stack exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The `pursue` line in the body that has this fingerprint.
    Starter(u64),
    Pursued(Pursuer),
    /// The user's order.
    Ordered,
    Meanwhile(Companion),
}

impl Stack {
    /// `frame` is that of its root, unless that is an action.
    pub(crate) fn new(
        id: StackId,
        root: Callee,
        args: Args,
        frame: Option<Frame>,
        reason: Reason,
    ) -> Self {
        Self {
            id,
            root,
            args,
            priority: 0.0,
            reason,
            repursued_by: None,
            frames: frame.into_iter().collect(),
            action: None,
            interrupted: false,
            dropped: false,
        }
    }

    #[inline]
    pub fn companion(&self) -> Option<&Companion> {
        if let Reason::Meanwhile(companion) = &self.reason { Some(companion) } else { None }
    }

    pub(crate) fn companion_mut(&mut self) -> Option<&mut Companion> {
        if let Reason::Meanwhile(companion) = &mut self.reason { Some(companion) } else { None }
    }

    /// The line that it answers to, until its bond is cut.
    pub fn post(&self) -> Option<Post> {
        self.companion().filter(|it| it.bond != Bond::Cut).map(|it| it.post)
    }

    /// The stack whose ticks it runs in: itself, unless it is a companion.
    #[inline]
    pub fn host(&self) -> StackId {
        self.companion().map_or(self.id, |companion| companion.host)
    }

    /// Its own priority, or that of the innermost `do … priority N`.
    #[inline]
    pub(crate) fn base_priority(&self) -> f64 {
        let set_by_call = |frame: &Frame| match frame.activity {
            Activity::Calling { priority, .. } => priority,
            _ => None,
        };
        self.frames.iter().rev().find_map(set_by_call).unwrap_or(self.priority)
    }

    /// When it will wake, if it is asleep at `now`. A time limit above the sleeper cuts that short.
    #[inline]
    pub(crate) fn wakes_at(&self, now: Ticks) -> Option<Ticks> {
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
                    || self
                        .action
                        .as_ref()
                        .is_some_and(|action| Callee::Action(action.builtin) == callee)
            }
            _ => false,
        }
    }
}

/// One running copy of a goal.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Frame {
    pub goal: GoalId,
    pub started: bool,
    /// Set while its `when` lines are known not to hold, because they read only its variables and
    /// those have not changed: the steps that reading them takes. It only saves work.
    pub calm: Option<u32>,
    pub state: usize,
    pub locals: Vec<Value>,
    pub activity: Activity,
    /// The op at which it is paused.
    pub op: usize,
    /// What was asked for. It differs from `goal` where the actor has a version of its own.
    pub called: Callee,
    /// When it was made, from which `every` counts.
    pub made: Ticks,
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
    #[inline]
    pub(crate) fn deadline(&self) -> Option<Ticks> {
        if let Self::Calling { deadline, .. } = self { *deadline } else { None }
    }
}

impl Frame {
    /// Its arguments, without those at the end that are left at their defaults.
    pub(crate) fn given_args(&self, goal: &Goal) -> &[Value] {
        let is_given = |(param, arg): (&Param, &Value)| param.default.as_ref() != Some(arg);
        &self.locals
            [..goal.params.iter().zip(&self.locals).rposition(is_given).map_or(0, |last| last + 1)]
    }
    pub fn new(
        program: &Compiled,
        goal: GoalId,
        called: Callee,
        args: &[Value],
        made: Ticks,
    ) -> Self {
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
            calm: None,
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

/// An action that has begun, and how far it has got.
#[derive(Clone, Debug)]
pub struct RunningAction {
    pub builtin: Action,
    pub args: Args,
    /// The cells, degrees or ticks still to go. For a walk, the cells that it may leave unwalked.
    pub left: f64,
    /// Set in the tick that completes it, and read at the stack's next turn.
    pub outcome: Option<Outcome>,
}
