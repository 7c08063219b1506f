//! Works out an expression.

use std::mem::ManuallyDrop;

use smallvec::SmallVec;

use super::budget::Budget;
use super::{Eval, Fault, Reader, Scope, entity, fault, finite, is_finite, list, refuse_long_text};
use crate::world::{Args, Cause, Expected, Limit, Role};
use glassmind_lang::base::Ticks;
use glassmind_lang::program::Type;
use glassmind_lang::program::builtins::{Function, Signature};
use glassmind_lang::program::{
    Attribute, Define, DefineId, Expr, ExprKind, Field, Invocation, Operator, Property, Value,
};

type BuiltinArgs = SmallVec<[Value; 3]>;

/// Where the value of an operand is kept, unless it is in a variable or the program already.
/// Values are read where they lie, since moving them about took most of an expression's time.
#[derive(Default)]
struct Spare(ManuallyDrop<Option<Eval<Value>>>);

impl Spare {
    /// For one that is still empty.
    #[inline(always)]
    fn keep(&mut self, result: Eval<Value>) -> &Eval<Value> {
        self.0 = ManuallyDrop::new(Some(result));
        self.0.as_ref().unwrap_or(&Ok(Value::None))
    }
}

/// Few values own anything, and finding that out should take no call.
impl Drop for Spare {
    #[inline(always)]
    fn drop(&mut self) {
        if matches!(*self.0, Some(Err(_) | Ok(Value::Text(_) | Value::List(_)))) {
            *self.0 = None;
        }
    }
}

