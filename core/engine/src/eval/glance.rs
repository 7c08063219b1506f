//! Expressions that are worked out only to be drawn.

use super::budget::Budget;
use super::{Eval, Reader, Scope, fault};
use crate::world::{Cause, Limit};
use glassmind_lang::program::{Expr, Value};

/// So many steps, for any number of expressions about one moment. They share their route searches,
/// as the rounds of a query do.
pub struct Glance<'a> {
    reader: Reader<'a>,
    budget: Budget,
}

impl<'a> Glance<'a> {
    pub fn new(reader: Reader<'a>, steps: u32) -> Self {
        let budget = Budget::default();
        budget.resume_turn(steps);
        budget.workings.enter();
        Self { reader, budget }
    }

    pub fn eval(&self, expr: &Expr, scope: &Scope) -> Eval<Value> {
        match (Reader { budget: Some(&self.budget), ..self.reader }).eval(expr, scope) {
            Err(error) if error.cause == Cause::Runaway => {
                fault(Limit::Drawing).map_err(|it| it.at(expr.span))
            }
            result => result,
        }
    }
}
