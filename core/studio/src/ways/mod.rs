//! Searches for a *way*: something that the player could do to reach an aim.
//!
//! The search knows nothing of any level. The [explorer] keeps an [archive] of worlds that it has
//! come to, filed by their [signs] of progress and by where the player stands. Again and again it
//! takes a seldom tried one and makes an [attempt]: a few random [moves](repertoire). That finds ways
//! of any sort, but rough ones. The [planner] makes a plain one from the [outline] of a rough one,
//! which may come from a [rehearsal]. The [tidier] has a way [shrunk](shrink), planned, [graded](grade)
//! and [told](telling).

mod aim;
mod archive;
mod attempt;
mod bans;
mod draft;
mod effort;
mod explorer;
mod grade;
mod moves;
mod niche;
mod outline;
mod planner;
mod rehearsal;
mod repertoire;
mod scales;
mod seeker;
mod shrink;
mod signs;
mod telling;
mod threads;
mod tidier;
mod tried;
mod way;

pub use aim::{Aim, Ban};
pub use bans::bans;
pub use effort::Effort;
pub use moves::TALKING_DISTANCE;
pub use seeker::Seeker;
pub use tidier::{Finding, TIDYING_STEPS, Tidier};
pub use tried::{Heat, Tried, grouped};
pub use way::{Leg, Way};
