//! The inspector's tabs that load on demand.

pub mod memory;
pub mod social;
pub mod wants;
