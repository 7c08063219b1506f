//! Works out expressions and runs the statements that take no time.
//!
//! An expression gets a [`Reader`], which cannot change the world. A statement gets a [`Stage`].

mod assign;
mod contact;
mod creation;
mod expressions;
mod fault;
mod glance;
mod instants;
mod observer;
mod obstacles;
mod operators;
mod reader;
mod run;
mod stage;

pub use fault::{Cause, Eval, Fault, fault};
pub use glance::Glance;
pub use observer::{Observer, Unobserved, Verdict};
pub use reader::{Reader, Scope};
pub use run::Running;
pub use stage::Stage;

use crate::base::EntityId;
use crate::program::Value;
use crate::program::builtins::{Function, Procedure};

/// The built-ins, which reach into every rule of the simulation and so are supplied from above.
/// Arguments have been checked against the signature.
pub trait Builtins: Sync {
    fn read(
        &self,
        reader: Reader,
        scope: &Scope,
        function: Function,
        of: Option<&Value>,
        args: &[Value],
    ) -> Eval<Value>;
    fn perform(
        &self,
        stage: &mut Stage,
        procedure: Procedure,
        of: Option<&Value>,
        args: &[Value],
    ) -> Eval<Value>;
}

/// The entity that a value names.
pub fn entity(value: &Value) -> Eval<EntityId> {
    match value {
        Value::Entity(id) => Ok(*id),
        other => fault(format!("expected a creature or thing, found {}", other.type_name())),
    }
}

pub fn number(value: &Value) -> Eval<f64> {
    match value {
        Value::Number(number) => Ok(*number),
        other => fault(format!("expected a number, found {}", other.type_name())),
    }
}

/// Keeps infinities and NaN out of the world.
pub fn finite(value: Value) -> Eval<Value> {
    match value {
        Value::Number(number) if !number.is_finite() => fault("the result is too large"),
        Value::Point(point) if !point.is_finite() => fault("the result is too large"),
        value => Ok(value),
    }
}

pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Eval<Value> {
    let items = items.into_iter().map(Into::into).collect();
    crate::program::List::new(items).map(Value::List).or_else(fault)
}
