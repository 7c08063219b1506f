//! What a game has taken over from the scenario. In the sandbox it is all empty.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Activity, Args, Mind};
use crate::base::{EntityId, Point, Text};
use crate::program::{DefineId, GoalId, Value};

/// Names a [`Request`](crate::Request). It is never reused, and survives a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RequestId(pub(crate) u64);

#[derive(Clone, Debug, Default)]
pub struct Game {
    /// The external goals that the game carries out.
    pub goals: BTreeSet<GoalId>,
    /// What it has said that external values are: for one entity, or for all the others.
    pub values: BTreeMap<(DefineId, Option<EntityId>), Value>,
    pub errands: BTreeMap<RequestId, Errand>,
    /// How many requests have been made.
    pub requests: u64,
    /// The bodies that it moves.
    pub bodies: BTreeMap<EntityId, Steering>,
}

/// An external goal that the game has been asked to carry out.
#[derive(Clone, Debug)]
pub struct Errand {
    pub actor: EntityId,
    /// By name, since the game must be told of its end even if an edit removes the goal.
    pub goal: Text,
    pub args: Args,
}

/// Where a body that the game moves wants to go.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Steering {
    /// Where it stood in the last tick, and the step that it would have taken from there.
    pub from: Point,
    pub step: Point,
    /// For how many ticks in a row its steps have come to nothing.
    pub stalled: u32,
}

impl Game {
    pub fn value(&self, define: DefineId, of: Option<EntityId>) -> Option<&Value> {
        self.values.get(&(define, of)).or_else(|| self.values.get(&(define, None)))
    }
}

impl Mind {
    /// The request that the stack which spent the last tick is waiting on.
    pub fn awaited(&self) -> Option<RequestId> {
        match self.running()?.frames.last()?.activity {
            Activity::Asking(request) => Some(request),
            _ => None,
        }
    }
}
