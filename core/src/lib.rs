//! A deterministic simulation of NPC minds: goal stacks, senses and memory, scripted in plain text.
//!
//! Compile a scenario into a [`Program`], start a [`World`] from it, and step that.
//!
//! ```
//! use glassmind::{Program, World};
//!
//! let program = Program::compile(
//!     "map open 10 by 5
//!      actor bob : creature at (1, 1) { pursue go_to((5, 1)) once }",
//! )?;
//! let mut world = World::new(&program);
//! for _ in 0..30 {
//!     world.step();
//! }
//! let bob = world.entity("bob").unwrap();
//! assert_eq!((bob.position().x, bob.position().y), (5.0, 1.0));
//! # Ok::<(), glassmind::CompileError>(())
//! ```
//!
//! The same text, seed and [`Input`]s give the same [`World::hash`] on every platform.
//!
//! # In a game
//!
//! Step the world ten times a second, and change it between steps with [`World::apply`].
//!
//! | To | Use |
//! |---|---|
//! | Draw it | [`World::entities`], [`World::terrain`], [`World::cone`] |
//! | Learn what happened | [`World::events`], with [`World::detail`] and [`World::describe`] |
//! | Learn why | [`World::explain`] |
//! | Carry out an `external goal` | [`Input::TakeOver`], then answer each [`Request`] |
//! | Give an `external define` | [`Input::Supply`] |
//! | Move bodies yourself | [`Input::Drive`], [`World::wanted_velocities`], [`Input::Move`] |
//! | Keep it | [`World::save`], [`World::restore`] |
//!
//! `examples/game.rs` does most of these.

#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]
#![cfg_attr(not(feature = "unstable"), warn(missing_docs))]

// Each module imports only from those above it, which `tests/suite/layers.rs` checks.
mod base;

mod map;
mod syntax;

mod program;
mod routes;

mod assist;

#[cfg(feature = "tools")]
mod import;

mod world;

mod stats;

mod eval;

mod memory;

mod social;

mod senses;

mod effects;

mod actions;

mod goals;

mod sim;

mod save;

mod api;

mod edit;

mod testing;
mod timeline;

#[cfg(feature = "tools")]
mod link;

mod debug;

mod lab;

mod views;

mod lessons;

pub use api::{Body, CompileError, Detail, Ending, Program, Request, RestoreError, World};
pub use base::{Diagnostic, EntityId, Point, Severity};
pub use map::Terrain;
pub use sim::{Input, InputError, Order, Value};
pub use world::{Event, RequestId, Topic};

/// What Glassmind's own page, command and tests need. It may change in any release.
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable {
    macro_rules! expose {
        ($($layer:ident)*) => {$(pub mod $layer { pub use crate::$layer::*; })*};
    }
    expose!(base map syntax program routes world stats eval senses effects save testing timeline);
    #[cfg(feature = "tools")]
    expose!(assist import edit link debug lab views lessons);
}
