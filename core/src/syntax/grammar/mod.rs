//! The grammar, by recursive descent. A line is chosen by its first word from a table of rules.

mod declarations;
mod effects;
mod expressions;
mod society;
mod statements;

use super::Syntax;
use super::parser::Parser;
use crate::base::{Diagnostic, limits};

/// A line's first word, the node it makes, and how the rest of it is parsed.
type Rule = (&'static str, Syntax, fn(&mut Parser));

pub fn file(p: &mut Parser) {
    while !p.done() {
        let start = p.begin_line();
        if p.eat(";") {
            continue;
        }
        let (mark, mistakes) = (p.mark(), p.mistakes());
        declarations::declaration(p);
        if p.at("}") {
            p.fail(Diagnostic::error(p.span(), "this `}` closes nothing").with_hint("remove it"));
            p.bump();
        }
        p.end_line(start);
        if p.mistakes() > mistakes {
            p.wrap(mark, Syntax::Broken);
        }
    }
}

/// Parses the line by the rule for its first word, if there is one.
fn by_rule(p: &mut Parser, rules: &[Rule]) -> bool {
    let rule = rules.iter().find(|rule| p.at(rule.0));
    if let Some(&(word, kind, rest)) = rule {
        p.node(kind, |p| p.require(word, rest));
    }
    rule.is_some()
}

fn first_words(rules: &'static [Rule]) -> impl Iterator<Item = &'static str> {
    rules.iter().map(|rule| rule.0)
}

/// `{ line; line }`
fn braces(p: &mut Parser, line: fn(&mut Parser)) {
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
            } else if p.done() || declarations::starts_here(p) {
                let error = Diagnostic::error(opening, "this `{` is never closed");
                p.report_unclosed(error.with_hint("add a `}` where the block ends"));
                break;
            } else if !p.eat(";") {
                line(p);
                p.end_line(start);
            }
        }
    });
}

fn name(p: &mut Parser) {
    if !p.at_kind(Syntax::Word) {
        return p.expected("a name", None);
    }
    if p.peek(0).text.chars().count() > limits::NAME_LENGTH {
        let message = format!("a name may have at most {} letters", limits::NAME_LENGTH);
        p.report(Diagnostic::error(p.span(), message));
    }
    let mark = p.mark();
    p.bump();
    p.wrap(mark, Syntax::Name);
}

fn names(p: &mut Parser) {
    commas(p, name);
}

/// `item, item, item`
fn commas(p: &mut Parser, item: fn(&mut Parser)) {
    item(p);
    while p.eat(",") {
        p.continue_line();
        item(p);
    }
}

/// `(a, b : kind, c = 1)`, which may be left off.
fn params(p: &mut Parser) {
    if p.at("(") {
        p.node(Syntax::Params, |p| _ = p.bracketed("(", ")", param));
    }
}

fn param(p: &mut Parser) {
    p.node(Syntax::Param, |p| {
        name(p);
        p.clause(":", name);
        p.clause("=", expressions::expr);
    });
}
