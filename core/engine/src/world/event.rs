//! What the world reports as it runs.

use super::{
    Args, Draw, Ending, Errand, Fault, Feeling, Muffling, Outcome, Phase, RequestId, Subject,
};
use glassmind_lang::base::{EntityId, Point, Span, Text};
use glassmind_lang::program::{Callee, EffectId, FactionId, GoalId};

/// Something that happened. [`World::describe`](crate::World::describe) puts it into words.
#[derive(Debug)]
pub struct Event {
    pub(crate) entity: Option<EntityId>,
    pub(crate) happening: Happening,
}

/// What an [`Event`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Topic {
    /// A stack began, changed state, was interrupted, resumed or ended.
    Goal,
    /// The same for a sub-goal or an action.
    Step,
    /// Something was seen, glimpsed, lost from sight or heard.
    Sense,
    /// Speech or a noise was made.
    Speech,
    /// Items changed hands, harm was done, a door moved, or an entity came or went.
    Deed,
    /// An opinion moved, something was learnt, or a faction was joined or left.
    Social,
    /// A `note` line, the end of a game, or what an edit did.
    Note,
    /// The scenario made a mistake as it ran.
    Error,
}

impl Event {
    /// Whom it happened to, if anyone.
    pub fn entity(&self) -> Option<EntityId> {
        self.entity
    }

    #[doc(hidden)]
    pub fn happening(&self) -> &Happening {
        &self.happening
    }

    /// What it is about.
    pub fn topic(&self) -> Topic {
        use Happening::*;
        match self.happening {
            Started { depth, .. } | Entered { depth, .. } | Ended { depth, .. } if depth > 0 => {
                Topic::Step
            }
            Started { .. } | Entered { .. } | Ended { .. } | Interrupted { .. } | Resumed(_) => {
                Topic::Goal
            }
            Saw(_) | Glimpsed(_) | Lost(_) | Heard { .. } | Missed { .. } => Topic::Sense,
            Said { .. } | Noise { .. } | Announced { .. } => Topic::Speech,
            Drew(_) | Requested(..) | Withdrew(..) => Topic::Step,
            Fired { .. } | Healed { .. } | Opened { .. } | Closed => Topic::Deed,
            Felt { .. } | Learnt { .. } | Membership { .. } => Topic::Social,
            Took(_) | PutDown(_) | Gave { .. } | Hurt { .. } | Died { .. } | Spawned | Removed => {
                Topic::Deed
            }
            Noted(_) | Postponed(..) | GameOver(_) => Topic::Note,
            Error(_) => Topic::Error,
        }
    }
}

#[derive(Debug)]
pub enum Happening {
    Started {
        callee: Callee,
        args: Args,
        depth: usize,
    },
    /// The span is the line that was taken, unless a delay or a handler came between.
    Entered {
        goal: GoalId,
        from: usize,
        state: usize,
        by: Option<Span>,
        depth: usize,
    },
    /// With no outcome, it was cancelled. The span is where a goal had got to.
    Ended {
        callee: Callee,
        args: Args,
        outcome: Option<Outcome>,
        span: Option<Span>,
        depth: usize,
    },
    Interrupted {
        callee: Callee,
        by: Callee,
    },
    Resumed(Callee),
    Requested(RequestId, Box<Errand>),
    Withdrew(RequestId, Text),

    Saw(EntityId),
    Glimpsed(EntityId),
    Lost(EntityId),
    /// A noise is from nobody.
    Heard {
        from: Option<EntityId>,
        text: Text,
        muffling: Option<Box<Muffling>>,
    },
    /// A sound that it would have heard, had nothing muffled it.
    Missed {
        text: Text,
        muffling: Box<Muffling>,
    },
    Said {
        text: Text,
        to: Option<EntityId>,
    },
    Noise {
        what: Text,
        at: Point,
        range: f64,
    },

    Took(EntityId),
    PutDown(EntityId),
    Gave {
        item: EntityId,
        to: EntityId,
    },
    Hurt {
        by: Option<EntityId>,
        amount: f64,
    },
    Died {
        by: Option<EntityId>,
    },
    Healed {
        amount: f64,
    },
    Drew(Draw),
    Fired {
        effect: EffectId,
        target: Option<EntityId>,
    },
    /// Of a door.
    Opened {
        by: Option<EntityId>,
    },
    Closed,
    Spawned,
    Removed,

    Felt {
        feeling: Feeling,
        about: Subject,
        amount: f64,
        why: Text,
    },
    Learnt {
        topic: Text,
        source: Option<EntityId>,
    },
    Membership {
        faction: FactionId,
        joins: bool,
    },
    Announced {
        faction: FactionId,
        text: Text,
    },

    Noted(Text),
    /// So many turns wait for a tick with less load.
    Postponed(Phase, usize),
    GameOver(Ending),
    Error(Box<Fault>),
}
