//! The small guests: the Debug view, all the inspector's tabs but Goals, and two lists in dialogs.

pub mod debug;
mod findings;
pub mod memory;
pub mod own;
pub mod senses;
pub mod shortcuts;
pub mod social;
pub mod wants;
pub mod why;
