//! What a row of the table holds, and the words in which rows are written.

use crate::program::Type;
use crate::syntax::{Role, Sort, Syntax};

/// The declarations whose braces hold a whole body.
pub const BODIES: &[Syntax] = &[Syntax::Kind, Syntax::Entity, Syntax::Crowd];

/// What the parser and the checker need of a row.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub kind: Syntax,
    /// The word that it starts with. Empty for one that starts with a name of the user's.
    pub word: &'static str,
    /// In the order of the text, without any parameters, arguments or block.
    pub parts: &'static [Part],
    pub needs: Needs,
}

/// A line with its help, which only a program that calls [`Line::manual`] has to carry.
#[derive(Debug)]
pub struct LineRow {
    line: Line,
    /// How it is written.
    pub usage: &'static str,
    pub doc: &'static str,
    /// What menus offer. `$Entity`, `$Kind` and the like stand for an example of that, and
    /// `$EachTask`, `$EachEvent`, `$EachState` and `$EachStat` make one offer of each.
    pub examples: &'static [&'static str],
}

pub const fn lines_of<const COUNT: usize>(rows: &[LineRow]) -> [Line; COUNT] {
    let (mut lines, mut index) = ([rows[0].line; COUNT], 0);
    while index < COUNT {
        lines[index] = rows[index].line;
        index += 1;
    }
    lines
}

/// Where a line may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// A `self`.
    Me,
    /// A goal that can wait for it.
    Time,
    /// A goal that can still change state.
    Leaving,
    Loop,
    Test,
    /// To be directly between the braces of one of these.
    Holder(&'static [Syntax]),
    /// A body. Menus offer it only for a creature's.
    Creature,
    /// A body. Menus offer it only for a thing's.
    Thing,
}

#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// The keyword or symbol before it, if it has one of its own.
    pub word: &'static str,
    /// None for a keyword that stands alone.
    pub role: Option<Role>,
    pub is_optional: bool,
    /// Whether more may follow it after commas.
    pub is_many: bool,
    pub reading: Reading,
    /// For an optional one that menus offer: how they write it, and what it does.
    pub offer: Option<(&'static str, &'static str)>,
}

/// When a value is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    InTurn,
    /// Before the run.
    Plain,
    /// So often that it may not draw a random number. Messages call it by this word.
    Steady(&'static str),
}

pub const fn line(kind: Syntax, usage: &'static str, doc: &'static str) -> LineRow {
    let mut end = 0;
    while end < usage.len() && usage.as_bytes()[end].is_ascii_lowercase() {
        end += 1;
    }
    let word = usage.split_at(end).0;
    LineRow {
        line: Line { kind, word, parts: &[], needs: Needs::Nothing },
        usage,
        doc,
        examples: &[],
    }
}

impl Line {
    /// Whether the parser knows it by its first word.
    pub fn starts_with_keyword(&self) -> bool {
        !self.word.is_empty() && self.kind != Syntax::Setting
    }
}

impl LineRow {
    pub const fn parts(self, parts: &'static [Part]) -> Self {
        Self { line: Line { parts, ..self.line }, ..self }
    }

    pub const fn needs(self, needs: Needs) -> Self {
        Self { line: Line { needs, ..self.line }, ..self }
    }

    pub const fn examples(self, examples: &'static [&'static str]) -> Self {
        Self { examples, ..self }
    }
}

pub const fn part(role: Role) -> Part {
    Part { role: Some(role), is_optional: false, ..flag("") }
}

pub const fn value(takes: Type) -> Part {
    part(Role::Value(takes))
}

/// A value that must be known before the run.
pub const fn plain(usual: &'static Type) -> Part {
    Part { reading: Reading::Plain, ..value(Type::Usually(usual)) }
}

pub const fn declares(sort: Sort) -> Part {
    part(Role::Declares(sort))
}

pub const fn names(sorts: &'static [Sort]) -> Part {
    part(Role::OneOf(sorts)).many()
}

/// A word, or plain text in quotes.
pub const LABEL: Part = Part { reading: Reading::Plain, ..part(Role::Label) };

pub const fn flag(word: &'static str) -> Part {
    Part {
        word,
        role: None,
        is_optional: true,
        is_many: false,
        reading: Reading::InTurn,
        offer: None,
    }
}

impl Part {
    pub const fn after(self, word: &'static str) -> Self {
        Self { word, ..self }
    }

    /// It may be left off, along with its keyword.
    pub const fn clause(self, word: &'static str) -> Self {
        Self { word, is_optional: true, ..self }
    }

    pub const fn many(self) -> Self {
        Self { is_many: true, ..self }
    }

    pub const fn steady(self, word: &'static str) -> Self {
        Self { reading: Reading::Steady(word), ..self }
    }

    pub const fn offer(self, example: &'static str, doc: &'static str) -> Self {
        Self { offer: Some((example, doc)), ..self }
    }
}
