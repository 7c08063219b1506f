//! What became of a goal. The comments on the fields are the package's documentation.

use glassmind::Detail;
use serde::Serialize;
use tsify::Tsify;

use crate::values::{Value, converted};

#[derive(Serialize, Tsify)]
#[serde(tag = "change", rename_all = "lowercase")]
#[tsify(missing_as_null)]
pub enum GoalChange {
    Started { goal: String, args: Vec<Value>, depth: usize },
    Finished { goal: String, args: Vec<Value>, depth: usize, result: Value },
    Failed { goal: String, args: Vec<Value>, depth: usize, reason: Reason },
    Dropped { goal: String, args: Vec<Value>, depth: usize },
    Entered { goal: String, state: String },
    Interrupted { goal: String, by: String },
    Resumed { goal: String },
}

#[derive(Serialize, Tsify)]
pub struct Reason {
    /// Such as `blocked` or `out-of-time`. Match on this, since the words may change.
    code: &'static str,
    /// For the code `stated`, they are those of the `fail` statement or of the game's reply.
    words: String,
}

impl GoalChange {
    pub fn of(detail: Detail) -> Option<Self> {
        Some(match detail {
            Detail::GoalStarted(call) => {
                Self::Started { goal: call.name, args: converted(call.args), depth: call.depth }
            }
            Detail::GoalFinished(call, result) => Self::Finished {
                goal: call.name,
                args: converted(call.args),
                depth: call.depth,
                result: result.into(),
            },
            Detail::GoalFailed(call, code, words) => Self::Failed {
                goal: call.name,
                args: converted(call.args),
                depth: call.depth,
                reason: Reason { code: code.name(), words },
            },
            Detail::GoalDropped(call) => {
                Self::Dropped { goal: call.name, args: converted(call.args), depth: call.depth }
            }
            Detail::GoalEntered(goal, state) => Self::Entered { goal, state },
            Detail::GoalInterrupted(goal, by) => Self::Interrupted { goal, by },
            Detail::GoalResumed(goal) => Self::Resumed { goal },
            _ => return None,
        })
    }
}
