//! What may be typed at a place. A stand-in word is put there and the text is parsed, so that the
//! parser itself says which keywords it would have taken, and what sort of name.

use super::hover::Help;
use super::keywords::{line_help, output_help};
use super::names::Names;
use super::roles::{Role, role};
use super::scopes::{locals, states};
use super::symbols::{Home, Sort, Symbol};
use crate::base::Origin;
use crate::base::words::fold;
use crate::program::builtins::Type;
use crate::syntax::{Node, NodeExt, Syntax, Token, keywords_at};

const STAND_IN: &str = "zq";
const ONLY_IN_TESTS: [&str; 5] = ["seeds", "run", "expect", "skip", "restart"];
const ONLY_IN_GOALS: [&str; 12] = [
    "state", "on", "every", "boost", "when", "wait", "sleep", "do", "goto", "repeat", "finish",
    "fail",
];

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Completion {
    pub word: String,
    /// Such as `goal`, `room` or `keyword`.
    pub sort: &'static str,
    pub help: Help,
    /// If brackets are to follow it, whether anything goes in them.
    pub arguments: Option<bool>,
    /// Of two that match what is typed equally well, the higher comes first.
    pub rank: u8,
}

/// Where the word at an offset starts, and all that could replace it, whatever has been typed of it.
pub fn complete(text: &str, offset: usize) -> Option<(usize, Vec<Completion>)> {
    let (before, after) = text.split_at_checked(offset)?;
    let text = [before, STAND_IN, after].concat();
    let names = Names::new(&text);
    let word = names.word_at(offset + 1)?;
    let (start, end) = (word.text_range().start().into(), word.text_range().end().into());

    let mut all = Vec::new();
    if let Some(name) = names.name_at(offset + 1) {
        let may_call = !text[end..].starts_with('(');
        let symbols = symbols(&names, &name).into_iter().filter(|it| it.own() != Some(&name));
        all.extend(symbols.map(|symbol| of_symbol(&symbol, may_call && is_call(&symbol, &name))));
    }
    all.extend(keywords_at(&text, start).into_iter().filter_map(|it| of_keyword(it, &word)));
    let mut seen = std::collections::BTreeSet::new();
    all.retain(|found| seen.insert((fold(&found.word), found.arguments.is_some())));
    Some((start, all))
}

fn symbols(names: &Names, name: &Node) -> Vec<Symbol> {
    let with_locals = |fits: &dyn Fn(Sort) -> bool| [locals(name), names.all(fits)].concat();
    match role(name) {
        Role::Declares(_) | Role::Label => Vec::new(),
        Role::Destination => states(name, Origin::Scenario),
        Role::Started => names.all(&Sort::takes_time),
        Role::OneOf(sorts) => {
            let mut all = names.all(&|sort| sorts.contains(&sort));
            all.retain(|symbol| !is_only_read(symbol) || name.parent().is_some_and(is_show));
            all
        }
        Role::MemberOf(owner) => members(names, &owner, name),
        Role::Value if starts_statement(name) => with_locals(&|sort| {
            matches!(sort, Sort::Procedure | Sort::Command | Sort::Variable | Sort::Entity)
        })
        .into_iter()
        .chain(names.all(&|sort| sort == Sort::Constant).into_iter().filter(|it| it.name == "self"))
        .collect(),
        Role::Value => with_locals(&|sort| fits(sort, names.wanted(name))),
    }
}

fn is_show(line: Node) -> bool {
    line.kind() == Syntax::Show
}

/// Such as `position`, which a body cannot set.
fn is_only_read(symbol: &Symbol) -> bool {
    let is_built_in = symbol.sort == Sort::Field && matches!(symbol.home, Home::Word { .. });
    is_built_in && crate::program::Stat::named(&symbol.name).is_none()
}

fn fits(sort: Sort, wanted: Type) -> bool {
    match wanted {
        Type::Goal => sort.takes_time(),
        Type::Class => matches!(sort, Sort::Kind | Sort::Status),
        Type::Status => sort == Sort::Status,
        Type::Faction => sort == Sort::Faction,
        Type::Effect => sort == Sort::Effect,
        _ if matches!(sort, Sort::Variable | Sort::Constant | Sort::Function) => true,
        Type::Entity => sort == Sort::Entity,
        Type::Place => matches!(sort, Sort::Entity | Sort::Room),
        Type::Holder => matches!(sort, Sort::Entity | Sort::Faction),
        Type::Any => sort.is_value() && !sort.takes_time(),
        _ => false,
    }
}

fn members(names: &Names, owner: &Node, name: &Node) -> Vec<Symbol> {
    if owner.kind() == Syntax::Name && names.resolve(owner).is_some_and(|it| it.sort.takes_time()) {
        return names.states_of(owner);
    }
    let may_change = name.parent().is_some_and(|field| starts_statement(&field));
    let mut calls = names.all(&|sort| match sort {
        Sort::Procedure | Sort::Command => may_change,
        _ => sort == Sort::Function,
    });
    // `distance` is measured from its receiver, though it need not have one.
    calls.retain(|call| match call.home {
        Home::Call(it) => it.of_entity || matches!(it.name, "distance" | "heading_to"),
        _ => true,
    });
    [names.all(&|sort| sort == Sort::Field), calls].concat()
}

fn starts_statement(node: &Node) -> bool {
    node.parent().is_some_and(|line| line.kind() == Syntax::CallStatement)
}

fn is_call(symbol: &Symbol, name: &Node) -> bool {
    matches!(symbol.sort, Sort::Function | Sort::Procedure | Sort::Command)
        || matches!(role(name), Role::Started)
}

fn of_symbol(symbol: &Symbol, is_call: bool) -> Completion {
    let takes_arguments = || match &symbol.home {
        Home::Call(signature) => !signature.params.is_empty(),
        Home::Declared(_, name) => (name.parent().and_then(|line| line.child(Syntax::Params)))
            .is_some_and(|params| params.first_child().is_some()),
        Home::Word { .. } => false,
    };
    Completion {
        word: symbol.name.clone(),
        sort: symbol.sort.name(),
        help: Help::of(symbol),
        arguments: is_call.then(takes_arguments),
        rank: u8::from(symbol.sort == Sort::Local) + 2 * u8::from(symbol.own().is_some()),
    }
}

fn of_keyword(keyword: String, word: &Token) -> Option<Completion> {
    let is_in = |kind| word.parent_ancestors().any(|node| node.kind() == kind);
    let is_statement = word.parent().is_some_and(|name| starts_statement(&name));
    let is_misplaced = match &*keyword {
        "not" => true,
        word if ONLY_IN_TESTS.contains(&word) => !is_in(Syntax::Test),
        word => ONLY_IN_GOALS.contains(&word) && !is_in(Syntax::Goal),
    };
    // In the middle of a line, `for` and `in` do not mean what they do at its start.
    let before = std::iter::successors(word.prev_token(), Token::prev_token);
    let starts_line = (before.take_while(|token| !["\n", "{", ";"].contains(&token.text())))
        .all(|token| token.kind().is_trivia());
    let help = if starts_line { line_help(&keyword) } else { None };
    let help = help.or_else(|| output_help(&keyword).filter(|_| keyword != "at"));
    (!is_statement || !is_misplaced).then(|| Completion {
        word: keyword,
        sort: "keyword",
        help: help.map(Help::from).unwrap_or_default(),
        arguments: None,
        rank: 1,
    })
}
