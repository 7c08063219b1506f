//! Reading the receiver and arguments that a built-in was given.

use crate::eval::{self, Eval, Reader, fault, wrong_value};
use crate::world::{Cause, Entity, Holder, Subject};
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::program::{Type, Value};

/// A call's receiver and arguments.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub reader: Reader<'a>,
    pub of: Option<&'a Value>,
    pub args: &'a [Value],
}

impl<'a> Call<'a> {
    #[inline]
    pub fn me(self) -> Eval<EntityId> {
        self.body().map(|body| body.id)
    }

    #[inline]
    pub fn body(self) -> Eval<&'a Entity> {
        match self.of {
            Some(&Value::Entity(id)) => self.reader.known(id),
            Some(other) => wrong_value(Type::Entity, other),
            None => fault(Cause::NoReceiver),
        }
    }

    pub fn holder(self) -> Eval<Holder> {
        if let Some(&Value::Faction(faction)) = self.of {
            Ok(Holder::Faction(faction))
        } else {
            self.me().map(Holder::Entity)
        }
    }

    #[inline]
    pub fn entity(self, index: usize) -> Eval<EntityId> {
        eval::entity(&self.args[index])
    }

    #[inline]
    pub fn number(self, index: usize) -> Eval<f64> {
        eval::number(&self.args[index])
    }

    #[inline]
    pub fn point(self, index: usize) -> Eval<Point> {
        self.reader.point(&self.args[index])
    }

    pub fn text(self, index: usize) -> &'a str {
        if let Some(Value::Text(text)) = self.args.get(index) { text } else { "" }
    }

    #[inline]
    pub fn list(self, index: usize) -> Eval<&'a [Value]> {
        let Value::List(items) = &self.args[index] else {
            return wrong_value(Type::List, &self.args[index]);
        };
        Ok(items)
    }

    pub fn subject(self, index: usize) -> Eval<Subject> {
        let found = &self.args[index];
        Subject::of(found).map_or_else(|| fault(Cause::NotASubject(found.clone())), Ok)
    }
}
