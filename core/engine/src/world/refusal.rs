//! Why an input cannot be taken, where no scenario could make the same mistake.

use glassmind_lang::base::{EntityId, Text};
use glassmind_lang::program::Stat;

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// `known` are the names that it may have meant.
    Unknown {
        sought: Sought,
        name: String,
        known: Vec<Text>,
    },
    NoHolder(String),
    NoSubject(String),
    NothingCalled(String),
    /// The fact has no key, or is too long.
    BadFact,
    TopicTooLong,
    PointNotFinite,
    NumberNotFinite(f64),
    SkipBackwards,
    NegativeRange,
    StatOutOfRange(Stat, f64),
    ReadOnly(String),
    /// It is dead, or a thing.
    CannotAct(Text),
    /// Someone stands in the cell that is to be made solid.
    Occupied(Text),
    Carried {
        item: Text,
        by: Text,
    },
    /// One of several moves, and why it was refused.
    CannotMove(EntityId, String),
    /// A save brings its own library, which may lack the goal behind an order.
    NotInLibrary,
    /// A command was aimed where there is none of this kind.
    NoneThere(Text),
    /// A command's `when` does not hold.
    NotNow(String),
}

/// What an input named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    Command,
    Effect,
    External,
    ExternalGoal,
    ExternalValue,
    Field,
    Goal,
    Kind,
    SharedVariable,
}

impl Refusal {
    pub fn unknown(sought: Sought, name: &str) -> Self {
        Self::Unknown { sought, name: name.into(), known: Vec::new() }
    }
}
