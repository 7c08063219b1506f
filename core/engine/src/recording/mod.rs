//! The flight recorder: a world as it was some minutes ago, and all that a game has done to it since.

mod file;
mod log;
mod recorder;

pub use file::{Contents, Unplayable, is_recording, read};
pub use log::pulse;
pub use recorder::{Recorder, Tap};
