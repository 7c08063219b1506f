//! Effects at work, and what they make an NPC want.
//!
//! `pressure` turns any effect into what it needs and gives. `deriving` finds an entity's `wants`
//! from those, `weighing` gives its `actions` their tickets, and `targets` aims them. `firing`
//! carries effects out. None of these knows any effect by name.

pub mod actions;
pub mod deriving;
mod firing;
pub(crate) mod moving;
pub mod pressure;
pub mod targets;
pub mod wants;
pub mod weighing;
pub mod wishes;

pub(crate) use firing::{Firing, refill_points};
pub use firing::{points_left, resolve};
