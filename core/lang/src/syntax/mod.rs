//! From text to a lossless tree. Parsing never fails: mistakes become diagnostics, and every
//! byte of the text is in the tree.

mod grammar;
mod includes;
mod kind;
mod lexer;
pub mod lines;
mod maps;
mod node;
mod parser;
mod role;
mod trees;
mod view;

pub use includes::IncludeNode;
pub use kind::Syntax;
pub use lexer::{is_quote, quoted, unescape};
pub use node::{Node, NodeExt, Token};
pub use parser::Parsed;
pub use role::{Role, Sort};
pub use trees::Trees;
pub use view::*;

pub fn parse(text: &str) -> Parsed {
    grammar::parse(text, &[])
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
