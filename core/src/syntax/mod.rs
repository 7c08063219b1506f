//! From text to a lossless tree. Parsing never fails: mistakes become diagnostics, and every
//! byte of the text is in the tree.

mod grammar;
mod kind;
mod lexer;
mod node;
mod parser;

pub use kind::Syntax;
pub use lexer::{is_quote, quoted, unescape};
pub use node::{Node, NodeExt, Token};

use crate::base::Diagnostic;

pub struct Parsed {
    /// A declaration with a mistake in it is wrapped in a [`Syntax::Broken`] node.
    pub root: Node,
    pub errors: Vec<Diagnostic>,
}

pub fn parse(text: &str) -> Parsed {
    let mut parser = parser::Parser::new(text);
    grammar::file(&mut parser);
    parser.finish()
}

/// The keywords that the grammar would take in place of the word that starts at an offset.
pub fn keywords_at(text: &str, offset: usize) -> Vec<String> {
    let mut parser = parser::Parser::new(text);
    parser.survey = Some((offset, Default::default()));
    grammar::file(&mut parser);
    let mut words = parser.survey.map(|survey| survey.1.into_inner()).unwrap_or_default();
    words.retain(|word| word.starts_with(char::is_alphabetic));
    words
}
