//! Visual editing. A [`Sheet`] shows a scenario's text as rows, diagrams and handles, and turns
//! each choice that is made on those into an [`Edit`] of the text.

mod blueprint;
mod chart;
mod clauses;
mod declarations;
mod dial;
mod form;
mod history;
mod lines;
mod menu;
mod parts;
mod phrase;
mod scope;
mod splice;
mod states;
mod steps;
mod terrain;
mod values;
mod want;

use std::ops::Range;

pub use blueprint::{Blueprint, Grip, Handle, Start};
pub use chart::{Arrow, Chart, StateBox};
pub use declarations::{Declaration, Section};
pub use dial::Dial;
pub use form::{Form, Gauge};
pub use history::{History, Stroke};
pub use menu::{Act, Menu, Offer, Topic};
pub use phrase::{Piece, Row, Slot, Tone};
pub use splice::Edit;

use crate::api::Program;
use crate::program::{self, LIBRARY};
use crate::syntax::{self, Node, NodeExt, Syntax};

/// A scenario that compiles, open for editing. The nodes that it hands out are good for it alone.
pub struct Sheet {
    program: Program,
    root: Node,
    library: Node,
}

thread_local! {
    static LIBRARY_TREE: Node = syntax::parse(LIBRARY).root;
}

impl Sheet {
    pub fn new(program: Program) -> Self {
        let root = syntax::parse(program.text()).root;
        Self { program, root, library: LIBRARY_TREE.with(Node::clone) }
    }

    pub fn text(&self) -> &str {
        self.program.text()
    }

    pub fn grid(&self) -> &crate::map::Grid {
        &self.code().grid
    }

    fn code(&self) -> &program::Program {
        &self.program.0
    }
}

/// Where a node is in its text.
pub fn bytes(node: &Node) -> Range<usize> {
    node.text_range().into()
}

/// The name that a declaration, state or parameter gives, or that a line calls.
fn name_of(node: &Node) -> String {
    node.child(Syntax::Name).map(|name| name.to_string()).unwrap_or_default()
}

/// What is in a block, or in the block of a declaration or statement.
fn lines_of(node: &Node) -> Vec<Node> {
    block_of(node).iter().flat_map(Node::children).collect()
}

fn block_of(node: &Node) -> Option<Node> {
    if node.kind() == Syntax::Block { Some(node.clone()) } else { node.child(Syntax::Block) }
}

/// The node itself or the closest one around it that is of one of these kinds.
fn enclosing(node: &Node, kinds: &[Syntax]) -> Option<Node> {
    node.ancestors().find(|outer| kinds.contains(&outer.kind()))
}

/// The keyword or symbol just before a node, in lower case, if it is its parent's.
fn word_before(node: &Node) -> String {
    let mut earlier = node.siblings_with_tokens(rowan::Direction::Prev).skip(1);
    let found = earlier.find(|part| !part.kind().is_trivia()).and_then(|part| part.into_token());
    found.map(|token| token.text().to_ascii_lowercase()).unwrap_or_default()
}

/// The comment lines straight above a node, as one paragraph.
fn comment_above(node: &Node) -> String {
    let (mut comments, mut breaks) = (Vec::new(), 0);
    for part in node.siblings_with_tokens(rowan::Direction::Prev).skip(1) {
        let text = part.as_token().map(|token| token.text());
        match (part.kind(), text) {
            (Syntax::Space, Some(space)) => breaks += usize::from(space == "\n"),
            (Syntax::Comment, Some(comment)) if breaks < 2 => {
                comments.push(comment.trim_start_matches('/').trim().to_owned());
                breaks = 0;
            }
            (Syntax::Comment, _) => break,
            _ => {
                // With no line end since, the last comment found is this line's own.
                comments.pop_if(|_| breaks == 0);
                break;
            }
        }
    }
    comments.reverse();
    comments.join(" ")
}
