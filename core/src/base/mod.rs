//! What every other folder builds on: geometry, time, dice, ids, limits and diagnostics.

mod diagnostic;
mod dice;
mod encoding;
pub mod geometry;
mod hash;
mod ids;
pub mod limits;
mod noted;
mod sorting;
mod span;
mod splice;
pub mod time;
mod variants;
pub mod words;

pub use diagnostic::{Diagnostic, Severity};
pub use dice::Dice;
pub use encoding::decode;
pub use geometry::Point;
pub use hash::fingerprint;
pub(crate) use ids::id;
pub use ids::{EntityId, Id, Table};
pub use noted::Noted;
pub use sorting::Sorting;
pub use span::{Location, Origin, Source, Span};
pub use splice::Splice;
pub use time::Ticks;
pub(crate) use variants::variants_from;

/// Text that is cheap to copy.
pub type Text = std::sync::Arc<str>;
