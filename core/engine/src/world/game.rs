//! What a game has taken over from the scenario. In the sandbox it is all empty.

use serde::{Deserialize, Serialize};

use super::{Args, RequestId};
use glassmind_lang::base::{EntityId, Point, SortedMap, SortedSet, Text};
use glassmind_lang::program::{DefineId, GoalId, Value};

#[derive(Clone, Debug, Default)]
pub struct Game {
    /// The external goals that the game carries out.
    pub goals: SortedSet<GoalId>,
    /// What it has said that external values are: for one entity, or for all the others.
    pub values: SortedMap<(DefineId, Option<EntityId>), Value>,
    pub errands: SortedMap<RequestId, Errand>,
    /// How many requests have been made.
    pub requests: u64,
    /// The bodies that it moves.
    pub bodies: SortedMap<EntityId, Steering>,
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
