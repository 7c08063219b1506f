//! The promised surface: a compiled scenario, and a world that runs it.

mod body;
mod detail;
mod game;
mod program;
mod world;

pub use body::Body;
pub use detail::{Detail, Ending, Request};
pub use game::RestoreError;
pub use program::{CompileError, Program};
pub use world::World;
