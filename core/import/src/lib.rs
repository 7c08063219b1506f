//! Turns a level from Tiled, LDtk or the Moving AI benchmarks into a scenario.
//!
//! Each format is [`read`] into a [`Level`]. Some of its layers and tiles are then taken for
//! [`Walls`], by a guess or by the user, and [`Level::convert`] writes the text.

mod clues;
mod files;
mod format;
mod ldtk;
mod level;
pub mod moving_ai;
mod names;
mod picks;
mod plan;
mod problem;
mod raster;
mod reading;
mod scenario;
pub mod session;
mod tiled;
mod walls;

pub use files::{Opener, base_name};
pub use level::Level;
pub use problem::Problem;
pub use reading::read;
pub use scenario::Import;
pub use walls::{WallSource, Walls};
