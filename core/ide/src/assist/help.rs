//! What is said of a symbol or a line, on hovering and beside a completion.

use crate::comments::comment_above;
use glassmind_lang::base::words::{number, shorten};
use glassmind_lang::check::{Checked, Home, SymbolId};
use glassmind_lang::program::{Property, Type};
use glassmind_lang::syntax::lines::Line;
use glassmind_lang::syntax::{Node, NodeExt, Sort, Syntax};

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Help {
    /// How it is written or was declared.
    pub usage: String,
    /// Sentences, with code between backticks. A declaration's are the comment above it.
    pub doc: String,
}

impl Help {
    pub(super) fn of_line(row: &Line) -> Self {
        Self { usage: row.manual().usage.into(), doc: row.manual().doc.into() }
    }

    pub(super) fn of_symbol(checked: &Checked, id: SymbolId) -> Self {
        let (symbol, name) = (&checked[id], &checked[id].name);
        let built_in = |usage: String, doc: &str| Self { usage, doc: doc.into() };
        let mut help = match (&symbol.home, symbol.signature()) {
            (Home::Declared(_, name), _) => Self::of_declaration(name),
            (Home::Event(..), Some(signature)) => {
                built_in(format!("on {signature}"), signature.doc())
            }
            (_, Some(signature)) => built_in(signature.to_string(), signature.doc()),
            (Home::Property(Property::Stat(stat)), _) => {
                built_in(format!("{name} ({} unless set)", number(stat.default())), stat.doc())
            }
            (Home::Property(property), _) => built_in(name.to_string(), property.doc()),
            (Home::Constant(constant), _) => built_in(name.to_string(), constant.doc),
            _ => built_in(name.to_string(), "Whoever this line is asked about."),
        };
        match (symbol.sort, checked.type_of_symbol(id)) {
            (_, Type::Any | Type::Nothing) => {}
            (Sort::Function | Sort::Procedure, gives) => {
                help.usage += &format!(" → {}", gives.name());
            }
            (Sort::Local | Sort::Variable | Sort::Field, holds) if symbol.declared().is_some() => {
                help.doc = format!("{} `{name}` holds {}.", help.doc, holds.name()).trim().into();
            }
            _ => {}
        }
        help
    }

    fn of_declaration(name: &Node) -> Self {
        let is_line = |node: &Node| !matches!(node.kind(), Syntax::Param | Syntax::Params);
        let Some(line) = name.ancestors().skip(1).find(is_line) else { return Self::default() };
        Self { usage: head(&line), doc: shorten(&comment_above(&line), 600) }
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
