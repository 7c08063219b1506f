//! The lines of a body or a faction that are about memory, opinion and talk.

use super::expressions::{expr, text};
use super::statements::{boost, nothing};
use super::{Rule, commas, name, names};
use crate::syntax::Syntax;
use crate::syntax::parser::Parser;

pub const LINES: &[Rule] = &[
    ("member", Syntax::Member, |p| p.require("of", names)),
    ("enemy", Syntax::Enemies, |p| p.require("of", names)),
    ("persistent", Syntax::Trait, nothing),
    ("hidden", Syntax::Trait, nothing),
    ("hobby", Syntax::Trait, nothing),
    ("secret", Syntax::Secret, |p| _ = p.clause("known", |p| p.require("to", names))),
    ("shares", Syntax::Shares, |p| p.require("memory", |p| p.require("with", name))),
    ("impression", Syntax::Impression, boost),
    ("fades", Syntax::Fades, fades),
    ("judges", Syntax::Judges, judges),
    ("knows", Syntax::Lore, lore),
    ("factoid", Syntax::Lore, lore),
    ("story", Syntax::Lore, lore),
    ("stirred", Syntax::Passion, passion),
    ("plays", Syntax::Plays, names),
];

fn fades(p: &mut Parser) {
    expr(p);
    p.require("per", expr);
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
