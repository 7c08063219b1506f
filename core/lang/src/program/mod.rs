//! A compiled scenario. It is shared by every world that runs it, and never changes.

pub mod builtins;
mod code;
mod compiled;
mod constant;
mod effect;
mod expr;
mod goal;
mod ids;
mod kind;
mod property;
mod society;
mod stat;
mod trigger;
mod types;
mod value;
mod variables;

pub use code::*;
pub use compiled::*;
pub use constant::{CONSTANTS, Constant};
pub use effect::*;
pub use expr::*;
pub use goal::*;
pub use ids::*;
pub use kind::*;
pub use property::Property;
pub use society::*;
pub use stat::{Stat, Stats};
pub use trigger::Trigger;
pub use types::Type;
pub use value::{Callee, List, ListError, Value};
pub use variables::VariablesInView;

/// The root kinds and the library goals.
pub const LIBRARY: &str = concat!(
    include_str!("library.glass"),
    include_str!("doors.glass"),
    include_str!("search.glass")
);
