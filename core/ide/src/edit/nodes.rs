//! Small questions about nodes, which many of the editors ask.

use std::ops::Range;

use glassmind_lang::base::words::fold;
use glassmind_lang::syntax::{Node, NodeExt, Syntax};

/// Where a node is in its text.
pub fn bytes(node: &Node) -> Range<usize> {
    node.text_range().into()
}

/// The name that a declaration, state or parameter gives, or that a line calls.
pub fn name_of(node: &Node) -> String {
    node.child(Syntax::Name).map(|name| name.to_string()).unwrap_or_default()
}

/// The node itself or the closest one around it that is of one of these kinds.
pub fn enclosing(node: &Node, kinds: &[Syntax]) -> Option<Node> {
    node.ancestors().find(|outer| kinds.contains(&outer.kind()))
}

/// The keyword or symbol just before a node, in lower case, if it is its parent's.
pub fn word_before(node: &Node) -> String {
    let mut earlier = node.siblings_with_tokens(rowan::Direction::Prev).skip(1);
    let found = earlier.find(|part| !part.kind().is_trivia()).and_then(|part| part.into_token());
    found.map(|token| token.text().to_ascii_lowercase()).unwrap_or_default()
}

pub fn is_named(node: &Node, name: &str) -> bool {
    node.kind() != Syntax::Crowd
        && node.child(Syntax::Name).is_some_and(|it| it.key() == fold(name))
}

/// The operator of a `Binary`, with `not in` as `in`.
pub fn operator(binary: &Node) -> String {
    if binary.has("in") { "in".into() } else { binary.operator() }
}

pub fn is_logical(node: &Node) -> bool {
    matches!(node.kind(), Syntax::Binary | Syntax::Unary)
        && matches!(&*operator(node), "and" | "or" | "not")
}

/// A number, with or without a minus sign.
pub fn is_literal(node: &Node) -> bool {
    node.kind() == Syntax::Number
        || (node.kind() == Syntax::Unary && node.has("-") && node.child(Syntax::Number).is_some())
}

/// A transition, or the `when` line or the handler that is there only for its sake.
pub fn leaving_line(transition: &Node) -> Node {
    let alone_in = transition.parent().filter(|block| block.children().count() == 1);
    let handler = alone_in.and_then(|block| block.parent());
    let handler = handler.filter(|it| matches!(it.kind(), Syntax::On | Syntax::Every));
    handler.or_else(|| enclosing(transition, &[Syntax::When])).unwrap_or(transition.clone())
}
