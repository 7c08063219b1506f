//! Every row of the language's tables reaches completion, hovering, the menus and the reference.

use glassmind_ide::edit::{MenuAction, MenuTarget, Offer, OpenScenario};
use glassmind_lang::Program;
use glassmind_lang::program::builtins::{Action, Function, Procedure, Signature};
use glassmind_lang::program::{Stat, Trigger};
use glassmind_lang::syntax::lines::{BODY_LINES, DECLARATIONS, Line, OUTPUTS, QUERIES, STATEMENTS};
use glassmind_lang::syntax::{Node, Syntax};

use crate::assist::{caret, complete, hover};
use crate::editing::open;

const REFERENCE: &str = include_str!("../../../../docs/reference.md");

/// Something of every sort, so that a menu has an example for any blank.
const EVERYTHING: &str = r#"status wet
room yard from (1, 1) to (2, 2)
faction guild
effect glow: for 1 ap, heal self 1
actor ann : creature at (1, 1)
thing urn : furniture at (2, 2)
conversation chat(a, b) { }
goal g { state s { let anything = none; while true { wait 1s } }; state t { } }
test "t" { }"#;

/// The help beside a word among the completions at any of some places.
fn completed(places: &[&str], word: &str) -> Vec<String> {
    let all = places.iter().flat_map(|place| {
        let (text, at) = caret(place);
        complete(&text, at).unwrap().1
    });
    all.filter(|found| found.word == word).map(|found| found.help.doc).collect()
}

fn hovered(marked: &str) -> String {
    let (text, at) = caret(marked);
    hover(&text, at).expect(marked).1.doc
}

fn parts(scenario: &OpenScenario, kinds: &[Syntax]) -> Vec<Node> {
    let root = scenario.goal("g").unwrap().parent().unwrap();
    root.descendants().filter(|node| kinds.contains(&node.kind())).collect()
}

fn additions(scenario: &OpenScenario, owners: &[Syntax]) -> Vec<Offer> {
    let menus = parts(scenario, owners).into_iter().map(|it| scenario.menu(&MenuTarget::Add(it)));
    menus.flat_map(|menu| menu.offers).collect()
}

/// Some offer is the wanted one, and leaves a text that compiles.
#[track_caller]
fn assert_offered(
    scenario: &OpenScenario,
    offers: &[Offer],
    row: &str,
    is_it: impl Fn(&Offer) -> bool,
) {
    let offer =
        offers.iter().find(|offer| is_it(offer)).unwrap_or_else(|| panic!("no menu has `{row}`"));
    let MenuAction::Edit(edit) = &offer.action else { panic!("`{row}` edits nothing") };
    Program::compile_project(&scenario.edited(edit))
        .unwrap_or_else(|error| panic!("{}: {error}", offer.label));
}

#[track_caller]
fn assert_listed(written: &str, doc: &str) {
    let written = format!("{}`", written.replace('|', "\\|"));
    assert!(REFERENCE.lines().any(|row| row.contains(&written) && row.contains(doc)), "{written}");
}

#[test]
fn every_built_in_has_all_that_editors_give() {
    let scenario = open(EVERYTHING);
    let mut offers = additions(&scenario, &[Syntax::State]);
    let slot = parts(&scenario, &[Syntax::Let])[0].last_child().unwrap();
    offers.extend(scenario.menu(&MenuTarget::Value(slot)).offers);
    let check = |before: &str, start: &str, it: &Signature| {
        let place = format!("goal g {{ {before}§ }}");
        assert!(completed(&[&place], it.name).contains(&it.doc().into()), "{}", it.name);
        assert_eq!(hovered(&place.replace('§', &format!("§{}()", it.name))), it.doc());
        let call = format!("{start}{}", it.name);
        assert_offered(&scenario, &offers, it.name, |offer| {
            offer.label.starts_with(&call) && offer.help == it.doc()
        });
        assert_listed(
            it.to_string().trim_end_matches(if start == "on " { "()" } else { "\n" }),
            it.doc(),
        );
    };
    Function::ALL.iter().for_each(|it| check("note ", "", it.signature()));
    Procedure::ALL.iter().for_each(|it| check("", "", it.signature()));
    Action::ALL.iter().for_each(|it| check("do ", "do ", it.signature()));
    Trigger::EVENTS.iter().for_each(|it| check("on ", "on ", &it.1));
}

#[test]
fn every_stat_has_all_that_editors_give() {
    let scenario = open(EVERYTHING);
    let offers = additions(&scenario, &[Syntax::Entity]);
    for stat in Stat::ALL {
        let (name, doc) = (stat.name(), stat.doc());
        for place in ["kind k : creature { § }", "goal g { note self.§ }", "effect e: gain §"] {
            assert_eq!(completed(&[place], name), [doc], "{place}");
        }
        assert_eq!(hovered(&format!("goal g {{ note self.§{name} }}")), doc);
        assert_offered(&scenario, &offers, name, |offer| offer.help == doc);
        assert_listed(name, doc);
    }
}

