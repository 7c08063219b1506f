//! What the page shows, worked out from a world without changing it.

mod explain;
mod log;
mod memory;
mod narration;
mod powers;
mod scene;
mod senses;
mod society;
mod stacks;
mod why;

pub use log::*;
pub use memory::*;
pub use narration::*;
pub use powers::*;
pub use scene::*;
pub use senses::*;
pub use society::*;
pub use stacks::*;
pub use why::*;
