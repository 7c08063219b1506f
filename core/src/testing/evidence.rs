//! Shows why a condition came out as it did.

use crate::eval::{Reader, Scope};
use crate::program::builtins::Function;
use crate::program::{Expr, ExprKind, Operator, Value};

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
            lines
                .extend(at.map(|at| format!("{} is at {at}", reader.program.quote(sides[0].span))));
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
