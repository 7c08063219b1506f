//! The top level of a file.

use super::bodies::body;
use super::effects::effect;
use super::expressions::{expr, text};
use super::names::name;
use super::rows::{by_row, external_kind, first_words, params, parts};
use super::statements::{block, routine};
use crate::base::Diagnostic;
use crate::base::DiagnosticCode::{Grammar, Unclosed};
use crate::base::words::did_you_mean;
use crate::syntax::Syntax;
use crate::syntax::lexer::is_quote;
use crate::syntax::lines::{DECLARATIONS, Line};
use crate::syntax::parser::Parser;

pub fn file(p: &mut Parser) {
    while !p.done() {
        let start = p.begin_line();
        if p.eat(";") {
            continue;
        }
        let (mark, mistakes) = (p.mark(), p.mistakes());
        declaration(p);
        if p.at("}") {
            p.fail(
                Diagnostic::error(Grammar, p.span(), "this `}` closes nothing")
                    .with_hint("remove it"),
            );
            p.bump();
        }
        p.end_line(start);
        if p.mistakes() > mistakes {
            p.wrap(mark, Syntax::Broken);
        }
    }
}

fn declaration(p: &mut Parser) {
    if p.at("external") {
        external(p);
    } else if !by_row(p, DECLARATIONS, |_| true, rest_of_declaration) && !p.at("}") {
        let hint = did_you_mean(p.peek(0).text, first_words(DECLARATIONS));
        p.expected("a declaration such as `map`, `kind`, `actor`, `goal` or `test`", hint);
    }
}

fn rest_of_declaration(p: &mut Parser, row: &Line) {
    match row.kind {
        Syntax::Title | Syntax::Include => text(p),
        Syntax::Map => map(p),
        Syntax::Stat => stat(p, row),
        Syntax::Effect => effect(p),
        Syntax::Define => define(p),
        Syntax::Goal if row.word == "goal" => routine(p),
        Syntax::Goal | Syntax::Command => command(p),
        Syntax::Crowd => crowd(p),
        Syntax::Extend => {
            name(p);
            if p.sees("{") { body(p) } else { p.expect("{") }
        }
        Syntax::Test => {
            text(p);
            block(p);
        }
        Syntax::Room | Syntax::Status | Syntax::Kind | Syntax::Entity | Syntax::Faction => {
            parts(p, row);
            body(p);
        }
        _ => parts(p, row),
    }
}

fn external(p: &mut Parser) {
    let Some(kind) = external_kind(p) else {
        p.expect("external");
        let hint = "an action is `external goal NAME { … }`, a value `external define NAME = …`";
        return p.expected("`goal` or `define`", Some(hint.into()));
    };
    p.node(kind, |p| {
        p.expect("external");
        _ = p.clause("goal", routine) || p.clause("define", define);
    });
}

fn map(p: &mut Parser) {
    if p.peek(0).kind == Syntax::MapRows {
        let rows = p.peek(0).text;
        if rows.chars().count() < 6 || !rows.chars().rev().take(3).all(is_quote) {
            let span = crate::base::Span { end: p.span().start, ..p.span() };
            let error = Diagnostic::error(Unclosed, span, "this map is never closed");
            p.report(error.with_hint("add `\"\"\"` under its last row"));
        }
        p.bump();
    } else if p.clause("open", expr) {
        p.require("by", expr);
    } else {
        p.expected("rows between `\"\"\"`, or a size such as `open 20 by 10`", None);
    }
}

fn stat(p: &mut Parser, row: &Line) {
    parts(p, row);
    if !p.eat_any(&["good", "bad"]) {
        p.expected(
            "`good` or `bad`",
            Some("say whether an NPC should want more of it, or less".into()),
        );
    }
}

fn define(p: &mut Parser) {
    name(p);
    params(p);
    p.expect("=");
    p.continue_line();
    expr(p);
}

fn command(p: &mut Parser) {
    name(p);
    params(p);
    p.clause("when", expr);
    block(p);
}

fn crowd(p: &mut Parser) {
    expr(p);
    name(p);
    if !p.eat("anywhere") && !p.clause("in", name) {
        p.expected("`anywhere`, or `in` and a room", None);
    }
    body(p);
}
