//! The tools round a running world: tests, the timeline, the debugger, explanations and lessons.

// Each module imports only from those above it.
pub mod generate;
pub mod testing;
pub mod timeline;

pub mod link;

pub mod debug;

pub mod lab;

pub mod views;

pub mod lessons;
