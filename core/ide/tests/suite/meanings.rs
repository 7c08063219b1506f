//! What the checker says of a name. In these texts `§` stands before it, and `^` before its declaration.

use glassmind_ide::assist::{Position, definition, with_library};
use glassmind_lang::base::FileId;
use glassmind_lang::check::check;
use glassmind_lang::program::Type;
use glassmind_lang::syntax::Syntax;

use crate::assist::caret;

#[test]
fn a_name_means_the_closest_declaration_in_view() {
    for marked in [
        "var ^a = 1; goal g { let a = §a }",
        "goal g { let ^a = 1; let a = §a }",
        "goal g { let a = 1; if true { let ^a = 2; note §a } }",
        "goal g { let ^a = 1; if true { let a = 2 }; note §a }",
        "var ^a = []; goal g { for a in §a { } }",
        "goal g { when §a finish; let ^a = true }",
        "goal g { let ^a = 1; state s { note §a } }",
        "var ^a = 1; goal g { state s { let a = 2 }; state t { note §a } }",
        "var ^a = 1; goal g(a, b = §a) { }",
        "var ^a = 1; goal g(a) { every §a { } }",
        "var ^a = true; command c(a) when §a { }",
        "conversation c(^a, b) when §a.alive { }",
        "room ^search from (1, 1) to (2, 2); var a = §search",
        "var g = 1; goal ^g { do §g() }",
        "var g = 1; goal ^g { drop §g }",
        "var ^g = 1; goal g { note §g.x }",
        "var g = 1; goal ^g { state s { note doing(§g.s) } }",
        "goal g(f) { note §f() }; define ^f = 1",
        // Half-typed.
        "goal g(^a) { if nearest(§a",
        "goal ^g { wait }\ngoal h { do §g( }",
        "goal g { wait }\ngoal ^g { }\ngoal h { do §g }",
    ] {
        let (text, at) = caret(&marked.replace('^', ""));
        let found = definition(&with_library(&text), Position::in_scenario(at));
        let wanted = marked.replace('§', "").find('^').map(|at| (FileId::SCENARIO, at as u32));
        assert_eq!(found.map(|span| (span.file, span.start)), wanted, "{marked}");
    }
}

#[test]
fn the_library_never_sees_a_scenario() {
    let files = with_library("goal go_to { }; define distance = 1; var item = 2");
    let checked = check(&files);
    let names =
        checked.trees.roots[FileId::LIBRARY].descendants().filter(|it| it.kind() == Syntax::Name);
    let symbols: Vec<_> =
        names.map(|name| checked.symbol(&name).expect("it is declared")).collect();
    assert!(symbols.iter().any(|symbol| &*symbol.name == "distance"));
    assert!(symbols.iter().all(|symbol| symbol.own().is_none()));
}

fn type_at(marked: &str) -> Type {
    let (text, at) = caret(marked);
    let checked = check(&with_library(&text));
    let word =
        checked.trees.roots[FileId::SCENARIO].token_at_offset((at as u32).into()).right_biased();
    checked.type_of(&word.unwrap().parent().unwrap())
}

#[test]
fn a_name_has_the_type_of_its_value_or_of_its_uses() {
    for (marked, wanted) in [
        ("goal g { let §a = nearest(item) }", Type::Entity),
        ("goal g { let a = last_seen(self); let §b = a + (1, 0) }", Type::Point),
        ("goal g { let §a = if true then none else 2s }", Type::Duration),
        ("goal g { let §a = spawn item at self }", Type::Entity),
        ("goal g { for §i in 1..3 { } }", Type::Number),
        ("goal g { on noise(§at) { } }", Type::Point),
        ("goal g(§a) { do follow_path(a) }", Type::List),
        ("goal g(§a) { do go_to(a); note a.hp }", Type::Entity),
        ("goal g(§a = 2) { }", Type::Number),
        ("define near_by = distance(self) < 2; var §a = near_by()", Type::Condition),
        ("kind k : item { var tags = [] }; goal g { let §a = self.tags }", Type::List),
        ("command c(§at) { }", Type::Point),
        ("var §a = b; var b = a", Type::Any),
        ("goal g(§a) { do g(a) }", Type::Any),
    ] {
        assert_eq!(type_at(marked), wanted, "{marked}");
    }
}

#[test]
fn a_long_chain_of_declarations_is_not_followed_to_its_end() {
    let chain: String = (0..20_000).map(|at| format!("var a{at} = a{}\n", at + 1)).collect();
    assert_eq!(type_at(&format!("var §first = a0\n{chain}var a20000 = 1")), Type::Any);
}

#[test]
fn a_type_that_is_only_inferred_refuses_nothing() {
    let text = "goal g { let a = 1; a = self; do chase(a); let b = time(); if b { wait sees(a) } }";
    assert!(glassmind_lang::Program::compile(text).is_ok());
}
