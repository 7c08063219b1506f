//! Why a goal or an action failed.

use glassmind_lang::base::{Text, Ticks};
use glassmind_lang::program::{Class, EffectId, Value};

use super::Fault;

/// A result, or why there is none.
pub type Outcome = Result<Value, Failure>;

/// Entities go by name, since a failure may wait on its stack for longer than they last.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// `fail`, with no reason.
    GaveUp,
    /// In the words of a `fail` statement, a game's reply or a save.
    Stated(Text),
    Erred(Box<Fault>),
    Blocked,
    /// The time of a `do … within` ran out.
    OutOfTime,
    /// The goal's name, and how long its cooldown still had to run.
    CoolingDown(Text, Ticks),
    /// What runs `meanwhile` tried to move the body.
    BodyInUse,
    /// What it was to face, walk to, take or give to has left the world.
    Gone,
    DeadOrGone(Text),
    OutOfReach(Text),
    NotCarried(Text),
    CarriedBy(Text),
    NotPortable(Text),
    CannotTake(Text),
    LacksEffect(EffectId),
    /// The effect's predicate does not hold.
    Inactive(EffectId),
    /// The effect costs more than all the action points of a second.
    TooDear,
    NothingToDrop,
    Unsensed(Class),
    /// Whoever set the effect off has left the world.
    SourceGone,
}
