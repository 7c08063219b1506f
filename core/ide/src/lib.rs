//! What editors of scenarios offer. It speaks in files and offsets, and never runs a world.

// Each module imports only from those above it.
pub mod positions;

mod comments;

mod wording;

pub mod assist;

pub mod edit;
