//! From text to a lossless tree. Parsing never fails: mistakes become diagnostics, and every
//! byte of the text is in the tree.

mod grammar;
mod kind;
mod lexer;
mod node;
mod parser;

pub use kind::Syntax;
pub use lexer::unescape;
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
