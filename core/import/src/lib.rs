//! Turns a level from Tiled, LDtk or the Moving AI benchmarks into a scenario.
//!
//! Each format is [`read`] into a [`Level`]. A [`Legend`] says which of its layers and tiles are
//! which terrain: a guess, with the user's [`Picks`] over it. [`Level::import`] writes the text, and
//! [`Level::update`] writes it again in a project that has an older version.

pub mod art;
mod changes;
mod clues;
mod declared;
mod doubts;
mod files;
mod format;
mod ldtk;
mod legend;
mod level;
pub mod link;
mod listing;
pub mod moving_ai;
mod picks;
mod plan;
mod problem;
mod properties;
mod raster;
mod reading;
mod scenario;
pub mod session;
mod shapes;
mod tiled;
mod update;

pub use changes::Changes;
pub use doubts::Doubt;
pub use files::{Opener, base_name};
pub use legend::{Legend, Material};
pub use level::Level;
pub use picks::Picks;
pub use problem::Problem;
pub use reading::read;
pub use scenario::{Import, Recipe};
pub use update::Update;