impl Reader<'_> {
    pub fn eval(&self, expr: &Expr, scope: &Scope) -> Eval<Value> {
        match stored(expr, scope) {
            Some(value) => Ok(value.clone()),
            None => {
                self.work_out(expr, scope).and_then(finite).map_err(|fault| fault.at(expr.span))
            }
        }
    }

    #[inline(always)]
    fn operand<'v>(
        &self,
        expr: &'v Expr,
        scope: &'v Scope,
        spare: &'v mut Spare,
    ) -> Eval<&'v Value> {
        if let Some(value) = stored(expr, scope) {
            return Ok(value);
        }
        match spare.keep(self.work_out(expr, scope)) {
            Ok(value) if is_finite(value) => Ok(value),
            failed => Err(blame(failed, expr)),
        }
    }

    /// The same for the arguments of a call. Most calls have only one.
    #[inline(always)]
    fn operands<'v>(
        &self,
        exprs: &'v [Expr],
        scope: &'v Scope,
        (one, many): (&'v mut Spare, &'v mut Option<BuiltinArgs>),
    ) -> Eval<&'v [Value]> {
        Ok(match exprs {
            [] => &[],
            [only] => std::slice::from_ref(self.operand(only, scope, one)?),
            _ => {
                let values = many.insert(BuiltinArgs::new());
                for expr in exprs {
                    values.push(self.eval(expr, scope)?);
                }
                values
            }
        })
    }

    /// Its caller checks that the value is finite, and says where a fault is.
    #[inline(never)]
    fn work_out(&self, expr: &Expr, scope: &Scope) -> Eval<Value> {
        let Some(budget) = self.budget else { return self.eval_from_outside(expr, scope) };
        let Some(_nesting) = budget.nest() else { return fault(Limit::ExpressionDepth) };
        match &expr.kind {
            ExprKind::Binary(operator, sides) => self.binary(*operator, sides, scope),
            ExprKind::Function(call) => self.function(call, scope),
            ExprKind::Define(call) => self.define(call, scope),
            ExprKind::Field(owner, field) => self.field(owner, field, expr, scope),
            ExprKind::Not(operand) => Ok((!self.holds(operand, scope)?).into()),
            ExprKind::Me => scope.me.map_or_else(|| fault(Cause::NoSelf), |me| Ok(me.into())),
            _ => self.work_out_rare(expr, scope),
        }
    }

    #[cold]
    fn eval_from_outside(&self, expr: &Expr, scope: &Scope) -> Eval<Value> {
        Reader { budget: Some(&Budget::new()), ..*self }.eval(expr, scope)
    }

    #[inline(never)]
    fn work_out_rare(&self, expr: &Expr, scope: &Scope) -> Eval<Value> {
        if !matches!(expr.kind, ExprKind::Choice(_) | ExprKind::List(_) | ExprKind::Negate(_)) {
            self.note_reading();
        }
        match &expr.kind {
            ExprKind::Global(global) => self.initialised(&self.state.globals[*global], expr),
            ExprKind::Named(named) => Ok(self.state.named[*named].into()),
            ExprKind::Running => Ok(self.is_running(scope).into()),
            ExprKind::SubGoal => Ok(scope.frame.is_some_and(|(_, depth)| depth > 0).into()),
            ExprKind::List(items) => list(self.args(items, scope)?),
            ExprKind::Text(pieces) => self.join(pieces, scope),
            ExprKind::Negate(operand) => {
                self.operate(Operator::Multiply, &self.eval(operand, scope)?, &(-1.0).into())
            }
            ExprKind::Choice(parts) => {
                self.eval(&parts[if self.holds(&parts[0], scope)? { 1 } else { 2 }], scope)
            }
            ExprKind::Comprehension(query) => self.comprehension(query, scope),
            ExprKind::Best(query) => self.best(query, expr.span, scope),
            // All that is left is a variable with no value yet.
            _ => self.initialised(&Value::Unset, expr),
        }
    }

    /// Notes that the expression under way depends on more than its own variables.
    #[inline]
    pub(super) fn note_reading(&self) {
        self.budget.inspect(|budget| budget.has_read_world.set(true));
    }

    pub fn holds(&self, condition: &Expr, scope: &Scope) -> Eval<bool> {
        match self.operand(condition, scope, &mut Spare::default())? {
            &Value::Bool(holds) => Ok(holds),
            other => Err(self.wrong_type(condition, Expected::Truth, other)),
        }
    }

    pub fn number(&self, expr: &Expr, scope: &Scope) -> Eval<f64> {
        match self.operand(expr, scope, &mut Spare::default())? {
            &Value::Number(number) => Ok(number),
            other => Err(self.wrong_type(expr, Type::Number, other)),
        }
    }

    pub fn ticks(&self, expr: &Expr, scope: &Scope) -> Eval<Ticks> {
        let value = self.eval(expr, scope)?;
        self.duration(&value, scope.me).map_err(|_| self.wrong_type(expr, Type::Duration, &value))
    }

    pub fn args(&self, exprs: &[Expr], scope: &Scope) -> Eval<Args> {
        let mut args = Args::new();
        for expr in exprs {
            args.push(self.eval(expr, scope)?);
        }
        Ok(args)
    }

    #[cold]
    pub(crate) fn wrong_type(
        &self,
        expr: &Expr,
        wanted: impl Into<Expected>,
        found: &Value,
    ) -> Box<Fault> {
        let (source, found) = (self.program.quote(expr.span), self.describe().literal(found));
        Fault::new(Cause::WrongType { wanted: wanted.into(), source, found }).at(expr.span)
    }

    fn initialised(&self, value: &Value, expr: &Expr) -> Eval<Value> {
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

    #[inline(always)]
    fn binary(&self, operator: Operator, [left, right]: &[Expr; 2], scope: &Scope) -> Eval<Value> {
        if let Operator::And | Operator::Or = operator {
            let first = self.holds(left, scope)?;
            let decides = first == (operator == Operator::Or);
            return Ok(if decides { first } else { self.holds(right, scope)? }.into());
        }
        let (mut spare, mut other_spare) = Default::default();
        let left = self.operand(left, scope, &mut spare)?;
        self.apply(operator, left, self.operand(right, scope, &mut other_spare)?)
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
    fn field(&self, owner: &Expr, field: &Field, whole: &Expr, scope: &Scope) -> Eval<Value> {
        let id = match (self.operand(owner, scope, &mut Spare::default())?, field.property) {
            (&Value::Entity(id), _) => id,
            (&Value::Faction(id), Some(Property::Name)) => {
                return Ok(self.program.factions[id].title.clone().into());
            }
            (Value::Point(point), Some(Property::X)) => return Ok(point.x.into()),
            (Value::Point(point), Some(Property::Y)) => return Ok(point.y.into()),
            (other, _) => {
                return Err(self.wrong_type(owner, Expected::Owner(field.name.clone()), other));
            }
        };
        self.note_reading();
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
    fn function(&self, call: &Invocation<Function>, scope: &Scope) -> Eval<Value> {
        self.spend(1)?;
        let (mut one, mut many) = (Spare::default(), None);
        let args = self.operands(&call.args, scope, (&mut one, &mut many))?;
        self.check_types(&call.args, args, call.target.signature())?;
        if call.receiver.is_some() || !is_self_contained(call.target, args) {
            self.note_reading();
        }
        let of = self.receiver(call, scope)?;
        self.builtins.read(self, scope, call.target, of.as_ref(), args)
    }

    /// The receiver and the arguments of a procedure.
    pub(super) fn checked_args<T>(
        &self,
        call: &Invocation<T>,
        signature: &Signature,
        scope: &Scope,
    ) -> Eval<(Option<Value>, Args)> {
        self.spend(1)?;
        let args = self.args(&call.args, scope)?;
        self.check_types(&call.args, &args, signature)?;
        Ok((self.receiver(call, scope)?, args))
    }

    #[inline]
    pub(super) fn check_types(
        &self,
        exprs: &[Expr],
        args: &[Value],
        signature: &Signature,
    ) -> Eval<()> {
        let params = signature.params;
        match params.iter().zip(args).position(|((_, wanted), arg)| !wanted.admits(arg)) {
            Some(bad) => Err(self.wrong_type(&exprs[bad], params[bad].1, &args[bad])),
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn receiver<T>(&self, call: &Invocation<T>, scope: &Scope) -> Eval<Option<Value>> {
        let Some(receiver) = &call.receiver else { return Ok(scope.me.map(Value::Entity)) };
        match self.eval(receiver, scope)? {
            value @ (Value::Entity(_) | Value::Faction(_)) => Ok(Some(value)),
            other => Err(self.wrong_type(receiver, Type::Entity, &other)),
        }
    }

    #[inline(never)]
    fn define(&self, call: &Invocation<DefineId>, scope: &Scope) -> Eval<Value> {
        let Define { body, is_external, .. } = &self.program.defines[call.target];
        // Paying by length keeps a long function that calls itself within the budget too.
        self.spend(1 + body.span.bytes().len() / 32)?;
        let me = self.receiver(call, scope)?.as_ref().map(entity).transpose()?;
        if *is_external {
            self.note_reading();
            if let Some(supplied) = self.state.game.value(call.target, me) {
                return Ok(supplied.clone());
            }
        }
        let (mut one, mut many) = (Spare::default(), None);
        let locals = self.operands(&call.args, scope, (&mut one, &mut many))?;
        let frame = scope.frame.filter(|_| me == scope.me);
        self.nested(|| self.eval(body, &Scope { me, locals, frame }))
    }
}

/// The value of an expression that takes no working out.
#[inline(always)]
fn stored<'v>(expr: &'v Expr, scope: &'v Scope) -> Option<&'v Value> {
    match expr.kind {
        ExprKind::Constant(ref value) => Some(value),
        ExprKind::Local(slot) => Some(&scope.locals[slot]).filter(|it| !matches!(it, Value::Unset)),
        ExprKind::Item(inner) => Some(&scope.locals[scope.locals.len() - 1 - inner]),
        _ => None,
    }
}

#[cold]
fn blame(result: &Eval<Value>, expr: &Expr) -> Box<Fault> {
    result.clone().err().unwrap_or_else(|| Fault::new(Cause::TooLarge)).at(expr.span)
}

/// Whether a call is sure to give the same whenever it has these arguments.
#[inline]
fn is_self_contained(function: Function, args: &[Value]) -> bool {
    use Function::*;
    let is_fixed = |place: &Value| !matches!(place, Value::Entity(_));
    match function {
        Whereabouts => is_fixed(&args[0]),
        Distance => args.len() == 2 && args.iter().all(is_fixed),
        Count | Min | Max | Abs | Clamp | Floor | Ceil | Round | Sqrt | IsKind | IsRoom => true,
        _ => false,
    }
}
