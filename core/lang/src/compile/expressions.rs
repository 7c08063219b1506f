//! Expressions, and the targets of assignments.

use super::compiler::{Attempt, Bound};
use super::constants::fold;
use super::writer::Writer;
use crate::base::DiagnosticCode::*;
use crate::base::{Diagnostic, EntityId, Id, time};
use crate::program::builtins::Function;
use crate::program::*;
use crate::syntax::{ExprNode, Node, NodeExt, Role, Syntax, unescape};

impl Writer<'_> {
    /// An expression, which is refused now if it is plainly not of the type that its place takes.
    pub fn expr(&mut self, node: &Node) -> Attempt<Expr> {
        let takes =
            if let Role::Value(takes) = self.c.checked.role(node) { takes } else { Type::Any };
        self.typed(node, takes)
    }

    pub fn typed(&mut self, node: &Node, takes: Type) -> Attempt<Expr> {
        let expr = Expr { kind: fold(self.kind_of(node)?), span: self.c.span(node) };
        match sample(&expr).filter(|value| !takes.admits(value)) {
            Some(value) => Err(self.mismatch(node, takes, &value)),
            None => Ok(expr),
        }
    }

    /// What follows `word`, if the line has that.
    pub fn optional(&mut self, line: &Node, word: &str) -> Attempt<Option<Expr>> {
        line.after(word).map(|part| self.expr(&part)).transpose()
    }

    pub fn exprs(&mut self, nodes: &[Node]) -> Attempt<Vec<Expr>> {
        nodes.iter().map(|node| self.expr(node)).collect()
    }

    fn kind_of(&mut self, node: &Node) -> Attempt<ExprKind> {
        let Some(expr) = ExprNode::cast(node) else {
            return Err(self.c.error(Grammar, node, "expected a value"));
        };
        Ok(match expr {
            ExprNode::Name => self.name(node)?,
            ExprNode::Number => ExprKind::Constant(time::parse(&node.to_string()).into()),
            ExprNode::Text => self.text(node)?,
            ExprNode::List => ExprKind::List(self.exprs(&Vec::from_iter(node.children()))?),
            ExprNode::Group(inner) => self.inner(node, inner)?.kind,
            ExprNode::Not(inner) => ExprKind::Not(self.inner(node, inner)?.into()),
            ExprNode::Negate(inner) => ExprKind::Negate(self.inner(node, inner)?.into()),
            ExprNode::Binary(operator, left, right) => {
                self.binary(node, operator, [left, right])?
            }
            ExprNode::Choice(parts) => self.choice(node, parts)?,
            ExprNode::Field(of, name) => {
                self.field(&self.c.present(node, of)?, &self.c.present(node, name)?)?
            }
            ExprNode::Call(call) => self.function_call(&call)?,
            ExprNode::Query(_) => self.query(node)?,
        })
    }

    fn inner(&mut self, node: &Node, part: Option<Node>) -> Attempt<Expr> {
        self.expr(&self.c.present(node, part)?)
    }

    fn mismatch(&self, node: &Node, takes: Type, found: &Value) -> Diagnostic {
        let message = match (node.kind(), takes.name(), found.type_name()) {
            (Syntax::Name, takes, found) => format!("expected {takes}, but `{node}` is {found}"),
            (_, takes, found) => format!("expected {takes}, found {found}"),
        };
        self.c.error(WrongType, node, message).or_hint(match (takes, found) {
            (Type::Condition, _) => {
                Some("compare it with something, as in `x != none` or `n > 0`".into())
            }
            (Type::Entity | Type::Place, Value::Kind(_)) => {
                Some(format!("`nearest({node})` is the closest one in sight"))
            }
            _ => None,
        })
    }

    fn name(&self, node: &Node) -> Attempt<ExprKind> {
        let scope = self.c.checked.scope(node);
        match self.c.meaning(node) {
            Some(Bound::Value(ExprKind::Me)) if !scope.has_self() => {
                Err(scope.no_self(node, "name an entity"))
            }
            Some(Bound::Value(value)) => Ok(value),
            Some(Bound::Local(slot, _)) => Ok(ExprKind::Local(slot)),
            Some(Bound::Item(outer)) => Ok(ExprKind::Item(self.queries - outer - 1)),
            Some(Bound::Goal(callee)) => Ok(ExprKind::Constant(callee.into())),
            _ => Err(self.unknown_name(node, scope.has_self())),
        }
    }

    fn unknown_name(&self, node: &Node, has_self: bool) -> Diagnostic {
        let error = self.c.unknown(node, "name");
        if error.code() == Consequence {
            error
        } else if self.c.is_callable(node) {
            let error = self.c.error(WrongSort, node, format!("`{node}` must be called"));
            error.with_hint(format!("write `{node}(…)`"))
        } else if has_self && self.c.checked.meaning_as(node, Role::Member).is_some() {
            let error = self.c.error(UnknownName, node, format!("unknown name `{node}`"));
            error.with_hint(format!("did you mean `self.{node}`?"))
        } else {
            error
        }
    }

    fn text(&mut self, node: &Node) -> Attempt<ExprKind> {
        let (span, mut pieces) = (self.c.span(node), Vec::new());
        for part in node.children_with_tokens() {
            match part {
                rowan::NodeOrToken::Node(insert) => pieces.push(self.expr(&insert)?),
                rowan::NodeOrToken::Token(token) if token.kind() == Syntax::Characters => {
                    let kind = ExprKind::Constant(unescape(token.text()).as_str().into());
                    pieces.push(Expr { kind, span });
                }
                rowan::NodeOrToken::Token(_) => {}
            }
        }
        Ok(match (node.first_child(), pieces.len()) {
            (None, 0) => ExprKind::Constant("".into()),
            (None, 1) => pieces.remove(0).kind,
            _ => ExprKind::Text(pieces),
        })
    }

    fn binary(
        &mut self,
        node: &Node,
        operator: Operator,
        [left, right]: [Option<Node>; 2],
    ) -> Attempt<ExprKind> {
        let hint = "`is` tests a kind or status; `==` compares values";
        let mut side = |part| {
            let side = self.inner(node, part);
            side.map_err(|error| error.or_hint((operator == Operator::Is).then(|| hint.into())))
        };
        let kind = ExprKind::Binary(operator, Box::new([side(left)?, side(right)?]));
        let span = self.c.span(node);
        Ok(if node.has("not") { ExprKind::Not(Box::new(Expr { kind, span })) } else { kind })
    }

    fn choice(
        &mut self,
        node: &Node,
        [test, then, otherwise]: [Option<Node>; 3],
    ) -> Attempt<ExprKind> {
        let mut part = |part| self.inner(node, part);
        Ok(ExprKind::Choice(Box::new([part(test)?, part(then)?, part(otherwise)?])))
    }

    fn field(&mut self, of: &Node, name: &Node) -> Attempt<ExprKind> {
        if self.c.checked.role(name) == Role::Destination
            && let Some(Bound::Goal(Callee::Goal(goal))) = self.c.meaning(of)
        {
            return Ok(ExprKind::Constant(Value::State(goal, self.c.state(goal, name)?)));
        }
        let (owner, field) = (self.expr(of)?, self.c.field(name)?);
        if let (ExprKind::Named(named), Some(var), None) = (&owner.kind, field.var, field.property)
        {
            let kind = self.c.program.named[*named].kind;
            if self.c.kinds.all[kind].is_sound && !self.c.program.kinds[kind].vars.contains(&var) {
                let error = self.c.error(UnknownName, name, format!("`{of}` has no `{name}`"));
                return Err(error.with_hint(format!("add `var {name} = …` to it or to its kind")));
            }
        }
        Ok(ExprKind::Field(Box::new(owner), field))
    }

    pub fn target(&mut self, node: &Node) -> Attempt<Target> {
        let (mut expr, mut indices) = (self.expr(node)?, Vec::new());
        while let ExprKind::Binary(Operator::Index, sides) = expr.kind {
            let [list, index] = *sides;
            indices.insert(0, index);
            expr = list;
        }
        let variable = match expr.kind {
            ExprKind::Local(slot) => Variable::Local(slot),
            ExprKind::Global(global) => Variable::Global(global),
            ExprKind::Function(call) if call.target == Function::Recall => Variable::Fact(call),
            ExprKind::Field(_, Field { var: None, property, name })
                if !matches!(property, Some(Property::Stat(_))) =>
            {
                let hint =
                    "`place x at P facing H` moves or turns an entity, and `x.hp = 0` kills it";
                return Err(self
                    .c
                    .error(NotAssignable, node, format!("`{name}` can only be read"))
                    .with_hint(hint));
            }
            ExprKind::Field(owner, field) => Variable::Field(*owner, field),
            _ => {
                return Err(self.c.error(
                    NotAssignable,
                    node,
                    format!("`{node}` is not a variable"),
                ));
            }
        };
        Ok(Target { variable, indices })
    }
}

/// A value of the type that an expression will have, if that is plain before the run.
fn sample(expr: &Expr) -> Option<Value> {
    match &expr.kind {
        ExprKind::Constant(value) => Some(value.clone()),
        ExprKind::Me | ExprKind::Named(_) => Some(Value::Entity(EntityId::new(0))),
        ExprKind::Text(_) => Some("".into()),
        ExprKind::List(_) | ExprKind::Comprehension(_) => Some(List::default().into()),
        ExprKind::Not(_) | ExprKind::Running | ExprKind::SubGoal => Some(true.into()),
        _ => None,
    }
}
