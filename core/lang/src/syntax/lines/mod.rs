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
pub use row::{BODIES, Line, LineRow, Needs, Part, Reading};
pub use statements::STATEMENTS;

impl Line {
    pub fn manual(&self) -> &'static LineRow {
        let tables = [
            (BODY_LINES, bodies::ROWS),
            (DECLARATIONS, declarations::ROWS),
            (OUTPUTS, outputs::ROWS),
            (QUERIES, queries::ROWS),
            (STATEMENTS, statements::ROWS),
        ];
        let mut all = tables.into_iter().flat_map(|(lines, rows)| lines.iter().zip(rows));
        all.find(|it| std::ptr::eq(it.0, self)).expect("every line is in a table").1
    }
}
