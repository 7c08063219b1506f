//! Why a test stops before its end.

use glassmind::InputError;
use glassmind::world::Fault;
use glassmind_lang::base::{Span, Ticks, limits, time};
use glassmind_lang::program::Compiled;

pub enum Halt {
    /// In the test's own code.
    Fault(Box<Fault>),
    /// In the world, as the log has it.
    Erred(String),
    Refused(InputError),
    TooLong,
    /// The condition was false after so many ticks in which it had to hold.
    Broken(Span, Ticks),
    /// The condition did not come true in so many ticks.
    Late(Span, Ticks),
    /// No way was found to make the condition true in so many ticks, for all that was tried.
    NoWay(Span, Ticks, String),
    /// There is a way, which takes so many ticks.
    Way(Span, Ticks),
    Effort,
}

/// The sort of a failure, for those who are not shown the test's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Shortfall {
    /// What had to be so was not.
    Broken,
    /// What had to come about did not.
    Late,
    NoWay,
    Way,
    /// The world made a run-time error.
    Erred,
    /// The test itself could not go on.
    Stuck,
}

impl From<Box<Fault>> for Halt {
    fn from(fault: Box<Fault>) -> Self {
        Self::Fault(fault)
    }
}

impl Halt {
    /// Where it is at fault, if that is narrower than the statement.
    pub fn span(&self) -> Option<Span> {
        if let Self::Fault(fault) = self { fault.span } else { None }
    }

    pub fn shortfall(&self) -> Shortfall {
        match self {
            Self::Broken(..) => Shortfall::Broken,
            Self::Late(..) => Shortfall::Late,
            Self::NoWay(..) => Shortfall::NoWay,
            Self::Way(..) => Shortfall::Way,
            Self::Erred(_) => Shortfall::Erred,
            Self::Fault(_) | Self::Refused(_) | Self::TooLong | Self::Effort => Shortfall::Stuck,
        }
    }

    pub fn sentence(&self, program: &Compiled) -> String {
        match *self {
            Self::Fault(ref fault) => fault.to_string(),
            Self::Erred(ref line) => line.clone(),
            Self::Refused(ref why) => why.to_string(),
            Self::TooLong => format!(
                "a test may run at most {} ticks and statements; `skip` passes long times",
                limits::TEST_TICKS
            ),
            Self::Effort => format!(
                "a search needs an effort of at least 1 tick, and a test's may have {} in all",
                limits::SEARCH_TICKS
            ),
            Self::NoWay(aim, ticks, ref amount) => format!(
                "found no way to `{}` within {}, in {amount}",
                program.quote(aim),
                time::duration(ticks)
            ),
            Self::Way(aim, ticks) => {
                format!("there is a way to `{}`, in {}", program.quote(aim), time::duration(ticks))
            }
            Self::Broken(condition, 0) => format!("`{}` does not hold", program.quote(condition)),
            Self::Broken(condition, ticks) => format!(
                "`{}` stopped holding after {}",
                program.quote(condition),
                time::duration(ticks)
            ),
            Self::Late(condition, ticks) => format!(
                "`{}` did not come true within {}",
                program.quote(condition),
                time::duration(ticks)
            ),
        }
    }
}
