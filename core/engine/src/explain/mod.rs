//! An actor's mind, laid out for a reader. Games get it through `World::explain`; the studio builds on it.

mod because;
mod breakdown;
mod choice;
mod cone;
mod evidence;
mod look;
mod noticing;
mod ranking;
mod readouts;
mod route;
mod sight;
mod stacks;
mod trace;
mod variables;

pub use because::Because;
pub use breakdown::Breakdown;
pub use choice::choice;
pub use cone::*;
pub use evidence::evidence;
pub use look::Look;
pub use ranking::*;
pub use readouts::*;
pub use route::route;
pub use sight::*;
pub use stacks::*;
pub use trace::*;
