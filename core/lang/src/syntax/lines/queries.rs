//! The expressions that go through a list. They are values, and have rows as lines do.

use super::row::{Line, LineRow, Part, declares, line, lines_of, value};
use crate::program::Type::*;
use crate::syntax::{Sort, Syntax};

const NAME: Part = declares(Sort::Local);
const ITEMS: Part = value(Usually(&List)).after("in");
const FILTER: Part =
    value(Condition).clause("if").offer("if $Condition", "Only the items for which this holds.");

pub static QUERIES: &[Line] = &lines_of::<{ ROWS.len() }>(ROWS);

#[rustfmt::skip]
pub const ROWS: &[LineRow] = &[
    line(Syntax::Best, "best NAME in LIST [if C] by SCORE", "The item with the highest score, the first on a tie, or `none`.")
        .parts(&[NAME.after("best"), ITEMS, FILTER, value(Number).after("by")]),
    line(Syntax::Comprehension, "[VALUE for NAME in LIST [if C]]", "A list made from another, or from a range.")
        .parts(&[value(Any), NAME.after("for"), ITEMS, FILTER]),
];
