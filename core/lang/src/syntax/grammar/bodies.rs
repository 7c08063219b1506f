//! The lines between the braces of a kind, entity, crowd, faction, room or status.

use super::expressions::{expr, text};
use super::names::{commas, name, names};
use super::rows::{braces, by_row, first_words, parts};
use super::statements::{headed_block, routine};
use crate::base::Diagnostic;
use crate::base::DiagnosticCode::Grammar;
use crate::base::words::did_you_mean;
use crate::syntax::Syntax;
use crate::syntax::lines::{BODY_LINES, Line};
use crate::syntax::parser::Parser;

pub fn body(p: &mut Parser) {
    if p.sees("{") {
        braces(p, body_line);
    }
}

fn body_line(p: &mut Parser) {
    let is_setting = p.following().is_some_and(|next| next.text == "=");
    if !is_setting && by_row(p, BODY_LINES, |_| true, rest_of_line) {
        return;
    }
    let hint = did_you_mean(p.peek(0).text, first_words(BODY_LINES));
    if !p.at_kind(Syntax::Word) {
        return p.expected("a line such as `speed 3`, `var`, `pursue` or `on`", None);
    }
    let start = p.span();
    let takes_when = p.at("muffles") && !is_setting;
    p.node(Syntax::Setting, |p| {
        name(p);
        p.eat("=");
        expr(p);
        if takes_when {
            p.clause("when", expr);
        }
    });
    if !p.at_line_end() && hint.is_some() {
        p.fail(Diagnostic::error(Grammar, start, "a body has no such line").or_hint(hint));
    }
}

fn rest_of_line(p: &mut Parser, row: &Line) {
    match row.kind {
        Syntax::On => routine(p),
        Syntax::Every => headed_block(p),
        Syntax::Vision => vision(p),
        Syntax::Blocks => blocks(p),
        Syntax::Look => expr(p),
        Syntax::Show => show(p),
        Syntax::Secret => _ = p.clause("known", |p| p.require("to", names)),
        Syntax::Shares => p.require("memory", |p| parts(p, row)),
        Syntax::Judges => judges(p),
        Syntax::Lore => lore(p),
        Syntax::Passion => passion(p),
        _ => parts(p, row),
    }
}

fn vision(p: &mut Parser) {
    expr(p);
    p.clause("by", expr);
    p.clause("range", expr);
}

fn blocks(p: &mut Parser) {
    if !p.eat_any(&["sight", "walking"]) {
        p.expected("`sight` or `walking`", None);
    }
    p.clause("when", expr);
}

fn show(p: &mut Parser) {
    // A variable that is named alone may be called `not` or `if`.
    let ends_value = |text: &str| matches!(text, ";" | "}" | "") || text.eq_ignore_ascii_case("up");
    let is_alone = p.at_kind(Syntax::Word) && p.following().is_none_or(|it| ends_value(it.text));
    let value = if is_alone { name } else { expr };
    value(p);
    if p.eat("up") {
        p.require("to", expr);
    }
}

fn judges(p: &mut Parser) {
    name(p);
    if !p.at("like") && !p.at("trust") {
        p.expected("`like` or `trust`, and an amount", None);
    }
    while p.clause("like", expr) || p.clause("trust", expr) {}
}

fn topic(p: &mut Parser) {
    if p.at_kind(Syntax::OpenQuote) { text(p) } else { name(p) }
}

fn lore(p: &mut Parser) {
    topic(p);
    if p.peek(0).kind == Syntax::OpenQuote {
        p.continue_line();
    }
    commas(p, text);
    if p.sees("when") {
        p.continue_line();
    }
    p.clause("when", expr);
}

fn passion(p: &mut Parser) {
    p.require("by", topic);
    expr(p);
    p.clause("says", text);
}
