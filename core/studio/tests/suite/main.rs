//! The crate's tests, in one binary so that they are linked once.

mod course;
mod debugger;
mod errors;
mod heat_maps;
mod lab;
mod lessons;
mod links;
mod profile;
mod stealth;
mod stepping;
mod watched;
mod ways;
mod why_it_runs;
mod why_it_sees;
