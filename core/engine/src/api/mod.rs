//! The promised surface: a world that runs a compiled scenario.

mod appearance;
mod body;
mod detail;
mod explain;
mod game;
mod outward;
mod senses;
mod world;

pub use appearance::Appearance;
pub use body::Body;
pub use detail::{Detail, Request};
pub use game::RestoreError;
pub use world::World;
