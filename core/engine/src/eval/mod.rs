//! Works out expressions and runs the statements that take no time.
//!
//! An expression gets a [`Reader`], which cannot change the world. A statement gets a [`Stage`].

mod assign;
mod budget;
mod contact;
mod creation;
mod doors;
mod expressions;
mod glance;
mod instants;
mod meter;
mod observer;
mod obstacles;
mod operators;
mod placing;
mod queries;
mod reader;
mod routing;
mod run;
mod stage;
mod values;
mod walks;
mod workings;

pub(crate) use crate::world::Fault;
pub use values::*;

pub use doors::Door;
pub use glance::Glance;
pub use meter::{Account, Cost, Meter};
pub use observer::{Claim, Observer, Turn, Unobserved};
pub(crate) use obstacles::ARMS_LENGTH;
pub use reader::{Functions, Reader, Scope};
pub use run::Running;
pub use stage::{Builtins, Stage};
