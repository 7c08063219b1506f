//! Works out an expression.

use smallvec::SmallVec;

use super::budget::Budget;
use super::{Eval, Fault, Reader, Scope, entity, fault, list, number, refuse_long_text};
use crate::world::{Args, Cause, Expected, Limit, Role};
use glassmind_lang::base::Ticks;
use glassmind_lang::program::Type;
use glassmind_lang::program::builtins::{Function, Signature};
use glassmind_lang::program::{
    Attribute, Define, DefineId, Expr, ExprKind, Field, Invocation, Operator, Property, Value,
};

pub type BuiltinArgs = SmallVec<[Value; 3]>;

impl Reader<'_> {
    #[inline(never)]
    pub fn eval(self, expr: &Expr, scope: &Scope) -> Eval<Value> {
        match &expr.kind {
            ExprKind::Constant(value) => Ok(value.clone()),
            &ExprKind::Local(slot) if !matches!(scope.locals[slot], Value::Unset) => {
                Ok(scope.locals[slot].clone())
            }
            _ => self.eval_compound(expr, scope),
        }
    }

    #[inline(never)]
    fn eval_compound(self, expr: &Expr, scope: &Scope) -> Eval<Value> {
        let Some(budget) = self.budget else { return self.eval_from_outside(expr, scope) };
        let value = budget.in_expression(|| self.work_out(expr, scope));
        value.unwrap_or_else(|| fault(Limit::ExpressionDepth)).map_err(|fault| fault.at(expr.span))
    }

    #[cold]
    fn eval_from_outside(self, expr: &Expr, scope: &Scope) -> Eval<Value> {
        Reader { budget: Some(&Budget::default()), ..self }.eval(expr, scope)
    }

    fn work_out(self, expr: &Expr, scope: &Scope) -> Eval<Value> {
        Ok(match &expr.kind {
            ExprKind::Constant(value) => value.clone(),
            ExprKind::Local(slot) => self.initialised(&scope.locals[*slot], expr)?,
            ExprKind::Item(inner) => scope.locals[scope.locals.len() - 1 - inner].clone(),
            ExprKind::Global(global) => self.initialised(&self.state.globals[*global], expr)?,
            ExprKind::Named(named) => self.state.named[*named].into(),
            ExprKind::Me => scope.me.map_or_else(|| fault(Cause::NoSelf), Ok)?.into(),
            ExprKind::Running => self.is_running(scope).into(),
            ExprKind::SubGoal => scope.frame.is_some_and(|(_, depth)| depth > 0).into(),
            ExprKind::List(items) => list(self.args(items, scope)?)?,
            ExprKind::Text(pieces) => self.join(pieces, scope)?,
            ExprKind::Not(operand) => (!self.holds(operand, scope)?).into(),
            ExprKind::Negate(operand) => {
                self.operate(Operator::Multiply, &self.eval(operand, scope)?, &(-1.0).into())?
            }
            ExprKind::Binary(operator, sides) => self.binary(*operator, sides, scope)?,
            ExprKind::Choice(parts) => {
                self.eval(&parts[if self.holds(&parts[0], scope)? { 1 } else { 2 }], scope)?
            }
            ExprKind::Field(owner, field) => self.field(owner, field, expr, scope)?,
            ExprKind::Function(call) => self.function(call, scope)?,
            ExprKind::Define(call) => self.define(call, scope)?,
            ExprKind::Comprehension(query) => self.comprehension(query, scope)?,
            ExprKind::Best(query) => self.best(query, expr.span, scope)?,
        })
    }

    pub fn holds(self, condition: &Expr, scope: &Scope) -> Eval<bool> {
        match self.eval(condition, scope)? {
            Value::Bool(holds) => Ok(holds),
            other => Err(self.wrong_type(condition, Expected::Truth, &other)),
        }
    }

    pub fn number(self, expr: &Expr, scope: &Scope) -> Eval<f64> {
        let value = self.eval(expr, scope)?;
        number(&value).map_err(|_| self.wrong_type(expr, Type::Number, &value))
    }

    pub fn ticks(self, expr: &Expr, scope: &Scope) -> Eval<Ticks> {
        let value = self.eval(expr, scope)?;
        self.duration(&value, scope.me).map_err(|_| self.wrong_type(expr, Type::Duration, &value))
    }

    pub fn args(self, exprs: &[Expr], scope: &Scope) -> Eval<Args> {
        let mut args = Args::new();
        for expr in exprs {
            args.push(self.eval(expr, scope)?);
        }
        Ok(args)
    }

    #[cold]
    pub(crate) fn wrong_type(
        self,
        expr: &Expr,
        wanted: impl Into<Expected>,
        found: &Value,
    ) -> Box<Fault> {
        let (source, found) = (self.program.quote(expr.span), self.describe().literal(found));
        Fault::new(Cause::WrongType { wanted: wanted.into(), source, found }).at(expr.span)
    }

    fn initialised(self, value: &Value, expr: &Expr) -> Eval<Value> {
        if matches!(value, Value::Unset) {
            return fault(Cause::Unset { source: self.program.quote(expr.span) });
        }
        Ok(value.clone())
    }

    fn is_running(self, scope: &Scope) -> bool {
        scope.me.zip(scope.frame).is_some_and(|(me, (stack, _))| {
            let mind = &self.entity(me).mind;
            mind.spender == Some(mind.stacks[stack].host())
        })
    }

    fn binary(self, operator: Operator, [left, right]: &[Expr; 2], scope: &Scope) -> Eval<Value> {
        match operator {
            Operator::And => Ok((self.holds(left, scope)? && self.holds(right, scope)?).into()),
            Operator::Or => Ok((self.holds(left, scope)? || self.holds(right, scope)?).into()),
            _ => self.operate(operator, &self.eval(left, scope)?, &self.eval(right, scope)?),
        }
    }

    #[inline(never)]
    fn join(self, pieces: &[Expr], scope: &Scope) -> Eval<Value> {
        let mut text = String::new();
        for piece in pieces {
            let value = self.eval(piece, scope)?;
            self.spend(value.weight())?;
            text += &self.describe().plain(&value);
            refuse_long_text(&text)?;
        }
        Ok(text.as_str().into())
    }

    #[inline(never)]
    fn field(self, owner: &Expr, field: &Field, whole: &Expr, scope: &Scope) -> Eval<Value> {
        let id = match (self.eval(owner, scope)?, field.property) {
            (Value::Entity(id), _) => id,
            (Value::Faction(id), Some(Property::Name)) => {
                return Ok(self.program.factions[id].title.clone().into());
            }
            (Value::Point(point), Some(Property::X)) => return Ok(point.x.into()),
            (Value::Point(point), Some(Property::Y)) => return Ok(point.y.into()),
            (other, _) => {
                return Err(self.wrong_type(owner, Expected::Owner(field.name.clone()), &other));
            }
        };
        let (entity, kind) = (self.entity(id), self.kind(id));
        match (field.var.and_then(|var| entity.vars.get(kind.var_index(var)?)), field.property) {
            (Some(&Value::Number(base)), _)
                if let Some(var) = field.var
                    && !self.program.effects.is_empty() =>
            {
                Ok(self.sheet().modified(entity, Attribute::Var(var), base).into())
            }
            (Some(value), _) => self.initialised(value, whole),
            (None, Some(Property::Alive)) => Ok(entity.is_alive().into()),
            (None, Some(Property::IsPlayer)) => Ok((entity.role == Role::Player).into()),
            (None, Some(Property::Name)) => Ok(entity.name.clone().into()),
            (None, property) => {
                let entity = self.known(id)?;
                Ok(match property {
                    Some(Property::X) => entity.position.x.into(),
                    Some(Property::Y) => entity.position.y.into(),
                    Some(Property::Position) => entity.position.into(),
                    Some(Property::Heading) => entity.heading.into(),
                    Some(Property::Gaze) => entity.gaze().into(),
                    Some(Property::Carrier) => entity.carrier.into(),
                    Some(Property::Kind) => {
                        kind.lineage.last().map(|&kind| Value::Kind(kind)).into()
                    }
                    Some(Property::Stat(stat)) => self.stat(entity, stat).into(),
                    _ => {
                        return fault(Cause::Absent {
                            owner: entity.name.clone(),
                            field: field.name.clone(),
                        });
                    }
                })
            }
        }
    }

    #[inline(never)]
    fn function(self, call: &Invocation<Function>, scope: &Scope) -> Eval<Value> {
        let (of, args) = self.checked_args(call, call.target.signature(), scope)?;
        super::finite(self.builtins.read(self, scope, call.target, of.as_ref(), &args)?)
    }

    /// The receiver and the arguments of a built-in.
    pub(super) fn checked_args<T>(
        self,
        call: &Invocation<T>,
        signature: &Signature,
        scope: &Scope,
    ) -> Eval<(Option<Value>, BuiltinArgs)> {
        self.spend(1)?;
        let mut args = BuiltinArgs::new();
        for (expr, (_, wanted)) in call.args.iter().zip(signature.params) {
            let value = self.eval(expr, scope)?;
            if !wanted.admits(&value) {
                return Err(self.wrong_type(expr, *wanted, &value));
            }
            args.push(value);
        }
        Ok((self.receiver(call, scope)?, args))
    }

    pub(super) fn receiver<T>(self, call: &Invocation<T>, scope: &Scope) -> Eval<Option<Value>> {
        let Some(receiver) = &call.receiver else { return Ok(scope.me.map(Value::Entity)) };
        match self.eval(receiver, scope)? {
            value @ (Value::Entity(_) | Value::Faction(_)) => Ok(Some(value)),
            other => Err(self.wrong_type(receiver, Type::Entity, &other)),
        }
    }

    #[inline(never)]
    fn define(self, call: &Invocation<DefineId>, scope: &Scope) -> Eval<Value> {
        let Define { body, is_external, .. } = &self.program.defines[call.target];
        // Paying by length keeps a long function that calls itself within the budget too.
        self.spend(1 + body.span.bytes().len() / 32)?;
        let me = self.receiver(call, scope)?.as_ref().map(entity).transpose()?;
        if *is_external && let Some(supplied) = self.state.game.value(call.target, me) {
            return Ok(supplied.clone());
        }
        let locals = self.args(&call.args, scope)?;
        let frame = scope.frame.filter(|_| me == scope.me);
        self.nested(|| self.eval(body, &Scope { me, locals: &locals, frame }))
    }
}
