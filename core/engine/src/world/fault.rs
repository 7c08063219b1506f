//! Mistakes that show only as a scenario runs. They hold names and quotations in place of ids, and
//! so read the same after whom they name has gone.

use std::ops::RangeInclusive;

use super::Refusal;
use glassmind_lang::base::{Point, Span, Text};
use glassmind_lang::map::Terrain;
use glassmind_lang::program::Type;
use glassmind_lang::program::{Operator, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub cause: Cause,
    /// The innermost code that is known to be at fault.
    pub span: Option<Span>,
    /// The library goal that met it, if it is laid to the line that called that.
    pub within: Option<Text>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// A variable was read before it had a value. A declaration that does so is not yet in force.
    Unset {
        source: String,
    },
    /// An entity was asked for a variable that its kind does not have.
    Absent {
        owner: Text,
        field: Text,
    },
    /// The same, in an assignment.
    NoVariable {
        owner: Text,
        field: Text,
    },
    /// The turn's budget ran out.
    Runaway,
    Over(Limit),
    /// `found` is what `source` came to, as it would be typed.
    WrongType {
        wanted: Expected,
        source: String,
        found: String,
    },
    /// The same where there is no source to quote.
    WrongValue {
        wanted: Expected,
        found: Value,
    },
    WrongCount {
        callee: Text,
        arity: RangeInclusive<usize>,
        given: usize,
    },
    Mismatch {
        operator: Operator,
        left: Value,
        literals: [String; 2],
    },
    NotAList(Value),
    NoItem {
        index: f64,
        length: usize,
    },
    DividedByZero,
    TooLarge,
    NoSelf,
    /// With no name once it has been swept away.
    Gone(Option<Text>),
    NotACreature(Text),
    OutsideMap(Point),
    InSolid(Point, Terrain),
    /// `use` was given an effect that works by itself.
    NotActivated(Text),
    NotAwaited,
    /// An action was given a value of another type, by a call that the compiler has not seen.
    WrongArgument {
        callee: Text,
        param: &'static str,
        wanted: Type,
        found: Value,
    },
    /// A built-in needs a receiver, since there is no `self`.
    NoReceiver,
    NotASubject(Value),
    NotComparable,
    NegativeRoot,
    NoLogarithm,
    NoPower,
    BadCurve,
    /// `open_cells` was given no distance, and no room.
    NoDistance,
    StateAsOrder,
    StateTimeOutsideGoal,
    NoFeeler {
        owner: Text,
        index: f64,
    },
    Refused(Refusal),
}

/// One of the [limits](glassmind_lang::base::limits) that a run can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Entities,
    Stacks,
    StackDepth,
    CallDepth,
    ExpressionDepth,
    TextBytes,
    ListItems,
    ListDepth,
    Sounds,
    Hearings,
    Sight,
    Clock,
    /// The steps for what is only drawn.
    Drawing,
    Effects,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Type(Type),
    Truth,
    Kind,
    Place,
    Colour,
    ListOrRange,
    /// What a door needs.
    Key,
    /// When a door closes.
    Delay,
    /// Anything that has this field.
    Owner(Text),
}

impl From<Type> for Expected {
    fn from(wanted: Type) -> Self {
        Self::Type(wanted)
    }
}

impl From<Refusal> for Cause {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Limit> for Cause {
    fn from(limit: Limit) -> Self {
        Self::Over(limit)
    }
}

impl Fault {
    #[cold]
    pub fn new(cause: impl Into<Cause>) -> Box<Self> {
        Box::new(Self { cause: cause.into(), span: None, within: None })
    }

    pub fn at(mut self: Box<Self>, span: Span) -> Box<Self> {
        self.span.get_or_insert(span);
        self
    }

    /// Whether it comes of `none` where a value was needed.
    pub fn is_about_none(&self) -> bool {
        match &self.cause {
            Cause::WrongType { found, .. } => found == "none",
            Cause::Mismatch { literals, .. } => literals.iter().any(|side| side == "none"),
            _ => false,
        }
    }

    pub(crate) fn is_unset(&self) -> bool {
        matches!(self.cause, Cause::Unset { .. })
    }
}
