//! An observer that keeps one actor's reasoning in one tick.

use std::collections::BTreeMap;

use crate::base::{EntityId, Span, Text};
use crate::eval::{Observer, Reader, Scope, Verdict};
use crate::program::{Boost, Value};
use crate::world::StackId;

/// A runaway loop would otherwise fill the trace.
const MOST_STATEMENTS: usize = 200;

#[derive(Clone, Debug)]
pub struct Trace {
    pub actor: EntityId,
    pub scores: BTreeMap<StackId, Score>,
    pub sight: Vec<(EntityId, Verdict)>,
    /// In the order in which they ran.
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub priority: f64,
    pub terms: Vec<Term>,
    pub total: f64,
}

/// One `boost` line.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub amount: Span,
    pub condition: Option<Span>,
    pub given: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub span: Span,
    /// Its goal's variables just before it ran.
    pub variables: Vec<(Text, Value)>,
}

impl Trace {
    pub fn of(actor: EntityId) -> Self {
        Self { actor, scores: BTreeMap::new(), sight: Vec::new(), statements: Vec::new() }
    }
}

impl Observer for Trace {
    fn watches(&self, entity: EntityId) -> bool {
        entity == self.actor
    }

    fn boost(&mut self, _: EntityId, stack: StackId, boost: &Boost, given: Option<f64>) {
        let condition = boost.when.as_ref().map(|when| when.span);
        self.scores.entry(stack).or_default().terms.push(Term {
            amount: boost.amount.span,
            condition,
            given,
        });
    }

    fn score(&mut self, _: EntityId, stack: StackId, priority: f64, total: f64) {
        let score = self.scores.entry(stack).or_default();
        (score.priority, score.total) = (priority, total);
    }

    fn sight(&mut self, _: EntityId, target: EntityId, verdict: Verdict) {
        self.sight.push((target, verdict));
    }

    fn statement(&mut self, reader: Reader, scope: &Scope, span: Span) {
        if scope.me == Some(self.actor) && self.statements.len() < MOST_STATEMENTS {
            let locals = reader
                .frame(scope)
                .into_iter()
                .flat_map(|frame| &reader.program.goals[frame.goal].locals);
            let named = locals
                .zip(scope.locals)
                .filter(|(local, value)| !local.name.is_empty() && **value != Value::Unset);
            let variables =
                named.map(|(local, value)| (local.name.clone(), value.clone())).collect();
            self.statements.push(Statement { span, variables });
        }
    }
}
