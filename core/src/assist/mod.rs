//! What a code editor offers, worked out from the parser's tree and the compiler's tables.
//! Offsets count bytes. Any offset into any text is safe to ask about.

mod complete;
mod format;
mod highlight;
mod hover;
mod keywords;
mod names;
mod rename;
mod roles;
mod scopes;
mod symbols;

pub use complete::{Completion, complete};
pub use format::format;
pub use highlight::highlight;
pub use hover::{Help, definition, hover};
pub use rename::{renamable, rename};
pub use roles::{Role, role};
