//! The grammar, by recursive descent. A line is chosen by its first word from the table of lines,
//! and a plain one is parsed from its row alone.

mod bodies;
mod declarations;
mod effects;
mod expressions;
mod names;
mod rows;
mod statements;

pub use declarations::file;

use super::parser::{Parsed, Parser};

/// `commands` are the folded names of those that other files declare.
pub fn parse(text: &str, commands: &[String]) -> Parsed {
    let mut parser = Parser::new(text);
    parser.commands.extend(commands.iter().cloned());
    file(&mut parser);
    parser.finish()
}
