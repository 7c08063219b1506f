//! A short way through the conditions that goals ask at every tick, such as `sees(hero)` and
//! `distance(nearest(wolf)) < 3`. It makes no values and no faults: at anything else it gives up,
//! having changed nothing, and the condition is worked out in full.

use super::{Eval, Reader, Scope};
use crate::base::Point;
use crate::program::builtins::Function;
use crate::program::{Expr, ExprKind, Invocation, Operator, Value};
use crate::world::Entity;

struct Glance<'a> {
    reader: Reader<'a>,
    me: &'a Entity,
    locals: &'a [Value],
    /// What the full way would have spent.
    steps: u32,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    None,
    Point(&'a Point),
    Entity(&'a Entity),
}

impl Reader<'_> {
    /// The same as [`Self::holds`], for a condition that is not inside another expression.
    #[inline]
    pub fn holds_at_a_glance(self, condition: &Expr, scope: &Scope) -> Eval<bool> {
        if let Some(me) = scope.me.and_then(|me| self.state.entities.get(me)) {
            let mut glance = Glance { reader: self, me, locals: scope.locals, steps: 0 };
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
    fn holds(&mut self, expr: &'a Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Binary(operator, sides) => match (operator, &**sides) {
                (Operator::And, [a, b]) => Some(self.test(a)? && self.test(b)?),
                (Operator::Or, [a, b]) => Some(self.test(a)? || self.test(b)?),
                _ => self.test(expr),
            },
            _ => self.test(expr),
        }
    }

    #[inline(always)]
    fn test(&mut self, expr: &'a Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Binary(operator, sides) => match (operator, &**sides) {
                (Operator::And | Operator::Or, _) => self.holds(expr),
                (Operator::Equal | Operator::Unequal, [a, b]) => {
                    let Some(Value::None) = b.constant() else { return None };
                    Some(matches!(self.place(a)?, Place::None) == (*operator == Operator::Equal))
                }
                (Operator::Less, [a, b]) => Some(self.number(a)? < self.number(b)?),
                (Operator::Greater, [a, b]) => Some(self.number(a)? > self.number(b)?),
                _ => None,
            },
            ExprKind::Not(operand) => self.holds(operand).map(|holds| !holds),
            ExprKind::Function(call) => self.sees(call),
            _ => None,
        }
    }

    #[inline]
    fn sees(&mut self, call: &'a Invocation<Function>) -> Option<bool> {
        let argument = self.argument(call, Function::Sees)?;
        let Place::Entity(other) = self.place(argument)? else { return None };
        Some(self.me.sighting(other.id).is_some() && other.is_on_map())
    }

    #[inline]
    fn number(&mut self, expr: &'a Expr) -> Option<f64> {
        match &expr.kind {
            ExprKind::Function(call) => self.distance(call),
            _ if let Value::Number(number) = self.value(expr)? => Some(*number),
            _ => None,
        }
    }

    #[inline]
    fn distance(&mut self, call: &'a Invocation<Function>) -> Option<f64> {
        self.steps += 1;
        let (from, to) = match (call.target, &call.receiver, &call.args[..]) {
            (Function::Distance, None, [to]) => (self.me.position, to),
            (Function::Distance, None, [from, to]) => (self.point(from)?, to),
            _ => return None,
        };
        Some(from.distance(self.point(to)?)).filter(|distance| distance.is_finite())
    }

    #[inline]
    fn point(&mut self, expr: &'a Expr) -> Option<Point> {
        match self.place(expr)? {
            Place::None => None,
            Place::Point(point) => Some(*point),
            Place::Entity(entity) => Some(entity.position),
        }
    }

    #[inline]
    fn place(&mut self, expr: &'a Expr) -> Option<Place<'a>> {
        let state = self.reader.state;
        match &expr.kind {
            ExprKind::Named(named) => state.entities.get(state.named[*named]).map(Place::Entity),
            ExprKind::Function(call) => {
                let argument = self.argument(call, call.target)?;
                match (call.target, self.value(argument)?) {
                    (Function::Nearest, class @ Value::Kind(_)) => {
                        Some(self.reader.nearest(self.me, class).map_or(Place::None, Place::Entity))
                    }
                    (Function::Whereabouts, Value::Point(point)) => Some(Place::Point(point)),
                    _ => None,
                }
            }
            _ => match self.value(expr)? {
                Value::None => Some(Place::None),
                Value::Point(point) => Some(Place::Point(point)),
                Value::Entity(id) => state.entities.get(*id).map(Place::Entity),
                _ => None,
            },
        }
    }

    #[inline]
    fn value(&self, expr: &'a Expr) -> Option<&'a Value> {
        if let ExprKind::Local(slot) = expr.kind { self.locals.get(slot) } else { expr.constant() }
    }

    /// The one argument of a call to `function` that has no receiver.
    #[inline]
    fn argument(&mut self, call: &'a Invocation<Function>, function: Function) -> Option<&'a Expr> {
        self.steps += 1;
        let [only] = &call.args[..] else { return None };
        (call.target == function && call.receiver.is_none()).then_some(only)
    }
}
