//! The `icon`, `colour` and `show` lines of a body.

use std::sync::Arc;

use super::compiler::{Attempt, Compiler};
use super::writer::Writer;
use crate::base::DiagnosticCode::OutOfRange;
use crate::base::{Diagnostic, Severity, is_colour};
use crate::program::*;
use crate::syntax::{Node, NodeExt, Role, Syntax};

/// What fills the bar of a field that is named alone.
const USUAL_FULL: f64 = 10.0;

pub fn look(c: &mut Compiler, looks: &mut Looks, line: &Node) -> Attempt<()> {
    let node = c.first(line)?;
    let is_name = node.kind() == Syntax::Name;
    if line.has("icon") {
        looks.icon = Some(if is_name { node.key().into() } else { c.text(&node)? });
        return Ok(());
    }
    let colour = match is_name && c.checked.meaning(&node).is_none() {
        true => Expr { kind: ExprKind::Constant(node.key().as_str().into()), span: c.span(&node) },
        false => value(c, &node)?,
    };
    check_colours(c, &colour, Severity::Warning);
    let is_unknown = matches!(colour.constant(), Some(Value::Text(word)) if !is_colour(word));
    looks.colour = (!is_unknown).then(|| Arc::new(colour));
    Ok(())
}

/// `severity` is that of an unknown word. A line with nothing but one still runs.
fn check_colours(c: &mut Compiler, colour: &Expr, severity: Severity) {
    let is_word = match &colour.kind {
        ExprKind::Choice(parts) => {
            return parts[1..].iter().for_each(|part| check_colours(c, part, Severity::Error));
        }
        ExprKind::Constant(Value::None) => return,
        ExprKind::Constant(Value::Text(text)) if is_colour(text) => return,
        ExprKind::Constant(Value::Text(text)) => text.bytes().all(|it| it.is_ascii_alphabetic()),
        ExprKind::Constant(_) => false,
        _ => return,
    };
    let (span, message) = (colour.span, "this is not a colour");
    let found = match is_word && severity == Severity::Warning {
        true => Diagnostic::warning(OutOfRange, span, message),
        false => Diagnostic::error(OutOfRange, span, message),
    };
    c.report(found.with_hint("write a name such as `\"teal\"`, or digits such as `\"#d95f02\"`"));
}

pub fn show(c: &mut Compiler, looks: &mut Looks, line: &Node) -> Attempt<()> {
    let node = c.first(line)?;
    let value = value(c, &node)?;
    let usual = Expr { kind: ExprKind::Constant(USUAL_FULL.into()), span: value.span };
    let is_field = c.checked.role(&node) == Role::Member;
    let full = Writer::new(c).optional(line, "to")?.or(is_field.then_some(usual));
    if let Some(full) = line.after("to").filter(|_| full.iter().any(|it| it.constant().is_some())) {
        c.positive(&full)?;
    }
    let name = match &value.kind {
        ExprKind::Field(owner, field) if matches!(owner.kind, ExprKind::Me) => field.name.clone(),
        _ => node.to_string().into(),
    };
    looks.shows.retain(|earlier| earlier.name != name);
    looks.shows.push(Arc::new(ShowLine { name, value, full }));
    Ok(())
}

/// A field's name alone is short for `self.NAME`.
fn value(c: &mut Compiler, node: &Node) -> Attempt<Expr> {
    if c.checked.role(node) != Role::Member {
        return Writer::new(c).expr(node);
    }
    let span = c.span(node);
    let me = Box::new(Expr { kind: ExprKind::Me, span });
    Ok(Expr { kind: ExprKind::Field(me, c.field(node)?), span })
}
