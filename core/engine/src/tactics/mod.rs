//! From tickets to odds: what a creature expects of each thing that it could do now.
//!
//! `scene` gathers those whom it knows of, and `surroundings` the places to keep out of. A `sketch`
//! is a copy of the scene on which effects can be tried, and `blows`, `combos` and `walking` say what
//! its figures do. `forecast` plays a sketch for ten seconds. `manoeuvres` are the ways in which it
//! could walk meanwhile, `judging` compares forecasts, and `raffle` turns the result into a draw.

mod blows;
mod combos;
pub mod forecast;
pub mod judging;
mod kit;
pub mod manoeuvres;
pub mod raffle;
mod scene;
mod sketch;
mod surroundings;
mod walking;

pub(crate) use scene::threat;
