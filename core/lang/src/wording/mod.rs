//! Compiled effects put back into words: as English, and as scenario text.

pub mod english;
pub mod print;
