//! `effect NAME: [while PREDICATE,] [on EVENT, | for N ap,] OUTPUT [and OUTPUT]`

use super::expressions::number;
use super::names::name;
use super::rows::{by_row, first_words, parts_with};
use crate::base::words::did_you_mean;
use crate::syntax::lines::{Line, OUTPUTS};
use crate::syntax::parser::Parser;
use crate::syntax::{Role, Syntax};

const COMPARISONS: [&str; 6] = ["<=", ">=", "==", "!=", "<", ">"];

pub fn effect(p: &mut Parser) {
    name(p);
    separator(p, ":");
    if p.clause("while", predicate) {
        separator(p, ",");
    }
    if p.at("on") || p.at("for") {
        p.node(Syntax::Timing, timing);
        separator(p, ",");
    }
    outputs(p);
}

/// A long effect may go on to the next line after one.
fn separator(p: &mut Parser, symbol: &str) {
    if p.eat(symbol) { p.continue_line() } else { p.expect(symbol) }
}

fn timing(p: &mut Parser) {
    if p.clause("for", amount) {
        return p.expect("ap");
    }
    let names_a_status = p.eat("on") && p.at("become");
    name(p);
    if names_a_status || p.eat("with") {
        name(p);
    }
}

fn amount(p: &mut Parser) {
    if p.at("-") {
        p.node(Syntax::Unary, |p| p.require("-", amount));
    } else if p.at_kind(Syntax::Digits) {
        p.node(Syntax::Number, number);
    } else {
        p.expected("a number", None);
    }
}

/// Parses `part (word part)*`, and makes a node of it if there are several.
fn joined(p: &mut Parser, word: &str, part: fn(&mut Parser)) {
    let (mark, mut is_list) = (p.mark(), false);
    part(p);
    while p.eat(word) {
        p.continue_line();
        part(p);
        is_list = true;
    }
    if is_list {
        p.wrap(mark, Syntax::Binary);
    }
}

fn predicate(p: &mut Parser) {
    joined(p, "or", |p| joined(p, "and", condition));
}

fn condition(p: &mut Parser) {
    if p.at("not") {
        p.node(Syntax::Unary, |p| p.require("not", condition));
    } else if p.at("(") {
        p.node(Syntax::Group, |p| single(p, predicate));
    } else {
        p.node(Syntax::Atom, atom);
    }
}

/// `( rule )`
fn single(p: &mut Parser, rule: fn(&mut Parser)) {
    p.bracketed("(", ")", |p| {
        rule(p);
        if p.at(",") {
            p.expected("`and`, `or` or `)`", None);
        }
    });
}

fn atom(p: &mut Parser) {
    let is_own_stat = p.following().is_some_and(|next| COMPARISONS.contains(&next.text));
    if !is_own_stat {
        who(p);
    }
    let says_is = p.eat("is");
    p.eat("not");
    if p.clause("within", amount) {
        p.require("of", who);
    } else if p.eat("in") || says_is || p.eat("carries") {
        name(p);
    } else if p.eat("has") {
        ["a", "free", "hand"].into_iter().for_each(|word| p.expect(word));
    } else {
        comparison(p);
    }
}

fn comparison(p: &mut Parser) {
    p.eat(".");
    if !p.following().is_some_and(|next| COMPARISONS.contains(&next.text)) {
        return p.expected(
            "`is`, `within`, `in`, `carries`, `has a free hand`, or a stat compared with a number",
            None,
        );
    }
    name(p);
    p.eat_any(&COMPARISONS);
    amount(p);
    p.eat("%");
}

fn who(p: &mut Parser) {
    p.node(Syntax::Who, |p| {
        if p.eat_any(&["any", "closest"]) {
            name(p);
            p.clause("that", |p| p.require("is", name));
        } else if !p.eat_any(&["self", "source"]) {
            let hint = "an effect speaks of kinds, not of named entities";
            p.expected(
                "`self`, `source`, `any KIND` or `closest KIND`",
                p.at_kind(Syntax::Word).then(|| hint.into()),
            );
        }
    });
}

fn outputs(p: &mut Parser) {
    p.node(Syntax::Outputs, |p| {
        output(p);
        while p.eat("and") {
            p.continue_line();
            output(p);
        }
    });
}

fn output(p: &mut Parser) {
    if !by_row(p, OUTPUTS, |_| true, rest_of_output) {
        let all = || {
            format!(
                "the outputs are: {} random",
                first_words(OUTPUTS).collect::<Vec<_>>().join(", ")
            )
        };
        p.expected(
            "what the effect does",
            Some(did_you_mean(p.peek(0).text, first_words(OUTPUTS)).unwrap_or_else(all)),
        );
    }
}

fn rest_of_output(p: &mut Parser, row: &Line) {
    match row.word {
        "gain" | "lose" => modifier(p),
        "move" => movement(p),
        "either" => branches(p),
        "at" => p.require("random", branches),
        _ => parts_with(p, row, |role| match role {
            Role::Who => who,
            Role::Value(_) => amount,
            _ => name,
        }),
    }
}

fn modifier(p: &mut Parser) {
    name(p);
    if !p.eat_any(&["+", "*"]) {
        p.expected(
            "`+` or `*`",
            Some("`lose speed + 1` subtracts, and `lose speed * 2` divides".into()),
        );
    }
    amount(p);
    p.clause("for", amount);
}

fn movement(p: &mut Parser) {
    who(p);
    amount(p);
    if p.eat("away") {
        p.expect("from");
    } else if !p.eat_any(&["toward", "towards"]) {
        p.expected("`toward` or `away from`", None);
    }
    who(p);
}

fn branches(p: &mut Parser) {
    single(p, |p| {
        outputs(p);
        p.require("or", outputs);
        while p.clause("or", outputs) {}
    });
}
