//! The lines of goals, handlers, commands and tests. Where each may stand is for the compiler
//! to say, since it can give the better message.

use super::expressions::{args, expr};
use super::{Rule, braces, by_rule, commas, first_words, name, params};
use crate::base::Diagnostic;
use crate::base::words::did_you_mean;
use crate::syntax::Syntax;
use crate::syntax::parser::Parser;

const STATEMENTS: &[Rule] = &[
    ("state", Syntax::State, routine),
    ("on", Syntax::On, routine),
    ("every", Syntax::Every, headed_block),
    ("boost", Syntax::Boost, boost),
    ("when", Syntax::When, when),
    ("let", Syntax::Let, let_),
    ("if", Syntax::If, if_),
    ("while", Syntax::While, headed_block),
    ("for", Syntax::For, for_),
    ("break", Syntax::Break, nothing),
    ("wait", Syntax::Wait, expr),
    ("sleep", Syntax::Sleep, expr),
    ("pursue", Syntax::Pursue, pursue),
    ("drop", Syntax::Drop, expr),
    ("say", Syntax::Say, say),
    ("note", Syntax::Note, expr),
    ("noise", Syntax::Noise, noise),
    ("remove", Syntax::Remove, expr),
    ("place", Syntax::Place, placing),
    ("tell", Syntax::Tell, headed_block),
    ("as", Syntax::Tell, headed_block),
    ("seeds", Syntax::Seeds, |p| commas(p, expr)),
    ("run", Syntax::Run, expr),
    ("expect", Syntax::Expect, expect),
    ("skip", Syntax::Skip, expr),
    ("restart", Syntax::Restart, nothing),
];

const TRANSITIONS: &[Rule] = &[
    ("goto", Syntax::Goto, goto),
    ("repeat", Syntax::Repeat, delay),
    ("finish", Syntax::Finish, result),
    ("fail", Syntax::Fail, result),
];

/// Statements whose result `let` or `=` can keep.
const SOURCES: &[Rule] = &[("do", Syntax::Do, do_), ("spawn", Syntax::Spawn, placing)];

const ASSIGNMENTS: [&str; 3] = ["=", "+=", "-="];

pub fn block(p: &mut Parser) {
    braces(p, statement);
}

/// `name(params) { … }`
pub fn routine(p: &mut Parser) {
    name(p);
    params(p);
    block(p);
}

/// `expr { … }`
pub fn headed_block(p: &mut Parser) {
    expr(p);
    block(p);
}

fn statement(p: &mut Parser) {
    let is_line_of_dialogue =
        p.following().is_some_and(|next| next.text.eq_ignore_ascii_case("says"));
    if is_line_of_dialogue && p.peek(2).kind == Syntax::OpenQuote {
        return p.node(Syntax::Says, |p| {
            name(p);
            p.require("says", expr);
        });
    }
    let by_keyword = !starts_with_name(p)
        && [STATEMENTS, TRANSITIONS, SOURCES].into_iter().any(|rules| by_rule(p, rules));
    if !by_keyword {
        assignment_or_call(p);
    }
}

/// Whether the first word is the user's own name, even if it is spelt like a keyword.
fn starts_with_name(p: &Parser) -> bool {
    p.following().is_some_and(|next| match next.text {
        "=" | "+=" | "-=" | "." => true,
        "[" => next.start == p.peek(0).end() && !p.at("finish"),
        "(" => next.start == p.peek(0).end() && p.is_command(p.peek(0).text),
        _ => false,
    })
}

fn assignment_or_call(p: &mut Parser) {
    let (mark, first, start) = (p.mark(), p.peek(0), p.span());
    let is_lone_word = first.kind == Syntax::Word
        && p.following().is_some_and(|next| next.kind != Syntax::Symbol || next.text == "{");
    if is_lone_word {
        let keywords = [STATEMENTS, TRANSITIONS, SOURCES].into_iter().flat_map(first_words);
        let error = Diagnostic::error(start, format!("no statement starts with `{}`", first.text));
        return p.fail(error.or_hint(match first.text {
            "var" => Some("a goal's variables are made with `let`".into()),
            "return" => Some("write `finish`".into()),
            "else" => Some("`else` follows the block of an `if`, or a `do`".into()),
            word => did_you_mean(word, keywords),
        }));
    }
    expr(p);
    if p.eat_any(&ASSIGNMENTS) {
        source(p);
        p.wrap(mark, Syntax::Assign);
    } else {
        p.wrap(mark, Syntax::CallStatement);
    }
}

fn source(p: &mut Parser) {
    let is_operator =
        |word: &str| ["and", "or", "is", "in"].iter().any(|w| word.eq_ignore_ascii_case(w));
    let names_something =
        p.following().is_some_and(|next| next.kind == Syntax::Word && !is_operator(next.text));
    if !(names_something && by_rule(p, SOURCES)) {
        expr(p);
    }
}

pub fn nothing(_: &mut Parser) {}

fn let_(p: &mut Parser) {
    name(p);
    p.require("=", source);
}

fn if_(p: &mut Parser) {
    headed_block(p);
    if eat_else(p) {
        if p.at("if") {
            p.node(Syntax::If, |p| p.require("if", if_));
        } else {
            block(p);
        }
    }
}

fn eat_else(p: &mut Parser) -> bool {
    if p.sees("else") {
        p.continue_line();
    }
    p.eat("else")
}

fn for_(p: &mut Parser) {
    name(p);
    p.require("in", headed_block);
}

/// `goal(args)`
fn call(p: &mut Parser) {
    name(p);
    if p.at("(") {
        args(p);
    }
}

fn do_(p: &mut Parser) {
    call(p);
    while p.clause("priority", expr) || p.clause("for", expr) {}
    if eat_else(p) {
        block(p);
    }
}

pub fn pursue(p: &mut Parser) {
    call(p);
    while p.clause("priority", expr) || p.clause("while", expr) || p.eat_any(&["once", "instead"]) {
    }
}

pub fn boost(p: &mut Parser) {
    expr(p);
    p.clause("when", expr);
}

fn when(p: &mut Parser) {
    expr(p);
    if !by_rule(p, TRANSITIONS) {
        let hint = "a `when` line only changes state; use `if` or a handler to run statements";
        p.expected("`goto`, `repeat`, `finish` or `fail`", Some(hint.into()));
    }
}

fn goto(p: &mut Parser) {
    call(p);
    delay(p);
}

fn delay(p: &mut Parser) {
    p.clause("after", expr);
}

fn result(p: &mut Parser) {
    if !p.at_line_end() {
        expr(p);
    }
}

fn say(p: &mut Parser) {
    expr(p);
    while p.clause("to", expr) || p.clause("with", expr) {}
}

fn noise(p: &mut Parser) {
    expr(p);
    while p.clause("at", expr) || p.clause("range", expr) {}
}

/// `what at where facing heading`
fn placing(p: &mut Parser) {
    expr(p);
    p.require("at", expr);
    p.clause("facing", expr);
}

fn expect(p: &mut Parser) {
    expr(p);
    _ = p.clause("within", expr) || p.clause("for", expr);
}
