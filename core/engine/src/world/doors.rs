//! What a door keeps beside its variables.

use glassmind_lang::base::Ticks;
use serde::{Deserialize, Serialize};

/// How a door is about to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Swing {
    /// A walker began to open it at this time.
    Opening(Ticks),
    /// It has stood open and empty since this time.
    Idle(Ticks),
    /// It was told to close, and waits for the doorway to clear.
    Held,
}
