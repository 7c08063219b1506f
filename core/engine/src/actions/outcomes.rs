//! How a tick of an action can end it. With `None` it goes on.

use glassmind_lang::program::Value;

use crate::world::{Failure, Outcome};

pub const DONE: Option<Outcome> = Some(Ok(Value::None));

pub fn failed(why: Failure) -> Option<Outcome> {
    Some(Err(why))
}

/// A body that makes less than this share of its stride is blocked.
pub const LEAST_PROGRESS: f64 = 0.05;
/// Closer than this is there.
pub const CLOSE: f64 = 1e-6;
