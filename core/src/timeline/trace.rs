//! An observer that keeps one actor's reasoning in one tick.

use std::collections::BTreeMap;

use crate::base::{EntityId, Span};
use crate::eval::Observer;
use crate::program::Boost;
use crate::world::StackId;

#[derive(Clone, Debug)]
pub struct Trace {
    pub actor: EntityId,
    pub scores: BTreeMap<StackId, Score>,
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

impl Trace {
    pub fn of(actor: EntityId) -> Self {
        Self { actor, scores: BTreeMap::new() }
    }
}

impl Observer for Trace {
    fn watches(&self, entity: EntityId) -> bool {
        entity == self.actor
    }

    fn boost(&mut self, _: EntityId, stack: StackId, boost: &Boost, given: Option<f64>) {
        let term = Term {
            amount: boost.amount.span,
            condition: boost.when.as_ref().map(|when| when.span),
            given,
        };
        self.scores.entry(stack).or_default().terms.push(term);
    }

    fn score(&mut self, _: EntityId, stack: StackId, priority: f64, total: f64) {
        let score = self.scores.entry(stack).or_default();
        (score.priority, score.total) = (priority, total);
    }
}
