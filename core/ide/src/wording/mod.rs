//! Code in plain words, such as "sees the player" and "after 3 s", for charts and their menus.

mod lines;
mod names;
mod sayings;
mod values;

pub use names::spaced;
pub use values::{Wording, as_written};
