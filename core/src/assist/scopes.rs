//! The variables and states that are in view at a place in the tree.

use super::symbols::{Sort, Symbol};
use crate::base::Origin;
use crate::syntax::{Node, NodeExt, Syntax};

/// The innermost first, so that one hides those after it.
pub fn locals(at: &Node) -> Vec<Symbol> {
    let mut found = Vec::new();
    for (inner, outer) in at.ancestors().zip(at.ancestors().skip(1)) {
        if judges_another(&outer) {
            found.push(Symbol::word(Sort::Local, "other", "Whoever this line is asked about."));
        }
        for name in makers(&outer, &inner).iter().rev().filter_map(|it| it.child(Syntax::Name)) {
            found.push(Symbol::declared(Sort::Local, Origin::Scenario, name));
        }
    }
    found
}

fn judges_another(line: &Node) -> bool {
    matches!(line.kind(), Syntax::Impression | Syntax::Lore)
        || (line.kind() == Syntax::Blocks && line.has("walking"))
}

/// The `let`s, parameters or `for` that `outer` puts in view of its child.
fn makers(outer: &Node, inner: &Node) -> Vec<Node> {
    let is_before = |node: &Node| node.text_range().end() <= inner.text_range().start();
    match (outer.kind(), inner.kind()) {
        // These do not run in sequence, so they also see the variables below them.
        (Syntax::Block, Syntax::When | Syntax::Boost | Syntax::On | Syntax::Every) => {
            outer.children_of(Syntax::Let).collect()
        }
        (Syntax::Block, _) => outer.children_of(Syntax::Let).take_while(is_before).collect(),
        (Syntax::For, Syntax::Block) => vec![outer.clone()],
        // A command's `when` is asked before it has arguments.
        (Syntax::Command, part) if part != Syntax::Block => Vec::new(),
        (Syntax::Goal | Syntax::State | Syntax::On | Syntax::Define | Syntax::Command, _) => {
            outer.child(Syntax::Params).filter(is_before).iter().flat_map(Node::children).collect()
        }
        _ => Vec::new(),
    }
}

/// The states of the goal that `within` is a part of.
pub fn states(within: &Node, origin: Origin) -> Vec<Symbol> {
    let goal = within.ancestors().find(|outer| outer.kind() == Syntax::Goal);
    let Some(block) = goal.and_then(|goal| goal.child(Syntax::Block)) else { return Vec::new() };
    let names = block.children_of(Syntax::State).filter_map(|state| state.child(Syntax::Name));
    names.map(|name| Symbol::declared(Sort::State, origin, name)).collect()
}
