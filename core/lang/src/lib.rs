//! Glassmind's scenario language: from text to a [`Program`].
//!
//! Games use the `glassmind` crate, which exports what is promised of this one.

// Each module imports only from those above it.
pub mod base;

pub mod map;

pub mod program;

pub mod syntax;

pub mod check;

pub mod compile;

pub mod renames;
pub mod wording;

mod api;

pub use api::{CompileError, Program};
