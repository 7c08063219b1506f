//! Values of the type that a rule needs, or else a fault.

use glassmind_lang::base::{EntityId, limits};
use glassmind_lang::program::Type;
use glassmind_lang::program::{List, ListError, Value};

use crate::world::{Cause, Expected, Fault, Limit};

pub type Eval<T> = Result<T, Box<Fault>>;

#[cold]
pub fn fault<T>(cause: impl Into<Cause>) -> Eval<T> {
    Err(Fault::new(cause))
}

#[cold]
pub fn wrong_value<T>(wanted: impl Into<Expected>, found: &Value) -> Eval<T> {
    fault(Cause::WrongValue { wanted: wanted.into(), found: found.clone() })
}

/// The entity that a value names.
#[inline]
pub fn entity(value: &Value) -> Eval<EntityId> {
    match value {
        Value::Entity(id) => Ok(*id),
        other => wrong_value(Type::Entity, other),
    }
}

#[inline]
pub fn number(value: &Value) -> Eval<f64> {
    match value {
        Value::Number(number) => Ok(*number),
        other => wrong_value(Type::Number, other),
    }
}

#[inline]
pub fn is_finite(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.is_finite(),
        Value::Point(point) => point.is_finite(),
        _ => true,
    }
}

/// Keeps infinities and NaN out of the world.
#[inline]
pub fn finite(value: Value) -> Eval<Value> {
    if is_finite(&value) { Ok(value) } else { fault(Cause::TooLarge) }
}

pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Eval<Value> {
    listed(List::new(items.into_iter().map(Into::into).collect()))
}

pub fn listed(list: Result<List, ListError>) -> Eval<Value> {
    match list {
        Ok(list) => Ok(list.into()),
        Err(ListError::TooLong) => fault(Limit::ListItems),
        Err(ListError::TooDeep) => fault(Limit::ListDepth),
    }
}

pub fn refuse_long_text(text: &str) -> Eval<()> {
    if text.len() > limits::TEXT_BYTES { fault(Limit::TextBytes) } else { Ok(()) }
}
