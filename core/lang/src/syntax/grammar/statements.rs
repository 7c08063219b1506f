//! The lines of goals, handlers, commands and tests. Where each may stand is for the checker
//! to say, since it can give the better message.

use super::expressions::expr;
use super::names::name;
use super::rows::{braces, by_row, call, first_words, params, parts};
use crate::base::Diagnostic;
use crate::base::DiagnosticCode::Grammar;
use crate::base::words::did_you_mean;
use crate::syntax::Syntax;
use crate::syntax::lines::{Line, STATEMENTS};
use crate::syntax::parser::Parser;

const ASSIGNMENTS: [&str; 3] = ["=", "+=", "-="];
/// Keywords that give way to a name before a bracket even if a space comes between.
const YIELDING: [&str; 3] = ["continue", "cooldown", "meanwhile"];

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
    let wanted: fn(Syntax) -> bool =
        if expects_way(p) { |kind| kind == Syntax::ExpectWay } else { |_| true };
    if starts_with_name(p) || !by_row(p, STATEMENTS, wanted, rest_of_statement) {
        assignment_or_call(p);
    }
}

/// `way` and `no` may be a scenario's own names, but no condition goes on from them like this.
fn expects_way(p: &Parser) -> bool {
    let is = |ahead, word| p.peek(ahead).text.eq_ignore_ascii_case(word);
    is(0, "expect")
        && p.has_on_line(2)
        && (is(1, "way") && is(2, "to") || is(1, "no") && is(2, "way"))
}

fn rest_of_statement(p: &mut Parser, row: &Line) {
    match row.kind {
        Syntax::State | Syntax::On => routine(p),
        Syntax::Every | Syntax::While | Syntax::For | Syntax::Tell => {
            parts(p, row);
            block(p);
        }
        Syntax::Let => let_(p),
        Syntax::If => if_(p),
        Syntax::Do => do_(p),
        Syntax::When => when(p),
        Syntax::Expect => expect(p),
        Syntax::Finish | Syntax::Fail if p.at_line_end() => {}
        _ => parts(p, row),
    }
}

/// Whether the first word is the user's own name, even if it is spelt like a keyword.
fn starts_with_name(p: &Parser) -> bool {
    if p.at("allow") {
        return p.following().is_none_or(|next| next.kind != Syntax::Word);
    }
    let yields = YIELDING.iter().any(|word| p.peek(0).text.eq_ignore_ascii_case(word));
    let is_joined = |start| yields || start == p.peek(0).end();
    p.following().is_some_and(|next| match next.text {
        "=" | "+=" | "-=" | "." => true,
        "[" => is_joined(next.start) && !p.at("finish"),
        "(" => is_joined(next.start) && p.is_command(p.peek(0).text),
        _ => false,
    })
}

fn assignment_or_call(p: &mut Parser) {
    let (mark, first, start) = (p.mark(), p.peek(0), p.span());
    let is_lone_word = first.kind == Syntax::Word
        && p.following().is_some_and(|next| next.kind != Syntax::Symbol || next.text == "{");
    if is_lone_word {
        let keywords = first_words(STATEMENTS);
        let error =
            Diagnostic::error(Grammar, start, format!("no statement starts with `{}`", first.text));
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
    if !(names_something && by_row(p, STATEMENTS, Syntax::has_result, rest_of_statement)) {
        expr(p);
    }
}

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

fn do_(p: &mut Parser) {
    call(p);
    while p.clause("priority", expr) || p.clause("for", expr) || p.clause("within", expr) {}
    if eat_else(p) {
        block(p);
    }
}

fn when(p: &mut Parser) {
    expr(p);
    if !by_row(p, STATEMENTS, Syntax::is_transition, rest_of_statement) {
        let hint = "a `when` line only changes state; use `if` or a handler to run statements";
        p.expected("`goto`, `repeat`, `finish` or `fail`", Some(hint.into()));
    }
}

fn expect(p: &mut Parser) {
    // Asking after a word is what offers it as a completion.
    _ = (p.at("way"), p.at("no"));
    expr(p);
    _ = p.clause("within", expr) || p.clause("for", expr);
}
