//! The one table of the language's lines. From a line's row come its parsing, the roles and types
//! of its parts, where it may stand, its completion and help, its menus and its reference entry.

mod bodies;
mod declarations;
mod outputs;
mod queries;
mod row;
mod statements;

pub use bodies::BODY_LINES;
pub use declarations::DECLARATIONS;
pub use outputs::OUTPUTS;
pub use queries::QUERIES;
pub use row::{BODIES, Line, Needs, Part, Reading};
pub use statements::STATEMENTS;
