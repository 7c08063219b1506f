//! An observer that keeps one actor's reasoning in one tick, each part as it was at its moment.

use super::evidence::evidence;
use super::look::Look;
use super::variables;
use crate::eval::{Claim, Observer, Reader, Scope, Turn};
use crate::senses::Sightlines;
use crate::world::{Stack, StackId};
use glassmind_lang::base::{EntityId, SortedMap, Span, Text};
use glassmind_lang::map::Cell;
use glassmind_lang::program::{Boost, Expr, ExprKind, Value};

/// A runaway loop would otherwise fill the trace.
const MOST_STATEMENTS: usize = 200;

#[derive(Clone, Debug)]
pub struct Trace {
    pub actor: EntityId,
    pub look: Option<Look>,
    pub scores: SortedMap<StackId, Score>,
    /// In the order in which they ran.
    pub statements: Vec<Statement>,
    /// Those of the stack that is being scored.
    terms: Vec<ScoreTerm>,
}

#[derive(Clone, Debug)]
pub struct Score {
    /// As it was when it was scored.
    pub stack: Stack,
    /// None if one of them erred, and so none counts.
    pub terms: Option<Vec<ScoreTerm>>,
    pub total: f64,
    pub claim: Claim,
    /// What it did with its turn, if it got one.
    pub turn: Option<Turn>,
}

/// One `boost` line.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoreTerm {
    pub amount: Span,
    pub condition: Option<Span>,
    pub given: Option<f64>,
    /// Whether it was passed over for reading a variable that has no value yet.
    pub is_premature: bool,
    /// What the parts of its condition, or else of its amount, came to.
    pub evidence: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub span: Span,
    /// The variables that it can name, just before it ran.
    pub variables: Vec<(Text, Value)>,
}

impl Trace {
    pub fn of(actor: EntityId) -> Self {
        let (scores, statements, terms) = Default::default();
        Self { actor, look: None, scores, statements, terms }
    }
}

impl Observer for Trace {
    fn watches(&self, entity: EntityId) -> bool {
        entity == self.actor
    }

    fn look(&mut self, reader: Reader, viewer: EntityId, screens: &[(Cell, EntityId)]) {
        self.look = Some(Look::new(reader, viewer, Sightlines::past(reader, screens.into())));
    }

    fn boost(&mut self, reader: Reader, scope: &Scope, boost: &Boost, given: Option<f64>) {
        let when = boost.when.as_ref();
        let is_refused = when.is_some_and(|when| matches!(reader.holds(when, scope), Ok(false)));
        // An expression of one part is its own evidence.
        let has_parts = |expr: &&Expr| matches!(expr.kind, ExprKind::Binary(..) | ExprKind::Not(_));
        let telling = Some(when.unwrap_or(&boost.amount)).filter(has_parts);
        self.terms.push(ScoreTerm {
            amount: boost.amount.span,
            condition: when.map(|when| when.span),
            given,
            is_premature: given.is_none() && !is_refused,
            evidence: telling.map(|expr| evidence(reader, expr, scope)).unwrap_or_default(),
        });
    }

    fn score(&mut self, _: EntityId, stack: &Stack, total: Option<f64>, claim: Claim) {
        let terms = Some(std::mem::take(&mut self.terms)).filter(|_| total.is_some());
        let total = total.unwrap_or(stack.base_priority());
        self.scores
            .insert(stack.id, Score { stack: stack.clone(), terms, total, claim, turn: None });
    }

    fn turn(&mut self, _: EntityId, stack: StackId, turn: Turn) {
        self.scores.get_mut(&stack).into_iter().for_each(|score| score.turn = Some(turn));
    }

    fn statement(&mut self, reader: Reader, scope: &Scope, span: Span) {
        if scope.me == Some(self.actor) && self.statements.len() < MOST_STATEMENTS {
            let variables = variables::at_statement(reader.program, span, scope.locals);
            self.statements.push(Statement { span, variables });
        }
    }
}
