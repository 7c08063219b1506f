//! The promised surface: a compiled scenario, and a world that runs it.

mod body;
mod program;
mod world;

pub use body::Body;
pub use program::{CompileError, Program};
pub use world::World;
