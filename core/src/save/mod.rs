//! A world's state in terms of names, apart from any compiled program.
//!
//! The state hash, saves and edits all go through it: [`capture`] writes a state down, and
//! [`restore`] binds that to a program again, which may be another one.

mod capture;
mod edit;
mod file;
mod game;
mod keys;
mod memories;
mod model;
mod persistent;
mod powers;
mod reconcile;
mod restore;

pub use edit::edit;
pub use file::{read, write};
pub use persistent::{load_memories, write_memories};

use crate::base::fingerprint;
use crate::program::Program;
use crate::world::State;

/// Covers the logical state only: no cache, and nothing that depends on how it was compiled.
pub fn hash(program: &Program, state: &State) -> u64 {
    fingerprint(&capture::capture(program, state))
}
