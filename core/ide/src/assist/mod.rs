//! What a code editor offers, read from the checker's result and the language's tables.
//! Offsets count bytes. Any offset into any text is safe to ask about.

mod complete;
mod format;
mod help;
mod highlight;
mod hover;
mod position;
mod rename;

pub use complete::{Completion, complete};
pub use format::format;
pub use help::Help;
pub use highlight::highlight;
pub use hover::{definition, hover};
pub use position::{Position, seen_from, with_library};
pub use rename::{renamable, rename};
