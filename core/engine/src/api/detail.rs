use super::FailureCode;
use crate::sim::Value;
use crate::world::{Ending, RequestId};
use glassmind_lang::base::{EntityId, Point};

/// An `external goal` that an actor wants the game to carry out.
///
/// After [`Input::TakeOver`](crate::Input::TakeOver), an actor that starts the goal makes a request
/// and waits, until the game sends an [`Input::Reply`](crate::Input::Reply) or the request is
/// [withdrawn](Detail::Withdrawn). An actor has one open at most, and one more for each goal
/// that runs `meanwhile`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// What to reply to.
    pub id: RequestId,
    /// Who asks.
    pub actor: EntityId,
    /// The goal's name, as it is declared.
    pub goal: String,
    /// One for each of the goal's parameters.
    pub args: Vec<Value>,
}

/// A goal or an action, as an actor runs it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GoalCall {
    /// As it is declared.
    pub name: String,
    /// What its parameters hold, with the defaults of any that a goal was not given.
    pub args: Vec<Value>,
    /// 0 at the root of a stack, and one more for each goal above it.
    pub depth: usize,
}

/// What a game may want to act on in an [`Event`](crate::Event). "It" is the event's [entity](crate::Event::entity).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Detail {
    /// It wants the game to carry out an external goal.
    Requested(Request),
    /// It no longer waits on a request: the goal has ended, or another stack has taken over.
    Withdrawn(RequestId),
    /// Someone or something came into its sight.
    Saw(EntityId),
    /// Its awareness of someone rose past 0.3.
    Glimpsed(EntityId),
    /// Someone or something went out of its sight.
    Lost(EntityId),
    /// It said these words, perhaps to someone.
    Said(String, Option<EntityId>),
    /// This noise was made at a point, to be heard within so many cells.
    Noise(String, Point, f64),
    /// It picked up an item.
    Took(EntityId),
    /// It put down an item.
    PutDown(EntityId),
    /// It gave an item (first) to someone (second).
    Gave(EntityId, EntityId),
    /// It lost so many hp, perhaps to someone.
    Hurt(f64, Option<EntityId>),
    /// It died, perhaps by someone's hand.
    Died(Option<EntityId>),
    /// It is a door, and opened, perhaps for a walker.
    Opened(Option<EntityId>),
    /// It is a door, and closed.
    Closed,
    /// It came into the world.
    Spawned,
    /// It left the world.
    Removed,
    /// It ran a `note` line, or an edit had this to say of it.
    Noted(String),
    /// The game was won or lost.
    Ended(Ending),
    /// It started a goal or an action.
    GoalStarted(GoalCall),
    /// It finished one, with this result.
    GoalFinished(GoalCall, Value),
    /// One failed, for this reason, which is also put into words.
    GoalFailed(GoalCall, FailureCode, String),
    /// One was called off before it could finish or fail.
    GoalDropped(GoalCall),
    /// A goal (first) entered one of its states (second).
    GoalEntered(String, String),
    /// The stack with a goal at its root (first) gave way to that of another (second).
    GoalInterrupted(String, String),
    /// The stack with this goal at its root runs again.
    GoalResumed(String),
}
