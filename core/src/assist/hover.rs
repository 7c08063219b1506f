//! What a word means, and where it was declared.

use std::ops::Range;

use super::keywords::{Entry, line_help, output_help};
use super::names::Names;
use super::symbols::{Home, Sort, Symbol};
use crate::base::Span;
use crate::base::words::{number, shorten};
use crate::program::Stat;
use crate::syntax::{Node, NodeExt, Syntax, Token};

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Help {
    /// How it is written or was declared.
    pub usage: String,
    /// Sentences, with code between backticks. A declaration's are the comment above it.
    pub doc: String,
}

/// The word at an offset, and its help.
pub fn hover(text: &str, offset: usize) -> Option<(Range<usize>, Help)> {
    let names = Names::new(text);
    let word = names.word_at(offset)?;
    let help = match word.kind() {
        Syntax::Keyword => keyword_help(&word)?.into(),
        _ => Help::of(&names.resolve(&names.name_at(offset)?)?),
    };
    Some((word.text_range().into(), help))
}

/// The name in the declaration of the name at an offset. A built-in has none.
pub fn definition(text: &str, offset: usize) -> Option<Span> {
    let names = Names::new(text);
    match names.resolve(&names.name_at(offset)?)?.home {
        Home::Declared(origin, name) => Some(Span::new(origin, name.text_range().into())),
        _ => None,
    }
}

/// A word in the middle of a line, such as `priority`, is explained with that line.
fn keyword_help(word: &Token) -> Option<Entry> {
    let line = word.parent()?;
    match line.kind() {
        Syntax::Binary | Syntax::Unary => None,
        Syntax::Output => output_help(&line.operator()),
        Syntax::Timing | Syntax::Atom | Syntax::Who | Syntax::Outputs => line_help("effect"),
        _ => line_help(&line.operator()),
    }
}

impl From<Entry> for Help {
    fn from((usage, doc): Entry) -> Self {
        Self { usage: usage.into(), doc: doc.into() }
    }
}

impl Help {
    pub(super) fn of(symbol: &Symbol) -> Self {
        let name = &symbol.name;
        let (usage, doc) = match (&symbol.home, symbol.sort) {
            (Home::Declared(_, name), _) => return Self::of_declaration(name),
            (Home::Call(signature), _) => (signature.to_string(), signature.doc),
            (&Home::Word { params, doc }, Sort::Event) => {
                (format!("on {name}({})", params.join(", ")), doc)
            }
            (&Home::Word { doc, .. }, sort) => {
                match Stat::named(name).filter(|_| sort == Sort::Field) {
                    Some(stat) => (format!("{name} ({} unless set)", number(stat.default())), doc),
                    None => (name.clone(), doc),
                }
            }
        };
        Self { usage, doc: doc.into() }
    }

    fn of_declaration(name: &Node) -> Self {
        let is_line = |node: &Node| !matches!(node.kind(), Syntax::Param | Syntax::Params);
        let Some(line) = name.ancestors().skip(1).find(is_line) else { return Self::default() };
        Self { usage: head(&line), doc: comment_above(&line) }
    }
}

/// A declaration up to its braces, on one line.
fn head(line: &Node) -> String {
    let end =
        line.child(Syntax::Block).map_or(line.text_range().end(), |it| it.text_range().start());
    let tokens = line.descendants_with_tokens().filter_map(|part| part.into_token());
    let mut head = String::new();
    for token in tokens.take_while(|token| token.text_range().start() < end).take(200) {
        if !token.kind().is_trivia() {
            head += token.text();
        } else if !head.ends_with(' ') {
            head.push(' ');
        }
    }
    shorten(head.trim_end(), 120)
}

/// The comments that stand on lines of their own directly above a declaration.
fn comment_above(line: &Node) -> String {
    let (mut lines, mut pending, mut breaks) = (Vec::new(), None::<Token>, 0);
    let mut token = line.first_token().and_then(|first| first.prev_token());
    while let Some(trivia) = token.take_if(|token| token.kind().is_trivia() && breaks < 2) {
        token = trivia.prev_token();
        if trivia.kind() == Syntax::Comment {
            (pending, breaks) = (Some(trivia), 0);
        } else if trivia.text() == "\n" {
            lines.extend(pending.take());
            breaks += 1;
        }
    }
    lines.extend(pending.filter(|_| token.is_none()));
    let words = lines.iter().rev().map(|comment| comment.text().trim_start_matches('/').trim());
    shorten(&words.collect::<Vec<_>>().join(" "), 600)
}
