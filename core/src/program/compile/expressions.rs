//! Expressions, and the targets of assignments.

use super::constants::fold;
use super::names::{Callable, text};
use super::scope::Scope;
use super::{Checked, Compiler};
use crate::base::{Diagnostic, EntityId, Id, Origin, time};
use crate::program::builtins::{Function, Type};
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax, unescape};

impl Scope<'_> {
    pub fn expr(&mut self, node: &Node) -> Checked<Expr> {
        let kind = match node.kind() {
            Syntax::Name => self.name(node)?,
            Syntax::Number => ExprKind::Constant(time::parse(&node.to_string()).into()),
            Syntax::Text => self.text(node)?,
            Syntax::Group => self.expr(&self.c.first(node)?)?.kind,
            Syntax::List => ExprKind::List(self.exprs(node)?),
            Syntax::Point => self.pair(node, Operator::Point, Type::Number, Type::Number)?,
            Syntax::Index => self.pair(node, Operator::Index, Type::List, Type::Number)?,
            Syntax::Unary if node.has("not") => {
                ExprKind::Not(self.condition(&self.c.first(node)?)?.into())
            }
            Syntax::Unary => ExprKind::Negate(self.expr(&self.c.first(node)?)?.into()),
            Syntax::Binary => self.binary(node)?,
            Syntax::Choice => ExprKind::Choice(Box::new([
                self.condition(&self.c.first(node)?)?,
                self.expr(&self.c.part(node, "then")?)?,
                self.expr(&self.c.last(node)?)?,
            ])),
            Syntax::Field => self.field(node)?,
            Syntax::Call => self.function_call(node)?,
            _ => return Err(self.c.error(node, "expected a value")),
        };
        Ok(Expr { kind: fold(kind), span: self.c.span(node) })
    }

    pub fn exprs(&mut self, parent: &Node) -> Checked<Vec<Expr>> {
        parent.children().map(|child| self.expr(&child)).collect()
    }

    /// An expression that is refused now if it plainly has the wrong type.
    pub fn typed(&mut self, node: &Node, wanted: Type) -> Checked<Expr> {
        let is_global_name = node.kind() == Syntax::Name && self.local(node).is_none();
        let expr = match self.c.callable(node).filter(|_| is_global_name && wanted == Type::Goal) {
            Some(Callable::Goal(callee)) => {
                Expr { kind: ExprKind::Constant(callee.into()), span: self.c.span(node) }
            }
            _ => self.expr(node)?,
        };
        match sample(&expr).filter(|value| !wanted.admits(value)) {
            Some(value) => {
                let is_kind =
                    matches!((&value, wanted), (Value::Kind(_), Type::Entity | Type::Place));
                let hint =
                    is_kind.then(|| format!("`nearest({node})` is the closest one in sight"));
                Err(self.mismatch(node, wanted.name(), &value).or_hint(hint))
            }
            None => Ok(expr),
        }
    }

    /// What follows `word`, if the line has that.
    pub fn optional(&mut self, node: &Node, word: &str, wanted: Type) -> Checked<Option<Expr>> {
        node.after(word).map(|part| self.typed(&part, wanted)).transpose()
    }

    pub fn condition(&mut self, node: &Node) -> Checked<Expr> {
        let expr = self.expr(node)?;
        match sample(&expr).filter(|value| !matches!(value, Value::Bool(_))) {
            Some(value) => Err(self
                .mismatch(node, "true or false", &value)
                .with_hint("compare it with something, as in `x != none` or `n > 0`")),
            None => Ok(expr),
        }
    }

    fn mismatch(&self, node: &Node, wanted: &str, found: &Value) -> Diagnostic {
        let message = match (node.kind(), found.type_name()) {
            (Syntax::Name, found) => format!("expected {wanted}, but `{node}` is {found}"),
            (_, found) => format!("expected {wanted}, found {found}"),
        };
        self.c.error(node, message)
    }

    fn name(&mut self, node: &Node) -> Checked<ExprKind> {
        match self.local(node).map(ExprKind::Local).or_else(|| self.c.value(node)) {
            Some(ExprKind::Me) if !self.has_self() => Err(self.no_self(node, "name an entity")),
            Some(meaning) => Ok(meaning),
            None => Err(self.unknown_name(node)),
        }
    }

    pub fn no_self(&self, node: &Node, remedy: &str) -> Diagnostic {
        let hint = format!("{remedy}, or put the line in `as someone {{ … }}`");
        self.c.error(node, "there is no `self` here").with_hint(hint)
    }

    fn unknown_name(&self, node: &Node) -> Diagnostic {
        let names = &self.c.names;
        if self.c.callable(node).is_some() {
            let error = self.c.error(node, format!("`{node}` must be called"));
            return error.with_hint(format!("write `{node}(…)`"));
        } else if self.has_self() && self.c.field(node).is_ok() {
            let error = self.c.unknown(node, "name", std::iter::empty());
            return error.with_hint(format!("did you mean `self.{node}`?"));
        }
        let goals = names.callables.names(self.c.origin, |it| matches!(it, Callable::Goal(_)));
        let values = names.values.names(self.c.origin, |_| true);
        self.c.unknown(node, "name", self.local_names().chain(values).chain(goals))
    }

    fn text(&mut self, node: &Node) -> Checked<ExprKind> {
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

    fn pair(
        &mut self,
        node: &Node,
        operator: Operator,
        left: Type,
        right: Type,
    ) -> Checked<ExprKind> {
        let sides =
            [self.typed(&self.c.first(node)?, left)?, self.typed(&self.c.last(node)?, right)?];
        Ok(ExprKind::Binary(operator, Box::new(sides)))
    }

    fn binary(&mut self, node: &Node) -> Checked<ExprKind> {
        let operator = Operator::INFIX.iter().find(|(symbol, _)| node.has(symbol));
        let &(_, operator) = operator.ok_or_else(|| self.c.error(node, "unknown operator"))?;
        let kind = match operator {
            Operator::And | Operator::Or => {
                let sides =
                    [self.condition(&self.c.first(node)?)?, self.condition(&self.c.last(node)?)?];
                ExprKind::Binary(operator, Box::new(sides))
            }
            Operator::Is => self.pair(node, operator, Type::Any, Type::Class).map_err(|error| {
                error.or_hint(Some("`is` tests a kind or status; `==` compares values".into()))
            })?,
            Operator::Range | Operator::Remainder => {
                self.pair(node, operator, Type::Number, Type::Number)?
            }
            _ => self.pair(node, operator, Type::Any, Type::Any)?,
        };
        let span = self.c.span(node);
        Ok(if node.has("not") { ExprKind::Not(Box::new(Expr { kind, span })) } else { kind })
    }

    fn field(&mut self, node: &Node) -> Checked<ExprKind> {
        let (of, name) = (self.c.first(node)?, self.c.last(node)?);
        let is_global_name = of.kind() == Syntax::Name && self.local(&of).is_none();
        if let Some(Callable::Goal(Callee::Goal(goal))) =
            self.c.callable(&of).filter(|_| is_global_name)
        {
            let state = self.c.state(goal, &name);
            let is_only_a_goal =
                matches!(self.c.value(&of), Some(ExprKind::Constant(Value::Goal(_))));
            if state.is_ok() || is_only_a_goal {
                return Ok(ExprKind::Constant(Value::State(goal, state?)));
            }
        }
        let (owner, field) = (self.expr(&of)?, self.c.field(&name)?);
        if let (ExprKind::Named(named), Some(var), None) = (&owner.kind, field.var, field.property)
        {
            let kind = self.c.program.named[*named].kind;
            if self.c.kinds.all[kind].is_sound && !self.c.program.kinds[kind].vars.contains(&var) {
                let error = self.c.error(&name, format!("`{of}` has no `{name}`"));
                return Err(error.with_hint(format!("add `var {name} = …` to it or to its kind")));
            }
        }
        Ok(ExprKind::Field(Box::new(owner), field))
    }

    pub fn target(&mut self, node: &Node) -> Checked<Target> {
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
                    .error(node, format!("`{name}` can only be read"))
                    .with_hint(hint));
            }
            ExprKind::Field(owner, field) => Variable::Field(*owner, field),
            _ => return Err(self.c.error(node, format!("`{node}` is not a variable"))),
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
        ExprKind::List(_) => Some(List::default().into()),
        ExprKind::Not(_) | ExprKind::Running | ExprKind::SubGoal => Some(true.into()),
        _ => None,
    }
}

