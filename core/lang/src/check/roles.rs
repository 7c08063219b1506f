//! The roles of the nodes that the table of lines says little or nothing of.

use super::checked::Checked;
use super::scope::{Context, Scope};
use crate::base::is_colour;
use crate::program::{Operator, Type};
use crate::syntax::lines::{Part, Reading};
use crate::syntax::{ExprNode, Node, NodeExt, Role, Sort, Syntax, is_what_is_drawn};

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

impl Checked {
    /// A name that is all that a `show` or `colour` line gives is first a colour, then a field, and
    /// only then a value.
    pub(super) fn role_in_look(&self, name: &Node, scope: &Scope) -> Option<Role> {
        if name.kind() != Syntax::Name || !is_what_is_drawn(name) {
            return None;
        }
        let (key, is_show) = (name.key(), name.parent()?.kind() == Syntax::Show);
        if !is_show && is_colour(&key) {
            return Some(Role::Label);
        }
        let value = self.find(&key, Role::Value(Type::Any), scope);
        let is_value = value.is_some_and(|id| is_show || self[id].sort.is_variable());
        (!is_value || self.find(&key, Role::Member, scope).is_some()).then_some(Role::Member)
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
