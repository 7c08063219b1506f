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
//! A scenario that has `include` lines is a [`Project`]. The crate reads no files itself.
//!
//! ```
//! use glassmind::{Program, Project};
//!
//! let project = Project::new("yard.glass", r#"include "cast/guard.glass"; actor bob : guard at (1, 1)"#)
//!     .with("cast/guard.glass", "kind guard : creature { speed 3 }");
//! let program = Program::compile_project(&project)?;
//! # Ok::<(), glassmind::CompileError>(())
//! ```
//!
//! # In a game
//!
//! Step the world ten times a second, and change it between steps with [`World::apply`].
//!
//! | To | Use |
//! |---|---|
//! | Draw it | [`World::entities`], [`World::terrain`], [`World::appearance`], [`World::cone`], [`World::route`] |
//! | Draw stealth | [`World::light_map`], [`World::view`], [`World::awareness`], [`World::belief`] |
//! | Learn what happened | [`World::events`], with [`World::detail`] and [`World::describe`] |
//! | Learn why | [`World::explain`] |
//! | Carry out an `external goal` | [`Input::TakeOver`], then answer each [`Request`] |
//! | Give an `external define` | [`Input::Supply`] |
//! | Move bodies yourself | [`Input::Drive`], [`World::wanted_velocities`], [`Input::Move`] |
//! | Keep it | [`World::save`], [`World::restore`] |
//! | Debug it in the page | [`World::record`], [`World::recording`] |
//!
//! `examples/game.rs` does most of these.

// Each module imports only from those above it, which `tests/suite/layers.rs` checks. The hidden
// ones are for the studio, and may change in any release.
#[doc(hidden)]
pub mod routes;

#[doc(hidden)]
pub mod world;

#[doc(hidden)]
pub mod stats;

#[doc(hidden)]
pub mod eval;

#[doc(hidden)]
pub mod memory;

#[doc(hidden)]
pub mod social;

#[doc(hidden)]
pub mod senses;

mod wayfinding;

mod crowding;

#[doc(hidden)]
pub mod effects;

#[doc(hidden)]
pub mod tactics;

#[doc(hidden)]
pub mod search;

mod actions;

#[doc(hidden)]
pub mod goals;

#[doc(hidden)]
pub mod sim;

#[doc(hidden)]
pub mod save;

#[doc(hidden)]
pub mod recording;

#[doc(hidden)]
pub mod explain;

#[warn(missing_docs)]
mod api;

#[doc(hidden)]
pub use api::Recording;
pub use api::{Appearance, Body, Detail, FailureCode, GoalCall, Request, RestoreError, World};
pub use explain::Readout;
pub use glassmind_lang::base::{Diagnostic, DiagnosticCode, EntityId, Point, Project, Severity};
pub use glassmind_lang::base::{NotText, decode};
pub use glassmind_lang::map::Terrain;
pub use glassmind_lang::{CompileError, Program};
pub use sim::{Input, InputError, Order, Value};
pub use world::{Ending, Event, RequestId, Topic};
