//! Values that must be known before the run.

use super::compiler::{Attempt, Compiler};
use super::writer::Writer;
use crate::base::DiagnosticCode::*;
use crate::base::words::number;
use crate::base::{Point, Text};
use crate::map::{Area, Cell};
use crate::program::{ExprKind, List, Operator, Value};
use crate::syntax::Node;

/// Works out an expression whose parts are all constants, where that cannot go wrong.
pub fn fold(kind: ExprKind) -> ExprKind {
    let folded = match &kind {
        ExprKind::Negate(operand) => match operand.constant() {
            Some(Value::Number(n)) => Some(Value::Number(0.0 - n)),
            _ => None,
        },
        ExprKind::Binary(operator, sides) => match (sides[0].constant(), sides[1].constant()) {
            (Some(&Value::Number(a)), Some(&Value::Number(b))) => arithmetic(*operator, a, b),
            _ => None,
        },
        ExprKind::List(items) => (items.iter().map(|item| item.constant().cloned()))
            .collect::<Option<_>>()
            .and_then(|items| List::new(items).ok().map(Value::List)),
        _ => None,
    };
    folded.map_or(kind, ExprKind::Constant)
}

fn arithmetic(operator: Operator, a: f64, b: f64) -> Option<Value> {
    let result = match operator {
        Operator::Point => return Some(Point::new(a, b).into()),
        Operator::Range => return Some(Value::Range(a, b)),
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        _ => return None,
    };
    result.is_finite().then_some(result.into())
}

impl Compiler {
    pub(super) fn constant<T>(
        &mut self,
        node: &Node,
        wanted: &str,
        select: impl Fn(&Value) -> Option<T>,
    ) -> Attempt<T> {
        let expr = Writer::new(self).expr(node)?;
        expr.constant()
            .and_then(select)
            .ok_or_else(|| self.error(NotPlain, node, format!("expected {wanted}")))
    }

    pub(super) fn number(&mut self, node: &Node) -> Attempt<f64> {
        self.constant(node, "a plain number", |value| match value {
            Value::Number(number) => Some(*number),
            _ => None,
        })
    }

    pub(super) fn positive(&mut self, node: &Node) -> Attempt<f64> {
        let value = self.number(node)?;
        if value > 0.0 {
            Ok(value)
        } else {
            Err(self.error(OutOfRange, node, "this must be more than 0"))
        }
    }

    pub(super) fn whole(&mut self, node: &Node, least: u64, most: u64) -> Attempt<u64> {
        let value = self.number(node)?;
        if value.fract() != 0.0 || value < least as f64 || value > most as f64 {
            let found = number(value);
            let message = format!("expected a whole number from {least} to {most}, found {found}");
            return Err(self.error(OutOfRange, node, message));
        }
        Ok(value as u64)
    }

    pub(super) fn text(&mut self, node: &Node) -> Attempt<Text> {
        self.constant(node, "plain text, with no `{…}` in it", |value| match value {
            Value::Text(text) => Some(text.clone()),
            _ => None,
        })
    }

    pub(super) fn point(&mut self, node: &Node) -> Attempt<Point> {
        self.constant(node, "a point such as `(3, 4)`", |value| match value {
            Value::Point(point) => Some(*point),
            _ => None,
        })
    }

    pub(super) fn point_on_map(&mut self, node: &Node) -> Attempt<Point> {
        let point = self.point(node)?;
        let Area { max, .. } = self.program.grid.area();
        if self.program.grid.index(Cell::of(point)).is_none() && !self.map_is_broken {
            let hint = format!("the map runs from (0, 0) to {}", max.centre());
            return Err(self
                .error(BadPlace, node, format!("{point} is outside the map"))
                .with_hint(hint));
        }
        Ok(point)
    }
}
