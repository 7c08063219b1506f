//! A short way through the conditions that goals ask at every tick, such as `sees(hero)` and
//! `distance(nearest(wolf)) < 3`. It makes no values and no faults: at anything else it gives up,
//! having changed nothing, and the condition is worked out in full.

use super::{Eval, Reader, Scope};
use crate::base::Point;
use crate::program::builtins::Function;
use crate::program::{Expr, ExprKind, Invocation, KindId, Operator, Value};
use crate::world::Entity;

pub struct Glance<'a> {
    reader: Reader<'a>,
    me: &'a Entity,
    locals: &'a [Value],
    /// A condition that asks for the nearest of a kind usually does so twice.
    nearest: Option<(KindId, Place<'a>)>,
    /// What the full way would have spent.
    pub steps: u32,
    pub has_read_world: bool,
    pub has_read_locals: bool,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    None,
    Point(&'a Point),
    Entity(&'a Entity),
}

impl Reader<'_> {
    /// The same as [`Self::holds`], for a condition that is not inside another expression.
    pub fn holds_at_a_glance(self, condition: &Expr, scope: &Scope) -> Eval<bool> {
        if let Some(me) = scope.me.and_then(|me| self.state.entities.get(me)) {
            let mut glance = Glance::new(self, me, scope.locals);
            if let Some(holds) = glance.holds(condition)
                && self.state.budget.afford(glance.steps)
            {
                return Ok(holds);
            }
        }
        self.holds(condition, scope)
    }
}

impl<'a> Glance<'a> {
    #[inline]
    pub fn new(reader: Reader<'a>, me: &'a Entity, locals: &'a [Value]) -> Self {
        let (nearest, steps, has_read_world, has_read_locals) = Default::default();
        Self { reader, me, locals, nearest, steps, has_read_world, has_read_locals }
    }

    pub fn holds(&mut self, expr: &'a Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Binary(Operator::And, sides) => {
                Some(self.test(&sides[0])? && self.test(&sides[1])?)
            }
            _ => self.test(expr),
        }
    }

    #[inline(always)]
    fn test(&mut self, expr: &'a Expr) -> Option<bool> {
        let ExprKind::Binary(operator, sides) = &expr.kind else { return self.test_other(expr) };
        let [a, b] = &**sides;
        match operator {
            Operator::Equal | Operator::Unequal => {
                let Some(Value::None) = b.constant() else { return None };
                Some(self.is_none(a)? == (*operator == Operator::Equal))
            }
            Operator::Less => self.is_less(a, b),
            _ => self.test_other(expr),
        }
    }

    #[inline(never)]
    fn test_other(&mut self, expr: &'a Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Binary(operator, sides) => match (operator, &**sides) {
                (Operator::And, _) => self.holds(expr),
                (Operator::Or, [a, b]) => Some(self.holds(a)? || self.holds(b)?),
                (Operator::AtMost, [a, b]) => Some(!self.is_less(b, a)?),
                (Operator::Greater, [a, b]) => self.is_less(b, a),
                (Operator::AtLeast, [a, b]) => Some(!self.is_less(a, b)?),
                _ => None,
            },
            ExprKind::Not(operand) => self.holds(operand).map(|holds| !holds),
            ExprKind::Function(call) => self.sees(call),
            _ if let Value::Bool(holds) = self.value(expr)? => Some(*holds),
            _ => None,
        }
    }

    #[inline(always)]
    fn is_none(&mut self, expr: &'a Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Function(call) => Some(matches!(self.found(call)?, Place::None)),
            _ => self.value(expr).map(|value| matches!(value, Value::None)),
        }
    }

    #[inline(never)]
    fn is_less(&mut self, a: &'a Expr, b: &'a Expr) -> Option<bool> {
        Some(self.number(a)? < self.number(b)?)
    }

    fn sees(&mut self, call: &'a Invocation<Function>) -> Option<bool> {
        let argument = self.argument(call).filter(|_| call.target == Function::Sees)?;
        let Place::Entity(other) = self.place(argument)? else { return None };
        Some(self.me.sighting(other.id).is_some() && other.is_on_map())
    }

    #[inline(always)]
    fn number(&mut self, expr: &'a Expr) -> Option<f64> {
        match &expr.kind {
            ExprKind::Function(call) => self.distance(call),
            _ if let Value::Number(number) = self.value(expr)? => Some(*number),
            _ => None,
        }
    }

    #[inline(always)]
    fn distance(&mut self, call: &'a Invocation<Function>) -> Option<f64> {
        self.steps += 1;
        let (from, to) = match (call.target, &call.receiver, &call.args[..]) {
            (Function::Distance, None, [to]) => {
                self.has_read_world = true;
                (self.me.position, to)
            }
            (Function::Distance, None, [from, to]) => (self.point(from)?, to),
            _ => return None,
        };
        Some(from.distance(self.point(to)?)).filter(|distance| distance.is_finite())
    }

    #[inline(always)]
    fn point(&mut self, expr: &'a Expr) -> Option<Point> {
        match self.place(expr)? {
            Place::None => None,
            Place::Point(point) => Some(*point),
            Place::Entity(entity) => Some(entity.position),
        }
    }

    #[inline(always)]
    fn place(&mut self, expr: &'a Expr) -> Option<Place<'a>> {
        let id = match &expr.kind {
            ExprKind::Function(call) => return self.found(call),
            ExprKind::Named(named) => self.reader.state.named[*named],
            _ => match self.value(expr)? {
                Value::None => return Some(Place::None),
                Value::Point(point) => return Some(Place::Point(point)),
                Value::Entity(id) => *id,
                _ => return None,
            },
        };
        self.has_read_world = true;
        self.reader.state.entities.get(id).map(Place::Entity)
    }

    #[inline(always)]
    fn found(&mut self, call: &'a Invocation<Function>) -> Option<Place<'a>> {
        let argument = self.argument(call)?;
        match (call.target, self.value(argument)?) {
            (Function::Nearest, &Value::Kind(kind)) => match self.nearest {
                Some((last, place)) if last == kind => Some(place),
                _ => Some(self.find_nearest(kind)),
            },
            (Function::Whereabouts, Value::Point(point)) => Some(Place::Point(point)),
            _ => None,
        }
    }

    #[inline(never)]
    fn find_nearest(&mut self, kind: KindId) -> Place<'a> {
        let found = self.reader.nearest_of_kind(self.me, kind).map_or(Place::None, Place::Entity);
        (self.nearest, self.has_read_world) = (Some((kind, found)), true);
        found
    }

    /// That of a constant or a variable.
    #[inline(always)]
    fn value(&mut self, expr: &'a Expr) -> Option<&'a Value> {
        if let ExprKind::Constant(value) = &expr.kind { Some(value) } else { self.variable(expr) }
    }

    fn variable(&mut self, expr: &'a Expr) -> Option<&'a Value> {
        let value = match expr.kind {
            ExprKind::Local(slot) => {
                self.has_read_locals = true;
                self.locals.get(slot)?
            }
            ExprKind::Global(global) => {
                self.has_read_world = true;
                &self.reader.state.globals[global]
            }
            _ => return None,
        };
        // Comparing what is long is paid for.
        Some(value).filter(|value| !matches!(value, Value::Unset) && value.weight() < 15)
    }

    /// The one argument of a call that has no receiver.
    #[inline(always)]
    fn argument(&mut self, call: &'a Invocation<Function>) -> Option<&'a Expr> {
        self.steps += 1;
        let [only] = &call.args[..] else { return None };
        call.receiver.is_none().then_some(only)
    }
}
