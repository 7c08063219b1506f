//! The core's tests, in one binary so that they are linked once.

mod support;

mod acceptance;
mod assist;
mod debugger;
mod diagnostics;
mod editing;
mod editing_at_random;
mod effects;
mod effects_text;
mod effects_wants;
mod faults;
mod format;
mod games;
mod goals;
mod import;
mod inputs;
mod lab;
mod layers;
mod lessons;
mod limits;
mod links;
mod living;
mod persistence;
mod routes;
mod saves;
mod shortcuts;
mod sight;
mod society;
mod talk;
mod text;
mod world;
