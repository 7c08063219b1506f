//! What may be typed at a place. A stand-in word is put there and the text is checked, so that the
//! parser itself says which keywords it would have taken, and the checker which names.

use super::help::Help;
use super::position::Position;
use glassmind_lang::base::Files;
use glassmind_lang::base::words::fold;
use glassmind_lang::check::{Checked, Home, SymbolId, check};
use glassmind_lang::program::Type;
use glassmind_lang::syntax::lines::{Line, OUTPUTS, QUERIES};
use glassmind_lang::syntax::{
    LineNode, Node, NodeExt, Role, Sort, Syntax, Token, is_what_is_drawn, keywords_at, lines_within,
};

const STAND_IN: &str = "zq";
const CHANGES: &[Sort] = &[Sort::Procedure, Sort::Command];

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

/// Where the word at a position starts, and all that could replace it, whatever has been typed of it.
pub fn complete(files: &Files, at: Position) -> Option<(usize, Vec<Completion>)> {
    let (before, after) = files[at.file].text.split_at_checked(at.offset)?;
    let text = [before, STAND_IN, after].concat();
    let files = files.with(at.file, &text);
    let (checked, within) = (check(&files), Position { offset: at.offset + 1, ..at });
    let word = within.word(&checked)?;
    let (start, end) = (word.text_range().start().into(), word.text_range().end().into());

    let mut all = Vec::new();
    if let Some(name) = within.name(&checked) {
        let may_call = !text[end..].starts_with('(');
        let found = symbols(&checked, &name).into_iter();
        all.extend(found.map(|symbol| of_symbol(&checked, symbol, &name, may_call)));
    }
    all.extend(keywords(&checked, &word, keywords_at(&text, start)));
    let mut seen = std::collections::BTreeSet::new();
    all.retain(|found| seen.insert((fold(&found.word), found.arguments.is_some())));
    Some((start, all))
}

fn symbols(checked: &Checked, name: &Node) -> Vec<SymbolId> {
    let (role, scope, outer) = (checked.role(name), checked.scope(name), name.parent());
    let is_in = |kinds: &[Syntax]| outer.as_ref().is_some_and(|it| kinds.contains(&it.kind()));
    let line = outer.as_ref().and_then(LineNode::cast);
    // What is drawn is a field by its name alone, or the start of any value.
    let role = if is_what_is_drawn(name) { Role::Value(Type::Any) } else { role };
    let mut names = checked.candidates(role, &scope);
    names.retain(|&id| {
        let (sort, holds) = (checked[id].sort, || checked.type_of_symbol(id));
        let is_self = matches!(checked[id].home, Home::Constant(it) if it.gives == Type::Entity);
        match role {
            _ if is_self => {
                scope.has_self() && !matches!(role, Role::Value(it) if is_named_outright(it))
            }
            Role::Started => holds() == Type::Goal,
            Role::Change => sort.is_variable() || sort == Sort::Entity,
            Role::Value(takes) if is_named_outright(takes) => {
                sort.is_variable() || takes.covers(holds())
            }
            Role::Value(_) => !sort.takes_time(),
            // A faction's lines look like a body's, and it has no stats.
            _ => !is_in(&[Syntax::Setting]) || line.as_ref().is_some_and(|it| scope.allows(it.row)),
        }
    });
    match role {
        Role::Change => names.extend(checked.callables(CHANGES, &scope)),
        Role::Value(takes) if !is_named_outright(takes) => {
            names.extend(checked.callables(&[Sort::Function], &scope));
            let procedures = checked.callables(&[Sort::Procedure], &scope).into_iter();
            let can_keep = is_in(&[Syntax::Let, Syntax::Assign]);
            names.extend(
                procedures.filter(|&id| can_keep && checked.type_of_symbol(id) != Type::Nothing),
            );
        }
        Role::Member if is_in(&[Syntax::Field]) => {
            let may_change =
                outer.as_ref().is_some_and(|field| checked.role(field) == Role::Change);
            let calls = checked.candidates(Role::CALLED, &scope).into_iter();
            names.extend(calls.filter(|&id| match checked[id].home {
                Home::Function(function) => function.takes_receiver(),
                Home::Procedure(procedure) => may_change && procedure.signature().of_entity,
                _ => may_change || checked[id].sort == Sort::Function,
            }));
        }
        _ => {}
    }
    if is_what_is_drawn(name) {
        names.extend(checked.candidates(Role::Member, &scope));
    }
    names
}