/// `offers` is none for lines that are made with the map's tools and the lists' buttons.
fn assert_lines(rows: &[Line], places: &[&str], offers: Option<(&OpenScenario, Vec<Offer>)>) {
    for (index, row) in rows.iter().enumerate() {
        // Two lines that start alike are one completion.
        let is_first = row.kind != Syntax::ExpectWay;
        assert!(
            row.word.is_empty()
                || completed(places, row.word).contains(&row.manual().doc.into()) == is_first,
            "{}",
            row.word
        );
        assert_listed(row.manual().usage, row.manual().doc);
        let is_other_spelling =
            row.manual().examples.is_empty() && index > 0 && rows[index - 1].kind == row.kind;
        if let Some((scenario, offers)) = offers.as_ref().filter(|_| !is_other_spelling) {
            // One that is offered for each goal, event, state or stat has the help of that.
            let start =
                row.manual().examples.first().and_then(|it| Some(it.split_once("$Each")?.0));
            let is_it = |offer: &Offer| match start {
                Some(start) => offer.is_code && offer.label.starts_with(start),
                None => offer.help == row.manual().doc,
            };
            assert_offered(scenario, offers, row.manual().usage, is_it);
        }
    }
}

#[test]
fn every_line_has_all_that_editors_give() {
    use Syntax::*;
    let scenario = &open(EVERYTHING);
    assert_lines(DECLARATIONS, &["§"], None);
    let places = ["goal g { § }", "goal g { while true { § } }", "test \"t\" { § }"];
    assert_lines(STATEMENTS, &places, Some((scenario, additions(scenario, &[Goal, Test, Block]))));
    let places = [
        "kind k : creature { § }",
        "faction f { § }",
        "status s { § }",
        "room r from (1, 1) to (2, 2) { § }",
    ];
    assert_lines(
        BODY_LINES,
        &places,
        Some((scenario, additions(scenario, &[Entity, Faction, Status, Room]))),
    );
    let outputs = scenario.menu(&MenuTarget::Value(parts(scenario, &[Output]).remove(0))).offers;
    assert_lines(OUTPUTS, &["effect e: §"], Some((scenario, outputs)));
}

#[test]
fn a_query_has_all_that_editors_give() {
    QUERIES.iter().for_each(|row| assert_listed(row.manual().usage, row.manual().doc));
    assert_eq!(completed(&["goal g { note § }"], "best"), [QUERIES[0].manual().doc]);
    assert_eq!(hovered("goal g { note best n in [1] §by n }"), QUERIES[0].manual().doc);
    assert_eq!(hovered("goal g { note [n §for n in [1]] }"), QUERIES[1].manual().doc);
    for (place, word, is_offered) in [
        ("best rat in [1] by §", "rat", true),
        ("best rat in [1] if §", "rat", true),
        ("best rat in [1] §", "by", true),
        ("[§ for rat in [1]]", "rat", true),
        ("[1 §]", "for", true),
        ("best rat in § by 1", "rat", false),
    ] {
        let found = completed(&[&format!("goal g {{ note {place}\n}}")], word);
        assert_eq!(!found.is_empty(), is_offered, "{place}");
    }

    let offers_at = |scenario: &OpenScenario| {
        let slot = parts(scenario, &[Syntax::Let])[0].last_child().unwrap();
        scenario.menu(&MenuTarget::Value(slot)).offers
    };
    let scenario = open(EVERYTHING);
    for start in ["best each", "best spot", "[each for"] {
        assert_offered(&scenario, &offers_at(&scenario), start, |it| it.label.starts_with(start));
    }
    for (query, label, edited) in [
        ("best n in [1] by n", "if sees(ann)", "best n in [1] if sees(ann) by n"),
        ("best n in [1] if n > 0 by n", "if", "best n in [1] by n"),
        ("[n for n in [1]]", "if sees(ann)", "[n for n in [1] if sees(ann)]"),
    ] {
        let scenario = open(&EVERYTHING.replace("none", query));
        let offer = offers_at(&scenario).into_iter().find(|it| it.label == label).expect(query);
        let MenuAction::Edit(edit) = &offer.action else { panic!("`{label}` edits nothing") };
        assert_eq!(scenario.edited(edit).text(), EVERYTHING.replace("none", edited));
    }
}

#[test]
fn the_words_of_a_search_are_completed_in_turn() {
    for (typed, word) in [("", "way"), ("", "no"), ("no way", "to"), ("way to won()", "avoiding")] {
        let place = format!("test \"t\" {{ expect {typed} §\n}}");
        assert!(!completed(&[&place], word).is_empty(), "{place}");
    }
    assert!(hovered("test \"t\" { expect §way to won() within 1s }").starts_with("Searches"));
}

#[test]
fn a_keyword_shows_the_row_of_the_line_that_it_is_in() {
    let doc = |rows: &[Line], word| rows.iter().find(|row| row.word == word).unwrap().manual().doc;
    assert_eq!(hovered("goal g { §drop g }"), doc(STATEMENTS, "drop"));
    assert_eq!(hovered("effect e: §drop item"), doc(OUTPUTS, "drop"));
    assert_eq!(hovered("kind k : item { §var a = 1 }"), doc(BODY_LINES, "var"));
    assert_eq!(hovered("status s { §lasts 1s }"), doc(BODY_LINES, "lasts"));
    assert_eq!(hovered("external §define d = 1"), doc(DECLARATIONS, "external"));
}
