//! The roles of the nodes that the table of lines says little or nothing of.

use super::scope::{Context, Scope};
use crate::program::{Operator, Type};
use crate::syntax::lines::{Part, Reading};
use crate::syntax::{ExprNode, Node, NodeExt, Role, Sort, Syntax};

/// The role of an expression's first child, and the type of the others.
pub fn roles_of_operands(expr: &ExprNode) -> (Role, Type) {
    use Type::*;
    match expr {
        ExprNode::Call(_) => (Role::CALLED, Any),
        ExprNode::Not(_) | ExprNode::Choice(_) => (Role::Value(Condition), Any),
        ExprNode::Binary(Operator::And | Operator::Or, ..) => (Role::Value(Condition), Condition),
        ExprNode::Binary(Operator::Point | Operator::Range | Operator::Remainder, ..) => {
            (Role::Value(Number), Number)
        }
        ExprNode::Binary(Operator::Index, ..) => (Role::Value(List), Number),
        ExprNode::Binary(Operator::Is, ..) => (Role::Value(Any), Class),
        _ => (Role::Value(Any), Any),
    }
}

/// The role and scope of a part of a line, from what its row says.
pub fn refined(node: &Node, role: Role, part: Option<&Part>, head: Scope) -> (Role, Scope) {
    let scope = match part.map(|part| part.reading) {
        Some(Reading::Plain) if head.context != Context::Effect => Scope::top_of(head.file),
        Some(Reading::Steady(word)) => Scope { steady: Some(word), ..head },
        _ if role == Role::Transition => {
            Scope { context: Context::Handler { may_leave: true }, ..head }
        }
        _ => head,
    };
    match role {
        Role::Label if node.kind() != Syntax::Name => {
            (Role::Value(Type::Usually(&Type::Text)), scope)
        }
        _ => (role, scope),
    }
}

/// The role of what no row describes: the insides of an effect.
pub fn role_in_effect(outer: &Node, node: &Node) -> Role {
    let follows = |word| outer.after(word).as_ref() == Some(node);
    match (outer.kind(), node.kind()) {
        (_, Syntax::Args | Syntax::Outputs) => Role::Structure,
        (_, Syntax::Timing) => Role::Timing,
        (_, Syntax::Output) => Role::Output,
        (_, Syntax::Who) => Role::Who,
        (Syntax::Binary | Syntax::Unary | Syntax::Group, _) => Role::Predicate,
        (_, Syntax::Number | Syntax::Unary) => Role::Value(Type::Usually(&Type::Number)),
        (Syntax::Timing, _) if follows("on") => Role::EVENT,
        (Syntax::Who, _) if !follows("is") => Role::KIND,
        (Syntax::Timing | Syntax::Who, _) => Role::STATUS,
        (Syntax::Atom, _) if outer.has("in") => Role::ROOM,
        (Syntax::Atom, _) if outer.has("carries") => Role::KIND,
        (Syntax::Atom, _) if outer.has("is") => Role::OneOf(&[Sort::Status, Sort::Kind]),
        (Syntax::Atom, _) => Role::STAT,
        _ => Role::Structure,
    }
}
