//! What would fit in a node's place, going by the types of what is around it.

use super::checked::Checked;
use crate::program::{Operator, Type};
use crate::syntax::{ExprNode, Node, Role, Syntax};

impl Checked {
    /// A node's role, with the likeliest type where the role is that of a value.
    pub fn expected(&self, node: &Node) -> Role {
        match self.role(node) {
            Role::Value(_) => Role::Value(self.expected_type(node)),
            _ if node.kind().is_transition() => Role::Transition,
            role => role,
        }
    }

    fn expected_type(&self, value: &Node) -> Type {
        let Some(outer) = value.parent() else { return Type::Any };
        let (required, before) = (self.required(value), value.prev_sibling());
        match (outer.kind(), ExprNode::cast(&outer)) {
            (Syntax::Binary, Some(ExprNode::Binary(operator, ..))) => {
                self.expected_operand(operator, value, before.as_ref())
            }
            _ if required != Type::Any => required,
            (Syntax::Group | Syntax::Choice, _) => self.expected_type(&outer),
            (Syntax::Args | Syntax::Text, _) => Type::Any,
            (Syntax::Unary, _) => Type::Number,
            (Syntax::Assign | Syntax::Setting, _) => self.widely(&before.unwrap_or(value.clone())),
            _ => self.widely(value),
        }
    }

    /// `left` is none for the left side itself.
    fn expected_operand(&self, operator: Operator, value: &Node, left: Option<&Node>) -> Type {
        match (operator, left) {
            (Operator::And | Operator::Or, _) => Type::Condition,
            (Operator::Is | Operator::In, None) => Type::Entity,
            (Operator::Is, _) => Type::Class,
            (Operator::In, _) => Type::Container,
            (Operator::Equal | Operator::Unequal, _) => self.widely(left.unwrap_or(value)),
            _ => match self.type_of(left.unwrap_or(value)) {
                Type::Point => Type::Place,
                same @ (Type::Duration | Type::List | Type::Text) => same,
                _ => Type::Number,
            },
        }
    }
}
