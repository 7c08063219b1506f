//! What a word means, and where it was declared.

use std::ops::Range;

use super::help::Help;
use super::position::Position;
use glassmind_lang::base::{FileId, Files, Span};
use glassmind_lang::check::check;
use glassmind_lang::syntax::lines::{DECLARATIONS, Line, STATEMENTS};
use glassmind_lang::syntax::{IncludeNode, LineNode, Node, NodeExt, Syntax};

/// The word at a position, and its help.
pub fn hover(files: &Files, at: Position) -> Option<(Range<usize>, Help)> {
    let checked = check(files);
    let word = at.word(&checked)?;
    let owner = word.parent()?;
    let help = match (word.kind(), checked.meaning(&owner)) {
        (Syntax::Keyword, _) => Help::of_line(row_for(&owner)?),
        (_, Some(symbol)) => Help::of_symbol(&checked, symbol),
        // Such as `lasts`, which the grammar takes for a name.
        (_, None) => {
            let row = LineNode::cast(&owner.parent()?)?.row;
            Help::of_line(Some(row).filter(|row| row.word == owner.key())?)
        }
    };
    Some((word.text_range().into(), help))
}

/// The name in the declaration of the name at a position. A built-in has none. For an `include`,
/// the start of its file.
pub fn definition(files: &Files, at: Position) -> Option<Span> {
    let checked = check(files);
    let is_here = |line: &Node| Range::<usize>::from(line.text_range()).contains(&at.offset);
    let line = checked.trees.roots[at.file].children().find(is_here);
    if let Some(include) = line.as_ref().and_then(IncludeNode::cast) {
        let path = include.path(files.path(at.file)).ok()?;
        return Some(Span::new(FileId::of(files.project(), &path)?, 0..0));
    }
    let declared = checked.symbol(&at.name(&checked)?)?.declared()?;
    Some(checked.scope(declared).span(declared))
}

/// A word in the middle of a line, such as `priority`, is explained with that line.
fn row_for(node: &Node) -> Option<&'static Line> {
    let (rows, word) = match node.kind() {
        Syntax::Timing | Syntax::Atom | Syntax::Who | Syntax::Outputs => (DECLARATIONS, "effect"),
        Syntax::Choice => (STATEMENTS, "if"),
        _ if node.has("external") => (DECLARATIONS, "external"),
        _ => return Some(LineNode::cast(node)?.row),
    };
    rows.iter().find(|row| row.word == word)
}
