//! Ways to watch a run that change nothing in it: expressions, breakpoints, a record of what each
//! actor did, warnings drawn from that, and a profile.

mod breakpoints;
mod chronicle;
mod heat_map;
mod lines;
mod lookout;
mod probe;
mod profile;
mod stepping;
mod warnings;

pub use breakpoints::{Breakpoint, EventKind};
pub use chronicle::{Chronicle, Lane, Mark};
pub use heat_map::HeatMap;
pub use lines::{FileLine, follow_line};
pub use lookout::{ArmedLine, Hit, Lookout, Tripwire};
pub use probe::{Probe, ProbeMistake};
pub use profile::{Expense, Profile};
pub use stepping::read_before_statement;
pub use warnings::{Warning, warnings};
