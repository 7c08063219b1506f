//! The tools round a running world: tests, ways, the timeline, the debugger, explanations and lessons.

// Each module imports only from those above it.
pub mod generate;
mod spelling;
pub mod timeline;

pub mod ways;

pub mod testing;

pub mod link;

pub mod debug;

pub mod lab;

pub mod views;

pub mod lessons;
