//! What each operator does with each pair of values.

use crate::world::Cause;

use super::{Eval, Reader, fault, finite, list, refuse_long_text};
use glassmind_lang::base::Point;
use glassmind_lang::map::Cell;
use glassmind_lang::program::{Operator, Value};

impl Reader<'_> {
    pub(super) fn operate(&self, operator: Operator, left: &Value, right: &Value) -> Eval<Value> {
        self.apply(operator, left, right).and_then(finite)
    }

    /// The result may not be finite.
    #[inline]
    pub(super) fn apply(&self, operator: Operator, left: &Value, right: &Value) -> Eval<Value> {
        match (operator, left, right) {
            (_, &Value::Number(a), &Value::Number(b)) => {
                arithmetic(operator, a, b).map_or_else(|| self.combine(operator, left, right), Ok)
            }
            (Operator::Equal | Operator::Unequal, _, Value::None) => {
                Ok((matches!(left, Value::None) == (operator == Operator::Equal)).into())
            }
            _ => self.combine(operator, left, right),
        }
    }

    #[inline(never)]
    fn combine(&self, operator: Operator, left: &Value, right: &Value) -> Eval<Value> {
        use Operator as Op;
        use Value::{List, Number};
        if operator != Op::Index {
            self.spend((left.weight() + right.weight()) / 16)?;
        }
        if matches!((operator, left), (Op::Is | Op::In, Value::Entity(_))) {
            self.note_reading();
        }
        Ok(match (operator, left, right) {
            (Op::Equal, ..) => (left == right).into(),
            (Op::Unequal, ..) => (left != right).into(),
            (Op::Divide | Op::Remainder, _, Number(0.0)) => return fault(Cause::DividedByZero),
            (Op::Is, _, Value::Kind(_) | Value::Status(_)) => self.is(left, right).into(),
            (Op::In, _, List(items)) => items.contains(left).into(),
            (Op::In, &Number(n), &Value::Range(low, high)) => (low..=high).contains(&n).into(),
            (Op::In, Value::None, Value::Room(_) | Value::Faction(_)) => false.into(),
            (Op::In, Value::Entity(id), Value::Faction(faction)) => {
                self.entity(*id).factions.contains(faction).into()
            }
            (Op::In, Value::Entity(id), Value::Room(_)) if !self.entity(*id).is_present() => {
                false.into()
            }
            (Op::In, Value::Entity(_) | Value::Point(_), Value::Room(room)) => {
                self.program.rooms[*room].area.contains(Cell::of(self.point(left)?)).into()
            }
            (Op::Index, List(items), &Number(index)) => {
                items[position(index, items.len())?].clone()
            }
            (Op::Add, List(a), List(b)) => list(a.iter().chain(b.iter()).cloned())?,
            (Op::Subtract, List(a), List(b)) => {
                self.spend(left.weight().saturating_mul(right.weight()) / 16)?;
                list(a.iter().filter(|item| !b.contains(item)).cloned())?
            }
            (Op::Add, Value::Text(a), Value::Text(b)) => {
                let joined = format!("{a}{b}");
                refuse_long_text(&joined)?;
                joined.as_str().into()
            }
            (Op::Add, &Value::Point(a), &Value::Point(b)) => (a + b).into(),
            (Op::Subtract, &Value::Point(a), &Value::Point(b)) => (a - b).into(),
            (Op::Multiply, &Value::Point(p), &Number(n))
            | (Op::Multiply, &Number(n), &Value::Point(p)) => (p * n).into(),
            (Op::Divide, &Value::Point(p), &Number(n)) => Point::new(p.x / n, p.y / n).into(),
            _ => return self.mismatch(operator, left, right),
        })
    }

    fn is(self, value: &Value, class: &Value) -> bool {
        match (value, class) {
            (Value::Entity(id), _) => self.is_a(*id, class),
            (Value::Kind(kind), Value::Kind(ancestor)) => self.program.kinds[*kind].is(*ancestor),
            _ => false,
        }
    }

    #[cold]
    fn mismatch(self, operator: Operator, left: &Value, right: &Value) -> Eval<Value> {
        let literals = [left, right].map(|side| self.describe().literal(side));
        fault(Cause::Mismatch { operator, left: left.clone(), literals })
    }
}

#[inline(always)]
fn arithmetic(operator: Operator, a: f64, b: f64) -> Option<Value> {
    Some(match operator {
        Operator::Less => (a < b).into(),
        Operator::AtMost => (a <= b).into(),
        Operator::Greater => (a > b).into(),
        Operator::AtLeast => (a >= b).into(),
        Operator::Add => (a + b).into(),
        Operator::Subtract => (a - b).into(),
        Operator::Multiply => (a * b).into(),
        Operator::Divide if b != 0.0 => (a / b).into(),
        // Never negative, so that `(i - 1) % count(stops)` walks a list backwards.
        Operator::Remainder if b != 0.0 => a.rem_euclid(b).into(),
        Operator::Range => Value::Range(a, b),
        Operator::Point => Point::new(a, b).into(),
        _ => return None,
    })
}

/// Checks an index into a list.
pub(super) fn position(index: f64, length: usize) -> Eval<usize> {
    if index.fract() != 0.0 || index < 0.0 || index >= length as f64 {
        return fault(Cause::NoItem { index, length });
    }
    Ok(index as usize)
}
