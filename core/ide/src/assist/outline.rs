//! A file's table of contents.

use std::ops::Range;

use glassmind_lang::base::{FileId, Files};
use glassmind_lang::check::{Checked, check};
use glassmind_lang::syntax::{Node, Role, Sort, Syntax, lines_of};

#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub name: String,
    /// Such as `goal`, `state`, `event` or `test`.
    pub sort: &'static str,
    /// The bytes of its name, and of all of it.
    pub named: Range<usize>,
    pub whole: Range<usize>,
    pub within: Vec<Heading>,
}

/// Declarations and tests, with the states, variables and handlers in them.
pub fn outline(text: &str) -> Vec<Heading> {
    let checked = check(&Files::of(&text.into(), ""));
    let lines = checked.trees.roots[FileId::SCENARIO].children();
    lines.flat_map(|line| headings(&checked, &line)).collect()
}

fn headings(checked: &Checked, line: &Node) -> Vec<Heading> {
    if line.kind() == Syntax::Broken {
        return line.children().flat_map(|line| headings(checked, &line)).collect();
    }
    let heading = |name: Node| {
        let (word, sort) = match (line.kind(), checked.role(&name)) {
            (_, Role::Declares(sort)) if sort != Sort::Local => ("", sort.name()),
            _ if name.prev_sibling().is_some() || name.kind() == Syntax::Block => return None,
            (Syntax::Test, _) => ("", "test"),
            (Syntax::On, _) => ("on ", Sort::Event.name()),
            (Syntax::Extend, _) => ("extend ", Sort::Kind.name()),
            _ => return None,
        };
        Some(Heading {
            name: format!("{word}{name}"),
            sort,
            named: name.text_range().into(),
            whole: line.text_range().into(),
            within: lines_of(line).flat_map(|line| headings(checked, &line)).collect(),
        })
    };
    line.children().filter(|name| !name.text_range().is_empty()).filter_map(heading).collect()
}
