//! The crate's tests, in one binary so that they are linked once.

mod assist;
mod charts;
mod drawing;
mod editing;
mod editing_at_random;
mod files;
mod format;
mod meanings;
mod minds;
mod tables;
