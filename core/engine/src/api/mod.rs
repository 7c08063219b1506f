//! The promised surface: a world that runs a compiled scenario.

mod appearance;
mod body;
mod detail;
mod explain;
mod failure_code;
mod game;
mod outward;
mod recording;
mod senses;
mod world;

pub use appearance::Appearance;
pub use body::Body;
pub use detail::{Detail, GoalCall, Request};
pub use failure_code::FailureCode;
pub use game::RestoreError;
pub use recording::Recording;
pub use world::World;
