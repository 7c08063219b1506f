//! A world's state in terms of names, apart from any compiled program.
//!
//! The state hash, saves and edits all go through it: [`capture`] writes a state down, and
//! [`restore`] binds that to a program again, which may be another one.

mod arguments;
mod beliefs;
mod capture;
mod edit;
mod file;
mod game;
mod json;
mod kept;
mod keys;
mod memories;
mod model;
mod persistent;
mod powers;
mod pursuers;
mod rankings;
mod reconcile;
mod renaming;
mod restore;
mod senses;
mod stacks;
mod unreadable;

pub use edit::edit;
pub use file::{read, write};
pub use json::{from_json, to_json};
pub use kept::KeptMemory;
pub use persistent::{load_memories, write_memories};
pub use unreadable::Unreadable;

use crate::world::State;
use glassmind_lang::base::fingerprint;
use glassmind_lang::program::Compiled;

/// Covers the logical state only: no cache, and nothing that depends on how it was compiled.
pub fn hash(program: &Compiled, state: &State) -> u64 {
    fingerprint(&capture::capture(program, state))
}