/// Whether a value of a type is written as a name, and hardly ever worked out.
fn is_named_outright(takes: Type) -> bool {
    matches!(takes, Type::Goal | Type::Class | Type::Status | Type::Faction | Type::Effect)
}

fn of_symbol(checked: &Checked, id: SymbolId, name: &Node, may_call: bool) -> Completion {
    let symbol = &checked[id];
    let is_call = matches!(symbol.sort, Sort::Function | Sort::Procedure | Sort::Command)
        || checked.role(name) == Role::Started;
    let fits = match checked.expected(name) {
        Role::Value(takes) => takes != Type::Any && takes.covers(checked.type_of_symbol(id)),
        _ => false,
    };
    Completion {
        word: symbol.name.to_string(),
        sort: symbol.sort.name(),
        help: Help::of_symbol(checked, id),
        arguments: (may_call && is_call).then(|| !checked.parameters(id).is_empty()),
        rank: u8::from(symbol.sort == Sort::Local)
            + 2 * u8::from(symbol.own().is_some())
            + 4 * u8::from(fits),
    }
}

/// `taken` are those that the grammar would take in place of a word.
fn keywords(checked: &Checked, word: &Token, mut taken: Vec<String>) -> Vec<Completion> {
    let around = |kind| word.parent_ancestors().find(|node| node.kind() == kind);
    let Some(block) = around(Syntax::Block).or(around(Syntax::File)) else { return Vec::new() };
    let scope = checked.scope(&block);
    let before = std::iter::successors(word.prev_token(), Token::prev_token);
    let starts_line = (before.take_while(|token| !["\n", "{", ";"].contains(&token.text())))
        .all(|token| token.kind().is_trivia());
    // A word that the parser could not place is left beside its declaration.
    let broken = around(Syntax::Broken).and_then(|it| it.child(Syntax::Effect));
    let is_in_effect = around(Syntax::Effect).or(broken).is_some();
    let rows = if is_in_effect { OUTPUTS } else { lines_within(scope.holder) };
    // In the middle of a line, `for` and `when` do not mean what they do at its start.
    let may_start_here = |row: &&Line| {
        starts_line || is_in_effect || row.kind.is_transition() || row.kind.has_result()
    };
    let settings = rows.iter().filter(|row| row.kind == Syntax::Setting && !row.word.is_empty());
    taken.extend(settings.filter(may_start_here).map(|row| row.word.into()));
    // The parser takes these only once a name follows them.
    let is_kept = |name: Node| {
        name.parent().is_some_and(|line| {
            matches!(line.kind(), Syntax::Let | Syntax::Assign) && line.after("=") == Some(name)
        })
    };
    let sources = rows.iter().filter(|row| row.kind.has_result() && scope.allows(row));
    taken.extend(sources.filter(|_| word.parent().is_some_and(is_kept)).map(|row| row.word.into()));
    let is_statement = word.parent().is_some_and(|name| checked.role(&name) == Role::Change);
    let completion = |keyword: String| {
        let row = rows.iter().filter(may_start_here).find(|row| row.word == keyword);
        let is_allowed = row.map_or(!is_statement || !matches!(&*keyword, "not" | "best"), |row| {
            !starts_line || scope.allows(row)
        });
        let help = row
            .or(QUERIES.iter().find(|row| row.word == keyword))
            .map(Help::of_line)
            .unwrap_or_default();
        is_allowed.then_some(Completion {
            word: keyword,
            sort: "keyword",
            help,
            arguments: None,
            rank: 1,
        })
    };
    taken.into_iter().filter_map(completion).collect()
}
