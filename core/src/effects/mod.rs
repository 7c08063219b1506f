//! Effects at work, and what an NPC makes of its own.
//!
//! `pressure` turns any effect into what it needs and gives. `wants` derives an entity's wants from
//! those, `weighing` turns an action into tickets, `targets` aims it, and `raffle` draws one.
//! `firing` carries effects out. None of these knows any effect by name.

pub mod english;
mod firing;
pub mod generate;
mod moving;
pub mod pressure;
pub mod print;
pub mod raffle;
pub mod targets;
pub mod wants;
pub mod weighing;

pub use firing::{Firing, points_left, refill_points, resolve};
