//! Parsing a line by its row of the table, and the brackets that many lines have.

use super::expressions::{args, expr};
use super::names::{commas, name};
use crate::base::Diagnostic;
use crate::base::DiagnosticCode::Unclosed;
use crate::syntax::lines::{DECLARATIONS, Line, Part};
use crate::syntax::parser::Parser;
use crate::syntax::{Role, Syntax};

/// Parses the line by the row for its first word, if there is one among the rows that are `wanted`.
/// `rest` parses what follows that word.
pub fn by_row(
    p: &mut Parser,
    rows: &[Line],
    wanted: fn(Syntax) -> bool,
    rest: fn(&mut Parser, &Line),
) -> bool {
    let row =
        rows.iter().find(|row| row.starts_with_keyword() && wanted(row.kind) && p.at(row.word));
    row.inspect(|row| p.node(row.kind, |p| p.require(row.word, |p| rest(p, row)))).is_some()
}

pub fn first_words(rows: &'static [Line]) -> impl Iterator<Item = &'static str> {
    rows.iter().filter(|row| row.starts_with_keyword()).map(|row| row.word)
}

pub fn parts(p: &mut Parser, row: &Line) {
    parts_with(p, row, |role| match role {
        Role::Value(_) => expr,
        Role::Started | Role::Destination => call,
        _ => name,
    });
}

/// Clauses that are next to each other in the row may come in any order.
pub fn parts_with(p: &mut Parser, row: &Line, rule: fn(Role) -> fn(&mut Parser)) {
    let after_word = |p: &mut Parser, part: &Part| match part.role.map(rule) {
        Some(rule) if part.is_many => commas(p, rule),
        Some(rule) => rule(p),
        None => {}
    };
    for run in row.parts.chunk_by(|a, b| a.is_optional && b.is_optional) {
        if run[0].is_optional {
            while run.iter().any(|it| p.clause(it.word, |p| after_word(p, it))) && run.len() > 1 {}
            continue;
        } else if !run[0].word.is_empty() {
            p.expect(run[0].word);
        }
        after_word(p, &run[0]);
    }
}

/// `goal(args)`
pub fn call(p: &mut Parser) {
    name(p);
    if p.at("(") {
        args(p);
    }
}

/// `{ line; line }`
pub fn braces(p: &mut Parser, line: fn(&mut Parser)) {
    if p.sees("{") {
        p.continue_line();
    }
    if !p.at("{") {
        return p.expect("{");
    }
    p.node(Syntax::Block, |p| {
        let opening = p.span();
        p.bump();
        loop {
            let start = p.begin_line();
            if p.eat("}") {
                break;
            } else if p.done() || starts_declaration(p) {
                let error = Diagnostic::error(Unclosed, opening, "this `{` is never closed");
                p.report_unclosed(error.with_hint("add a `}` where the block ends"));
                break;
            } else if !p.eat(";") {
                line(p);
                p.end_line(start);
            }
        }
    });
}

/// Whether a declaration begins here, which in a block means that a `}` is missing.
fn starts_declaration(p: &Parser) -> bool {
    let is_named = p.following().is_some_and(|next| next.kind != Syntax::Symbol);
    let is_it = |word| match word {
        // A body may have these lines too: it can set a variable that is called `include`.
        "var" | "include" | "extend" | "daylight" => false,
        "external" => external_kind(p).is_some() && p.at(word),
        _ => p.at(word),
    };
    is_named && p.is_unindented() && first_words(DECLARATIONS).any(is_it)
}

/// What the word after `external` declares.
pub fn external_kind(p: &Parser) -> Option<Syntax> {
    match &*p.following()?.text.to_ascii_lowercase() {
        "goal" => Some(Syntax::Goal),
        "define" => Some(Syntax::Define),
        _ => None,
    }
}

/// `(a, b : kind, c = 1)`, which may be left off.
pub fn params(p: &mut Parser) {
    if p.at("(") {
        p.node(Syntax::Params, |p| _ = p.bracketed("(", ")", param));
    }
}

fn param(p: &mut Parser) {
    p.node(Syntax::Param, |p| {
        name(p);
        p.clause(":", name);
        p.clause("=", expr);
    });
}
