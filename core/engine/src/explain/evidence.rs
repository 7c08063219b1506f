//! Shows why a condition came out as it did.

use crate::eval::{Reader, Scope};
use glassmind_lang::base::Person;
use glassmind_lang::base::words::{number, told_apart};
use glassmind_lang::program::builtins::Function;
use glassmind_lang::program::{Expr, ExprKind, Operator, Value};

/// What each telling part of a condition comes to, such as `bob.hp is 7`.
pub fn evidence(reader: Reader, condition: &Expr, scope: &Scope) -> Vec<String> {
    let mut lines = Vec::new();
    gather(reader, condition, scope, &mut lines);
    lines.dedup();
    lines
}

fn gather(reader: Reader, expr: &Expr, scope: &Scope, lines: &mut Vec<String>) {
    let (describe, source) = (reader.describe(), reader.program.quote(expr.span));
    let value = |expr| reader.eval(expr, scope).ok();
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Named(_) | ExprKind::Me => {}
        ExprKind::Not(operand) => gather(reader, operand, scope, lines),
        ExprKind::Binary(Operator::In, sides)
            if matches!(value(&sides[1]), Some(Value::Room(_))) =>
        {
            let at = value(&sides[0]).and_then(|place| reader.point(&place).ok());
            let who = reader.program.quote(sides[0].span);
            lines.extend(at.map(|at| Person(&who).does(&format!("is at {at}"))));
        }
        // Two numbers that differ must not be shown as the same.
        ExprKind::Binary(operator, sides)
            if operator.compares()
                && let [Some(Value::Number(a)), Some(Value::Number(b))] =
                    sides.each_ref().map(value)
                && a != b
                && number(a) == number(b) =>
        {
            let unknown =
                sides.iter().zip(told_apart([a, b])).filter(|it| it.0.constant().is_none());
            lines.extend(
                unknown.map(|(side, n)| format!("{} is {n}", reader.program.quote(side.span))),
            );
        }
        ExprKind::Binary(operator, sides)
            if !matches!(operator, Operator::Index | Operator::Point | Operator::Is) =>
        {
            sides.iter().for_each(|side| gather(reader, side, scope, lines));
        }
        ExprKind::Function(call) if call.target == Function::About => {
            call.args.iter().for_each(|arg| gather(reader, arg, scope, lines));
        }
        ExprKind::Function(call) if call.target.draws() => {}
        _ => lines
            .extend(value(expr).map(|value| format!("{source} is {}", describe.literal(&value)))),
    }
}
