//! What every other folder builds on: geometry, time, dice, ids, limits and diagnostics.

mod colours;
mod diagnostic;
mod diagnostic_code;
mod dice;
mod encoding;
mod files;
pub mod geometry;
mod hash;
mod ids;
pub mod limits;

pub mod paths;
mod person;
mod project;
mod sorted;
mod sorting;
mod span;
mod splice;
mod text;
pub mod time;
mod variants;
pub mod words;

pub use colours::is_colour;
pub use diagnostic::{Diagnostic, Severity};
pub use diagnostic_code::DiagnosticCode;
pub use dice::Dice;
pub use encoding::{NotText, decode, encode_like};
pub use files::Files;
pub use geometry::Point;
pub use hash::{checksum, fingerprint};
pub use ids::id;
pub use ids::{EntityId, Id, Table};

pub use person::Person;
pub use project::{Project, place};
pub use sorted::{SortedMap, SortedSet};
pub use sorting::Sorting;
pub use span::{FileId, Location, Source, Span};
pub use splice::{Patch, Splice};
pub use text::Text;
pub use time::Ticks;
pub use variants::variants_from;
