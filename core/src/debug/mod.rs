//! Ways to watch a run that change nothing in it: expressions, breakpoints, a record of what each
//! actor did, and warnings drawn from that.

mod breakpoints;
mod chronicle;
mod probe;
mod warnings;

pub use breakpoints::{Breakpoint, EventKind, Hit, Lookout};
pub use chronicle::{Chronicle, Lane, Mark};
pub use probe::Probe;
pub use warnings::{Warning, warnings};
