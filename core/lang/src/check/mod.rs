//! The checker: what each name means, what is in view and allowed at each place, and what type each
//! value has. The compiler and every editor read its result, so the rules of scope are here alone.
//!
//! It takes any text, however half-typed, and refuses nothing. Types only guide the editors.

mod checked;
mod expected;
mod inference;
mod lookup;
mod roles;
mod scope;
mod symbol;
mod walk;

pub use checked::Checked;
pub use inference::Parameter;
pub use scope::{Context, Scope};
pub use symbol::{Home, Symbol, SymbolId};
pub use walk::check;
