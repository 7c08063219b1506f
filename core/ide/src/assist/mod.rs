//! What a code editor offers, read from the checker's result and the language's tables.
//! Offsets count bytes. Any offset into any text is safe to ask about.

mod complete;
mod format;
mod help;
mod highlight;
mod hover;
mod includes;
mod mentions;
mod outline;
mod position;
mod rename;

pub use complete::{Completion, complete};
pub use format::format;
pub use help::Help;
pub use highlight::highlight;
pub use hover::{definition, hover};
pub use includes::{Ties, typed_path};
pub use mentions::references;
pub use outline::{Heading, outline};
pub use position::{Position, seen_from, with_library};
pub use rename::{renamable, rename};
