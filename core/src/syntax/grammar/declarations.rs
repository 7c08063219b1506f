//! The top level of a file, and the bodies of kinds and entities.

use super::expressions::{expr, text};
use super::statements::{self, block};
use super::{Rule, braces, by_rule, commas, first_words, name, names, params, society};
use crate::base::Diagnostic;
use crate::base::words::did_you_mean;
use crate::syntax::Syntax;
use crate::syntax::lexer::is_quote;
use crate::syntax::parser::Parser;

const DECLARATIONS: &[Rule] = &[
    ("title", Syntax::Title, text),
    ("seed", Syntax::Seed, expr),
    ("format", Syntax::Format, expr),
    ("clock", Syntax::Clock, clock),
    ("map", Syntax::Map, map),
    ("room", Syntax::Room, room),
    ("status", Syntax::Status, status),
    ("stat", Syntax::Stat, stat),
    ("effect", Syntax::Effect, super::effects::effect),
    ("var", Syntax::Var, var),
    ("define", Syntax::Define, define),
    ("command", Syntax::Command, command),
    ("kind", Syntax::Kind, kind),
    ("actor", Syntax::Entity, entity),
    ("player", Syntax::Entity, entity),
    ("thing", Syntax::Entity, entity),
    ("crowd", Syntax::Crowd, crowd),
    ("goal", Syntax::Goal, statements::routine),
    ("conversation", Syntax::Goal, command),
    ("faction", Syntax::Faction, faction),
    ("test", Syntax::Test, test),
];

/// What may follow `external`.
const EXTERNALS: &[Rule] =
    &[("goal", Syntax::Goal, statements::routine), ("define", Syntax::Define, define)];

const BODY_LINES: &[Rule] = &[
    ("var", Syntax::Var, var),
    ("vision", Syntax::Vision, vision),
    ("feelers", Syntax::Feelers, |p| commas(p, expr)),
    ("is", Syntax::Statuses, names),
    ("carries", Syntax::Carries, names),
    ("pursue", Syntax::Pursue, statements::pursue),
    ("uses", Syntax::Uses, uses),
    ("has", Syntax::Has, names),
    ("part", Syntax::Part, part),
    ("hostile", Syntax::Stance, |p| p.require("to", names)),
    ("friendly", Syntax::Stance, |p| p.require("to", names)),
    ("on", Syntax::On, statements::routine),
    ("every", Syntax::Every, statements::headed_block),
    ("blocks", Syntax::Blocks, blocks),
    ("icon", Syntax::Look, expr),
    ("colour", Syntax::Look, expr),
    ("color", Syntax::Look, expr),
    ("show", Syntax::Show, show),
];

pub fn declaration(p: &mut Parser) {
    if p.at("external") {
        external(p);
    } else if !by_rule(p, DECLARATIONS) && !p.at("}") {
        let hint = did_you_mean(p.peek(0).text, first_words(DECLARATIONS).chain(["external"]));
        p.expected("a declaration such as `map`, `kind`, `actor`, `goal` or `test`", hint);
    }
}

/// Whether a declaration begins here, which in a block means that a `}` is missing.
pub fn starts_here(p: &Parser) -> bool {
    let is_named = p.following().is_some_and(|next| next.kind != Syntax::Symbol);
    let is_declaration = || first_words(DECLARATIONS).any(|word| word != "var" && p.at(word));
    let is_external = external_rule(p).is_some() && p.at("external");
    is_named && p.is_unindented() && (is_declaration() || is_external)
}

fn external_rule(p: &Parser) -> Option<&'static Rule> {
    let next = p.following()?;
    EXTERNALS.iter().find(|rule| next.text.eq_ignore_ascii_case(rule.0))
}

fn external(p: &mut Parser) {
    let Some(&(word, kind, rest)) = external_rule(p) else {
        p.expect("external");
        let hint = "an action is `external goal NAME { … }`, a value `external define NAME = …`";
        return p.expected("`goal` or `define`", Some(hint.into()));
    };
    p.node(kind, |p| p.require("external", |p| p.require(word, rest)));
}

fn clock(p: &mut Parser) {
    while p.clause("starts", expr) || p.clause("day", expr) {}
}

fn map(p: &mut Parser) {
    if p.peek(0).kind == Syntax::MapRows {
        let rows = p.peek(0).text;
        if rows.chars().count() < 6 || !rows.chars().rev().take(3).all(is_quote) {
            let span = crate::base::Span { end: p.span().start, ..p.span() };
            let error = Diagnostic::error(span, "this map is never closed");
            p.report(error.with_hint("add `\"\"\"` under its last row"));
        }
        p.bump();
    } else if p.clause("open", expr) {
        p.require("by", expr);
    } else {
        p.expected("rows between `\"\"\"`, or a size such as `open 20 by 10`", None);
    }
}

fn room(p: &mut Parser) {
    name(p);
    p.require("from", expr);
    p.require("to", expr);
    body(p);
}

fn status(p: &mut Parser) {
    names(p);
    body(p);
}

fn stat(p: &mut Parser) {
    var(p);
    if !p.eat_any(&["good", "bad"]) {
        p.expected(
            "`good` or `bad`",
            Some("say whether an NPC should want more of it, or less".into()),
        );
    }
}

fn part(p: &mut Parser) {
    name(p);
    p.require("has", names);
}

fn var(p: &mut Parser) {
    name(p);
    p.require("=", expr);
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

fn kind(p: &mut Parser) {
    name(p);
    p.clause(":", name);
    body(p);
}

fn faction(p: &mut Parser) {
    name(p);
    body(p);
}

fn entity(p: &mut Parser) {
    name(p);
    p.require(":", name);
    while p.clause("at", expr) || p.clause("facing", expr) {}
    body(p);
}

fn crowd(p: &mut Parser) {
    expr(p);
    name(p);
    if !p.eat("anywhere") && !p.clause("in", name) {
        p.expected("`anywhere`, or `in` and a room", None);
    }
    body(p);
}

fn test(p: &mut Parser) {
    text(p);
    block(p);
}

fn body(p: &mut Parser) {
    if p.sees("{") {
        braces(p, body_line);
    }
}

fn body_line(p: &mut Parser) {
    const RULES: [&[Rule]; 2] = [BODY_LINES, society::LINES];
    let is_setting = p.following().is_some_and(|next| next.text == "=");
    if !is_setting && RULES.into_iter().any(|rules| by_rule(p, rules)) {
        return;
    }
    let hint = did_you_mean(p.peek(0).text, RULES.into_iter().flat_map(first_words));
    if !p.at_kind(Syntax::Word) {
        return p.expected("a line such as `speed 3`, `var`, `pursue` or `on`", None);
    }
    let start = p.span();
    p.node(Syntax::Setting, |p| {
        name(p);
        p.eat("=");
        expr(p);
    });
    if !p.at_line_end() && hint.is_some() {
        p.fail(Diagnostic::error(start, "a body has no such line").or_hint(hint));
    }
}

fn vision(p: &mut Parser) {
    expr(p);
    p.clause("by", expr);
    p.clause("range", expr);
}

fn uses(p: &mut Parser) {
    name(p);
    p.require("for", name);
}

fn blocks(p: &mut Parser) {
    if !p.eat_any(&["sight", "walking"]) {
        p.expected("`sight` or `walking`", None);
    }
    p.clause("when", expr);
}

fn show(p: &mut Parser) {
    name(p);
    if p.eat("up") {
        p.require("to", expr);
    }
}
