//! Expressions, by precedence climbing.

use std::cell::Cell;

use super::names::name;
use crate::base::DiagnosticCode::{Grammar, Unclosed};
use crate::base::{Diagnostic, Span, time};
use crate::syntax::Syntax;
use crate::syntax::parser::Parser;

/// Binary operators, loosest first.
const LEVELS: [&[&str]; 6] = [
    &["or"],
    &["and"],
    &["==", "!=", "<=", ">=", "<", ">", "is", "in"],
    &[".."],
    &["+", "-"],
    &["*", "/", "%"],
];
const COMPARISON: usize = 2;

pub fn expr(p: &mut Parser) {
    binary(p, 0);
}

fn binary(p: &mut Parser, loosest: usize) {
    p.nested(|p| {
        let mark = p.mark();
        operand(p);
        while let Some(level) = eat_operator(p, loosest) {
            p.continue_line();
            binary(p, level + 1);
            p.wrap(mark, Syntax::Binary);
            p.deepen();
        }
    });
}

/// Consumes an operator that binds at least as tightly as `loosest`, and gives its level.
fn eat_operator(p: &mut Parser, loosest: usize) -> Option<usize> {
    if loosest <= COMPARISON {
        let in_follows = p.following().is_some_and(|next| next.text.eq_ignore_ascii_case("in"));
        if p.eat("is") {
            p.eat("not");
            return Some(COMPARISON);
        } else if in_follows && p.eat("not") {
            p.eat("in");
            return Some(COMPARISON);
        }
    }
    (loosest..LEVELS.len()).find(|&level| p.eat_any(LEVELS[level]))
}

fn operand(p: &mut Parser) {
    if p.at("not") {
        p.node(Syntax::Unary, |p| p.require("not", |p| binary(p, COMPARISON)));
    } else if p.at("-") {
        p.node(Syntax::Unary, |p| p.require("-", operand));
    } else if p.at("if") {
        p.node(Syntax::Choice, choice);
    } else if p.at("best") && names_items(p) {
        p.node(Syntax::Best, best);
    } else {
        postfix(p);
    }
}

fn choice(p: &mut Parser) {
    p.require("if", expr);
    p.require("then", expr);
    if p.sees("else") {
        p.continue_line();
    }
    p.require("else", expr);
}

/// Whether `NAME in` follows this word. In `best not in xs`, `best` is a variable.
fn names_items(p: &Parser) -> bool {
    let is_operator =
        |word: &str| ["not", "and", "or", "is"].contains(&&*word.to_ascii_lowercase());
    p.following().is_some_and(|next| next.kind == Syntax::Word && !is_operator(next.text))
        && p.peek(2).text.eq_ignore_ascii_case("in")
}

fn best(p: &mut Parser) {
    p.require("best", items);
    if p.sees("by") {
        p.continue_line();
    }
    p.require("by", expr);
}

/// `NAME in LIST [if C]`
fn items(p: &mut Parser) {
    name(p);
    p.require("in", expr);
    if p.sees("if") {
        p.continue_line();
    }
    p.clause("if", expr);
}

fn list(p: &mut Parser) {
    let (mark, opening, has_for) = (p.mark(), p.span(), Cell::new(false));
    let item = |p: &mut Parser| {
        expr(p);
        has_for.set(p.clause("for", items) || has_for.get());
    };
    let mut count = 0;
    p.nested(|p| count = p.bracketed("[", "]", item));
    if has_for.get() && count > 1 {
        let error = Diagnostic::error(Grammar, opening, "a list with `for` has no other items");
        p.report(error.with_hint("join two lists with `+`"));
    }
    p.wrap(mark, if has_for.get() { Syntax::Comprehension } else { Syntax::List });
}

fn postfix(p: &mut Parser) {
    let (mark, mut callable) = (p.mark(), p.at_kind(Syntax::Word));
    atom(p);
    loop {
        let kind = if p.clause(".", name) {
            Syntax::Field
        } else if callable && p.at("(") {
            args(p);
            Syntax::Call
        } else if p.at("[") {
            let opening = p.span();
            if p.bracketed("[", "]", expr) != 1 {
                p.report(Diagnostic::error(
                    Grammar,
                    opening,
                    "an index is one number, like `stops[0]`",
                ));
            }
            Syntax::Index
        } else {
            return;
        };
        callable = kind == Syntax::Field;
        p.wrap(mark, kind);
        p.deepen();
    }
}

pub fn args(p: &mut Parser) {
    p.node(Syntax::Args, |p| _ = p.bracketed("(", ")", expr));
}

fn atom(p: &mut Parser) {
    if p.at_kind(Syntax::Word) {
        name(p);
    } else if p.at_kind(Syntax::Digits) {
        p.node(Syntax::Number, number);
    } else if p.at_kind(Syntax::OpenQuote) {
        text(p);
    } else if p.at("[") {
        list(p);
    } else if p.at("(") {
        group_or_point(p);
    } else {
        p.expected("a value", None);
    }
}

pub fn number(p: &mut Parser) {
    let digits = p.peek(0).text;
    if time::parse(digits).is_none() {
        let message = format!("`{}` is not a number", crate::base::words::shorten(digits, 30));
        let hint = "the units of time are `s`, `min`, `h` and `d`";
        p.report(Diagnostic::error(Grammar, p.span(), message).with_hint(hint));
    }
    p.bump();
}

fn group_or_point(p: &mut Parser) {
    let (mark, opening) = (p.mark(), p.span());
    let count = p.bracketed("(", ")", expr);
    if !matches!(count, 1 | 2) {
        let error = Diagnostic::error(Grammar, opening, "a point has two numbers, like `(3, 4)`");
        p.report(error.with_hint("decimals are written with a dot, and lists with `[ ]`"));
    }
    p.wrap(mark, if count == 1 { Syntax::Group } else { Syntax::Point });
}

pub fn text(p: &mut Parser) {
    if !p.at_kind(Syntax::OpenQuote) {
        return p.expected("text in double quotes", None);
    }
    p.node(Syntax::Text, |p| {
        let opening = p.span();
        p.bump();
        while !p.at_kind(Syntax::CloseQuote) {
            if p.at_kind(Syntax::Characters) {
                p.bump();
            } else if p.at_kind(Syntax::OpenInsert) {
                insert(p);
            } else {
                return unclosed_text(p, opening);
            }
        }
        p.bump();
    });
}

fn insert(p: &mut Parser) {
    let opening = p.span();
    p.bump();
    let error = Diagnostic::error(Grammar, opening, "a `{` in text takes a value and then `}`")
        .with_hint("write `\\{` for a plain brace");
    if p.at_kind(Syntax::CloseInsert) {
        return p.fail(error);
    }
    expr(p);
    if p.at_kind(Syntax::CloseInsert) { p.bump() } else { p.fail(error) }
}

fn unclosed_text(p: &mut Parser, opening: Span) {
    let error = Diagnostic::error(Unclosed, opening, "this text is never closed");
    p.fail(error.with_hint("add a `\"` before the end of the line"));
}
