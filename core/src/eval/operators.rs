//! What each operator does with each pair of values.

use super::expressions::refuse_long_text;
use super::{Eval, Reader, fault, finite, list};
use crate::base::Point;
use crate::base::words::{counted, number};
use crate::map::Cell;
use crate::program::{Operator, Value};

impl Reader<'_> {
    #[inline(never)]
    pub(super) fn operate(self, operator: Operator, left: &Value, right: &Value) -> Eval<Value> {
        use Operator as Op;
        use Value::{List, Number};
        if operator != Op::Index {
            self.spend((left.weight() + right.weight()) / 16)?;
        }
        finite(match (operator, left, right) {
            (Op::Equal, ..) => (left == right).into(),
            (Op::Unequal, ..) => (left != right).into(),
            (Op::Divide | Op::Remainder, _, Number(0.0)) => return fault("it divided by zero"),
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
            (_, &Number(a), &Number(b)) if let Some(result) = arithmetic(operator, a, b) => result,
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
        let (a, b) = (self.describe().literal(left), self.describe().literal(right));
        fault(match operator {
            Operator::Add if matches!(left, Value::Text(_)) => {
                format!("cannot add {b} to {a}; put a value into text with \"{{…}}\"")
            }
            Operator::Add if matches!(left, Value::List(_)) => {
                format!("cannot add {b} to the list {a}; add a list, as in `+ [x]`")
            }
            Operator::Add => format!("cannot add {a} and {b}"),
            Operator::Subtract => format!("cannot subtract {b} from {a}"),
            Operator::Multiply => format!("cannot multiply {a} by {b}"),
            Operator::Divide | Operator::Remainder => format!("cannot divide {a} by {b}"),
            Operator::Is => format!("`is` needs a kind or status, not {b}"),
            Operator::In => format!("cannot look for {a} in {b}"),
            Operator::Index => format!("cannot take item {b} of {a}"),
            Operator::Point | Operator::Range => format!("expected two numbers, found {a} and {b}"),
            _ => format!("cannot compare {a} with {b}"),
        })
    }
}

fn arithmetic(operator: Operator, a: f64, b: f64) -> Option<Value> {
    Some(match operator {
        Operator::Less => (a < b).into(),
        Operator::AtMost => (a <= b).into(),
        Operator::Greater => (a > b).into(),
        Operator::AtLeast => (a >= b).into(),
        Operator::Add => (a + b).into(),
        Operator::Subtract => (a - b).into(),
        Operator::Multiply => (a * b).into(),
        Operator::Divide => (a / b).into(),
        // Never negative, so that `(i - 1) % count(stops)` walks a list backwards.
        Operator::Remainder => a.rem_euclid(b).into(),
        Operator::Range => Value::Range(a, b),
        Operator::Point => Point::new(a, b).into(),
        _ => return None,
    })
}

/// Checks an index into a list.
pub(super) fn position(index: f64, length: usize) -> Eval<usize> {
    if index.fract() != 0.0 || index < 0.0 || index >= length as f64 {
        let (index, items) = (number(index), counted(length, "item"));
        return fault(format!("there is no item {index} in a list of {items}; they count from 0"));
    }
    Ok(index as usize)
}
