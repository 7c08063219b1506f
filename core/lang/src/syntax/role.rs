//! What a part of a line is for.

use crate::program::Type;

/// What a name can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A parameter, or the variable of a `let` or a `for`.
    Local,
    /// A `var` at the top level.
    Variable,
    Constant,
    Room,
    Status,
    Kind,
    Entity,
    Effect,
    Faction,
    Goal,
    Action,
    Function,
    Procedure,
    Command,
    /// What follows the dot in `bob.hp`.
    Field,
    State,
    Event,
}

impl Sort {
    pub fn takes_time(self) -> bool {
        matches!(self, Self::Goal | Self::Action)
    }

    pub fn is_variable(self) -> bool {
        matches!(self, Self::Local | Self::Variable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Local | Self::Variable => "variable",
            Self::Constant => "constant",
            Self::Room => "room",
            Self::Status => "status",
            Self::Kind => "kind",
            Self::Entity => "entity",
            Self::Effect => "effect",
            Self::Faction => "faction",
            Self::Goal => "goal",
            Self::Action => "action",
            Self::Function => "function",
            Self::Procedure => "procedure",
            Self::Command => "command",
            Self::Field => "field",
            Self::State => "state",
            Self::Event => "event",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A name where it is given.
    Declares(Sort),
    /// An expression.
    Value(Type),
    /// What an assignment writes.
    Assigned,
    /// The call that makes up a statement.
    Change,
    /// A name of one of these sorts, which are all named alike.
    OneOf(&'static [Sort]),
    /// What a `do` or a `pursue` starts.
    Started,
    /// A state: where a `goto` leads, or the end of `goal.state`.
    Destination,
    /// A field that is read, as after a dot.
    Member,
    /// A word that stands for itself, such as a topic.
    Label,
    /// What a `when` line does.
    Transition,
    /// The parts of an effect.
    Predicate,
    Timing,
    Output,
    Who,
    /// A line, a block or a list in brackets, whose own parts have the roles.
    Structure,
}

impl Role {
    pub const CALLED: Self = Self::OneOf(&[Sort::Function, Sort::Procedure, Sort::Command]);
    pub const EVENT: Self = Self::OneOf(&[Sort::Event]);
    /// A field that a body or an effect can set.
    pub const STAT: Self = Self::OneOf(&[Sort::Field]);
    pub const KIND: Self = Self::OneOf(&[Sort::Kind]);
    pub const GOAL: Self = Self::OneOf(&[Sort::Goal]);
    pub const ROOM: Self = Self::OneOf(&[Sort::Room]);
    pub const STATUS: Self = Self::OneOf(&[Sort::Status]);

    pub fn takes_variables(self) -> bool {
        matches!(self, Self::Value(_) | Self::Assigned | Self::Change | Self::Started)
    }
}
