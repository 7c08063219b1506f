//! Searches for a *way*: something that the player could do to reach an aim.
//!
//! The search knows nothing of any level. It keeps an [archive](archive) of worlds that it has come
//! to, filed by their [signs](signs) of progress and by where the player stands. Again
//! and again it takes a seldom tried one and makes an [attempt](attempt): a few random
//! [moves](repertoire). A way that it finds is [shrunk](shrink), [graded](grade) and [told](telling).

mod aim;
mod archive;
mod attempt;
mod bans;
mod grade;
mod moves;
mod niche;
mod repertoire;
mod seeker;
mod shrink;
mod signs;
mod telling;
mod tried;
mod way;

pub use aim::{Aim, Ban};
pub use bans::bans;
pub use moves::TALKING_DISTANCE;
pub use seeker::{Effort, Finding, Seeker};
pub use tried::{Heat, Tried, grouped};
pub use way::{Leg, Way};
