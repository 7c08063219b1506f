//! Comprehensions and `best`.

use super::{Eval, Reader, Scope, Stage, list};
use crate::world::{Expected, Ranking, Standing};
use glassmind_lang::base::{Sorting, Span};
use glassmind_lang::program::{Expr, ExprKind, Query, Quoted, Type, Value};

/// Of more candidates than this, a ranking keeps the best.
const MOST_RANKED: usize = 2000;

impl Reader<'_> {
    #[inline(never)]
    pub(super) fn comprehension(self, query: &Query, scope: &Scope) -> Eval<Value> {
        let mut made = Vec::new();
        self.each_item(query, scope, &mut |_, scope| {
            for test in &query.tests {
                if !self.holds(&test.expr, scope)? {
                    return Ok(());
                }
            }
            self.eval(&query.value.expr, scope).map(|item| made.push(item))
        })?;
        list(made)
    }

    #[inline(never)]
    pub(super) fn best(self, query: &Query, span: Span, scope: &Scope) -> Eval<Value> {
        let mut entries = Vec::new();
        self.each_item(query, scope, &mut |item, scope| {
            self.standing(query, scope).map(|standing| entries.push((item.clone(), standing)))
        })?;
        let count = entries.len();
        if count > MOST_RANKED {
            entries.order_by(|a, b| a.1.rank(&b.1));
            entries.truncate(MOST_RANKED);
        }
        let first = entries.iter().min_by(|a, b| a.1.rank(&b.1));
        let winner = first.filter(|it| it.1.score().is_some()).map(|it| it.0.clone());

        // One that is inside another is only a step of that one's.
        let workings = self.budget.map(|it| &it.workings).filter(|it| !it.is_in_query());
        if let Some((workings, me)) = workings.zip(scope.me) {
            let stack = scope.frame.map(|(index, _)| self.entity(me).mind.stacks[index].id);
            let (source, tick) = (query.source.clone(), self.state.step);
            let ranking =
                Ranking { stack, source, span: Some(span), tick, count, entries: entries.into() };
            workings.note(me, ranking);
        }
        Ok(winner.into())
    }

    /// A candidate that meets `none`, as one with no route does, is left out and is no error.
    fn standing(self, query: &Query, scope: &Scope) -> Eval<Standing> {
        let met_none = |part: &Quoted, result: Eval<Standing>| match result {
            Err(fault) if fault.is_about_none() => Ok(Standing::MetNone(part.source.clone())),
            other => other,
        };
        for test in &query.tests {
            if let Some(failure) = self.failure(test, scope).transpose() {
                return met_none(test, failure);
            }
        }
        let score = self.eval(&query.value.expr, scope).and_then(|score| match score {
            Value::Number(score) => Ok(Standing::Scored(score)),
            Value::None => Ok(Standing::MetNone(query.value.source.clone())),
            other => Err(self.wrong_type(&query.value.expr, Type::Number, &other)),
        });
        met_none(&query.value, score)
    }

    fn failure(self, test: &Quoted, scope: &Scope) -> Eval<Option<Standing>> {
        let (holds, found) = match &test.expr {
            Expr { kind: ExprKind::Binary(operator, sides), span } if operator.compares() => {
                let (left, right) = (self.eval(&sides[0], scope)?, self.eval(&sides[1], scope)?);
                let holds = self.operate(*operator, &left, &right).map_err(|it| it.at(*span))?;
                let is_worked_out = sides[0].constant().is_none();
                (
                    holds == true.into(),
                    if let (Value::Number(n), true) = (left, is_worked_out) {
                        Some(n)
                    } else {
                        None
                    },
                )
            }
            other => (self.holds(other, scope)?, None),
        };
        Ok((!holds).then(|| Standing::Failed(test.source.clone(), found)))
    }

    /// Each round has the variables of `scope`, and its item after them.
    fn each_item(
        self,
        query: &Query,
        scope: &Scope,
        round: &mut dyn FnMut(&Value, &Scope) -> Eval<()>,
    ) -> Eval<()> {
        let items = self.eval(&query.items, scope)?;
        if !matches!(items, Value::List(_) | Value::Range(..)) {
            return Err(self.wrong_type(&query.items, Expected::ListOrRange, &items));
        }
        self.spend(1 + scope.locals.len() / 16)?;
        let mut locals = [scope.locals, &[Value::None]].concat();
        let parts = query.tests.iter().chain([&query.value]);
        let steps = 1 + parts.map(|part| part.expr.span.bytes().len()).sum::<usize>() / 128;

        let workings = self.budget.map(|budget| &budget.workings);
        workings.inspect(|it| it.enter());
        let result = (0..).map_while(|index| items.item(f64::from(index))).try_for_each(|item| {
            self.spend(steps)?;
            locals[scope.locals.len()] = item.clone();
            round(&item, &Scope { locals: &locals, ..*scope })
        });
        workings.inspect(|it| it.leave());
        result
    }
}

impl Stage<'_> {
    /// Gives each actor the rankings that it has made.
    pub(crate) fn keep_rankings(&mut self) {
        for (id, ranking) in self.budget.workings.rankings.take() {
            if self.state.entities.get(id).is_some() {
                self.entity(id).mind.keep(ranking);
            }
        }
    }
}
