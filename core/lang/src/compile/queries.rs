//! Comprehensions and `best`.

use super::compiler::{Attempt, Bound};
use super::writer::Writer;
use crate::base::DiagnosticCode::WrongType;
use crate::program::*;
use crate::syntax::{Node, Syntax};

impl Writer<'_> {
    pub(super) fn query(&mut self, node: &Node) -> Attempt<ExprKind> {
        let is_best = node.kind() == Syntax::Best;
        let list = self.c.part(node, "in")?;
        let items = self.expr(&list)?;
        if let Some(value) =
            items.constant().filter(|it| !matches!(it, Value::List(_) | Value::Range(..)))
        {
            let message = format!("expected a list or a range, found {}", value.type_name());
            let hint = matches!(value, Value::Kind(_))
                .then(|| format!("write `seen({list})` or `all({list})`"));
            let room =
                matches!(value, Value::Room(_)).then(|| format!("write `open_cells({list})`"));
            return Err(self.c.error(WrongType, &list, message).or_hint(hint.or(room)));
        }
        let name = self.c.part(node, if is_best { "best" } else { "for" })?;
        let value = if is_best { self.c.part(node, "by")? } else { self.c.first(node)? };
        self.c.bind(&name, Bound::Item(self.queries))?;

        self.queries += 1;
        let filter = self.optional(node, "if");
        let value = self.expr(&value);
        self.queries -= 1;

        let mut tests = Vec::new();
        filter?.into_iter().for_each(|filter| self.split(filter, &mut tests));
        let source = self.c.program.quote(self.c.span(node)).into();
        let query = Box::new(Query { source, items, tests, value: self.quoted(value?) });
        Ok(if is_best { ExprKind::Best(query) } else { ExprKind::Comprehension(query) })
    }

    fn split(&self, condition: Expr, tests: &mut Vec<Quoted>) {
        match condition.kind {
            ExprKind::Binary(Operator::And, sides) => {
                let [left, right] = *sides;
                self.split(left, tests);
                self.split(right, tests);
            }
            _ => tests.push(self.quoted(condition)),
        }
    }

    fn quoted(&self, expr: Expr) -> Quoted {
        Quoted { source: self.c.program.quote(expr.span).into(), expr }
    }
}
