//! The Debug view, and the inspector's tabs that load on demand.

pub mod debug;
pub mod memory;
pub mod social;
pub mod wants;