impl Compiler {
    pub(super) fn field(&self, name: &Node) -> Checked<Field> {
        let key = name.key();
        let in_view =
            |var: &&(VarId, Origin)| self.origin == Origin::Scenario || var.1 == Origin::Library;
        let var = self.names.vars.get(&key).filter(in_view).map(|var| var.0);
        let property =
            Property::all().find(|property| property.0 == key).map(|property| property.1);
        if var.is_none() && property.is_none() {
            let names =
                self.program.vars.iter().map(|var| &**var).chain(Property::all().map(|p| p.0));
            return Err(self.unknown(name, "property", names).or_hint(Some(
                match self.callable(name) {
                    Some(_) => format!("write `{name}(…)` to call it"),
                    None => format!("declare it in a kind with `var {name} = …`"),
                },
            )));
        }
        Ok(Field { name: text(name), var, property })
    }

    pub(super) fn state(&self, goal: GoalId, name: &Node) -> Checked<usize> {
        let goal = &self.program.goals[goal];
        goal.state_named(&name.to_string()).ok_or_else(|| {
            let states: Vec<_> = goal.sections.iter().skip(1).map(|state| &*state.name).collect();
            self.unknown(name, "state", states.iter().copied()).or_hint(Some(match states.len() {
                0 => format!("`{}` has no states", goal.name),
                _ => format!("the states of `{}` are: {}", goal.name, states.join(", ")),
            }))
        })
    }
}
