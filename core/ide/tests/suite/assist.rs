//! Rename, completion, hover and go to definition. In these texts `§` marks the caret.

use glassmind_ide::assist::{self, Position, highlight, with_library};
use glassmind_lang::base::FileId;
use glassmind_lang::program::LIBRARY;
use glassmind_lang::syntax::{Syntax, parse};
use glassmind_studio::testing::run_tests;
use proptest::prelude::*;

use glassmind_test_support::{BUSY, compile, scenarios, seeded};

pub fn complete(text: &str, at: usize) -> Option<(usize, Vec<assist::Completion>)> {
    assist::complete(&with_library(text), Position::in_scenario(at))
}

pub fn hover(text: &str, at: usize) -> Option<(std::ops::Range<usize>, assist::Help)> {
    assist::hover(&with_library(text), Position::in_scenario(at))
}

fn rename(text: &str, at: usize, name: &str) -> Result<String, String> {
    let renamed = assist::rename(&with_library(text), Position::in_scenario(at), name)?;
    Ok(renamed.text().into())
}

pub fn caret(marked: &str) -> (String, usize) {
    (marked.replace('§', ""), marked.find('§').unwrap())
}

/// Each `@` is the name `it`, and all of those and nothing else must be renamed, from any of them.
#[track_caller]
fn renames(marked: &str) {
    let (text, wanted) = (marked.replace('@', "it"), marked.replace('@', "zoë_2"));
    compile(&text);
    for (count, (at, _)) in marked.match_indices('@').enumerate() {
        assert_eq!(rename(&text, at + count, "zoë_2").as_ref(), Ok(&wanted), "from byte {at}");
    }
    compile(&wanted);
}

#[test]
fn a_goal_is_renamed_wherever_it_is_a_goal() {
    renames(
        "room it from (1, 1) to (2, 2) // it
         actor a : creature at (1, 1) { pursue @(); uses @ for idle }
         goal @ { state s { do @; drop @; do go_to(it); say \"it {doing(@)}\" } }
         test \"it\" { expect a.doing(@.s) or a.pursuing(@) or a in it }",
    );
}

#[test]
fn a_state_is_renamed_in_its_own_goal_alone() {
    renames(
        "goal g { when true goto @; state @ { let it = 1; goto @ } }
         goal h { state it { when doing(g.@) or doing(h.it) goto it } }",
    );
}

#[test]
fn a_variable_is_renamed_within_its_scope() {
    renames("var @ = 1\ngoal g { let it = @ + 1; note it }\ngoal h { for it in [@] { note it } }");
    renames("goal g { boost @; let @ = 1; state s { note @ }; state t(it) { note it } }");
    renames("var @ = true\ncommand c(it) when @ { note it }");
    renames("goal g(@) { if true { let it = 2; note it }; on see(it) { note it }; do @() }");
}

#[test]
fn a_field_is_renamed_in_every_kind_and_effect() {
    renames(
        "var it = 1
         kind a : creature { var @ = it; show @; every 1s { self.@ += 1 } }
         kind b : item { var @ = 2 }
         actor x : a at (1, 1) { @ 3 }
         effect e: while @ > 1, gain @ + 1",
    );
}

#[test]
fn kinds_rooms_statuses_factions_effects_and_entities_are_renamed() {
    renames(
        "kind @ : item\nkind b : @\nthing t : @ at (1, 1)\ncrowd 2 @ anywhere
         kind c : creature { carries @; hostile to @; icon it; knows it \"it\" }
         command use_it(x : @) { spawn @ at (1, 1) }
         effect e: while self carries @, for 1 ap, drop @ and take closest @",
    );
    renames(
        "room @ from (1, 1) to (2, 2)\ncrowd 2 item in @\neffect e: while self in @, gain hp + 1",
    );
    renames(
        "status wet, @\nkind k : creature { is @ }
         effect e: while any k that is @ is @, on become @, apply @ to self and harm self 1 with @",
    );
    renames(
        "faction @\nfaction f { enemy of @; secret known to @ }\nkind k : creature { member of @ }",
    );
    renames("effect @: gain hp + 1\nkind k : creature { has @; part it has @ }");
    renames("actor @ : creature at (1, 1)\nkind k : creature { shares memory with @ }\nvar v = @");
}

#[test]
fn renaming_ignores_letter_case_and_keeps_line_ends() {
    let text = "\u{feff}var Café = 1\r\nvar b = CAFÉ\r\n";
    assert_eq!(rename(text, 7, " tea ").unwrap(), "\u{feff}var tea = 1\r\nvar b = tea\r\n");
    assert_eq!(rename(text, 7, "café").unwrap(), "\u{feff}var café = 1\r\nvar b = café\r\n");
}

#[test]
fn a_rename_that_would_change_a_meaning_is_refused_with_the_reason() {
    let cases = [
        ("var §a = 1\nvar b = 2", "B", "`B` is already the name of the variable on line 2"),
        ("kind b : item\nvar §a = 2", "b", "`b` is already the name of the kind on line 1"),
        ("goal g { state §a { }\n state b { } }", "b", "the state on line 2"),
        ("goal g(§a, b) { }", "b", "the variable on line 1"),
        ("var §a = 1\ngoal g(b) { note a }", "b", "the variable on line 2"),
        ("var b = 1\ngoal g(§a) { note b }", "b", "the variable on line 1"),
        ("goal §g { do chase(self) }", "chase", "`chase` is the name of a library goal"),
        ("kind k : item { var §a = 1 }", "hp", "`hp` is the name of a built-in field"),
        ("kind k : item { var §a = 1 }\nactor x : k { a 2 }", "vision", "read as a keyword"),
        ("var §a = 1", "While", "`While` is a keyword"),
        ("var §a = 1", "none", "is a keyword"),
        ("var §a = 1", "two words", "is not a name"),
        ("var §a = 1", "2nd", "is not a name"),
        ("var §a = 1", " ", "cannot be empty"),
        ("goal g { do §chase(self) }", "b", "`chase` is the name of a library goal"),
        ("kind k : creature { var §money = 1 }", "b", "library field"),
        ("var a = §b", "c", "`b` is not declared"),
        ("var a = 1 // §a", "b", "no name here"),
        ("var §a = 1\ngoal g { wait ) a }", "b", "the declaration on line 2"),
    ];
    for (marked, name, why) in cases {
        let (text, at) = caret(marked);
        let refusal = rename(&text, at, name).expect_err(marked);
        assert!(refusal.contains(why), "{marked}: {refusal}");
    }
}

/// The compiler is the judge: a use that was missed, or taken by mistake, is an unknown name.
#[test]
fn every_name_in_the_examples_can_be_renamed_and_they_still_compile() {
    let is_lone = |(_, text): &(String, String)| !text.contains("\ninclude ");
    for (path, original) in scenarios("static/examples").into_iter().filter(is_lone).step_by(4) {
        let starts = |text: &str| -> Vec<usize> {
            let names = parse(text).root.descendants().filter(|node| node.kind() == Syntax::Name);
            names.map(|name| name.text_range().start().into()).collect()
        };
        let (mut text, mut places, mut count) = (original.clone(), starts(&original), 0);
        for index in 0..places.len() {
            if !text[places[index]..].starts_with("new_")
                && assist::renamable(&with_library(&text), Position::in_scenario(places[index]))
                    .is_ok()
            {
                text = rename(&text, places[index], &format!("new_{index}")).unwrap();
                (places, count) = (starts(&text), count + 1);
            }
        }
        assert!(count > 10, "{path}");
        assert!(compile(&text).warnings().is_empty(), "{path}");
    }
}

#[test]
fn a_renamed_scenario_passes_the_same_tests() {
    let text = include_str!("../../../../tests/acceptance/kitchen.glass");
    let renamed = rename(text, text.find("\ngoal ").unwrap() + 6, "chore").unwrap();
    assert!(renamed != text && run_tests(&compile(&renamed)).all(|it| it.failure.is_none()));
}

const CAST: &str = "kind guard : creature { var rounds = 0 }\nstatus wet\nroom yard from (1, 1) to (2, 2)
actor bob : guard at (1, 1)\n// Walks about.\n// For ever.\ngoal patrol(stops) { state walking { } }\n";

#[track_caller]
fn offers(marked: &str, wanted: &str, unwanted: &str) {
    let (text, at) = caret(&format!("{CAST}{marked}"));
    let words: Vec<_> =
        complete(&text, at).unwrap_or_default().1.into_iter().map(|it| it.word).collect();
    let has = |word: &str| words.iter().any(|it| it == word);
    assert!(wanted.split_whitespace().all(has), "{marked}: {words:?}");
    assert!(!unwanted.split_whitespace().any(has), "{marked}: {words:?}");
    assert_eq!(wanted.is_empty(), words.is_empty(), "{marked}: {words:?}");
}

#[test]
fn completion_offers_what_fits_the_place() {
    offers("§", "actor goal test", "wait bob");
    offers("actor ann : §", "guard creature", "bob yard");
    offers("actor ann : guard §", "at facing", "guard");
    offers("actor ann : guard { s§ }", "speed rounds vision pursue", "wait position goal");
    offers(
        "goal g(a) {\n  let b = 1\n  §\n  let c = 2\n}",
        "a b do state remember",
        "c expect goal",
    );
    offers("test \"t\" { § }", "expect run bob", "goto do");
    offers("goal g { do § }", "patrol go_to walk", "bob sees");
    offers("goal g { do patrol([]) § }", "priority for else", "bob");
    offers("goal g { when true § }", "goto finish and", "wait");
    offers("goal g { state a { goto § }\n state b { } }", "a b", "walking");
    offers("goal g { on § }", "see hurt exit", "bob");
    offers("goal g { if bob.§ }", "rounds hp sees distance", "remember sqrt");
    offers("goal g {\n if nearest(§\n}", "guard wet", "bob yard");
    offers("goal g { if doing(patrol.§) { } }", "walking", "hp");
    offers("goal g { say \"I see {§}\" }", "bob sees self not", "wait");
    offers("effect e: for 1 ap, §", "attack heal either", "bob");
    offers("effect e: for 1 ap, apply § to self", "wet", "guard");
    offers("goal g { note abs(§) }", "bob count", "patrol remember");
    offers("goal g { let a = § }", "draw do spawn", "remember");
    offers("goal g { boost § }", "distance state_time", "random chance");
    offers("test \"t\" { expect § }", "bob time", "self sees state_time");
    offers("goal g { on exit { § } }", "say if", "wait finish state break");
    offers("goal g { while true { § } }", "break wait", "state when");
    offers("faction f { § }", "size hobby knows", "speed pursue lasts");
    offers("kind k : creature { on § }", "see", "exit");
    offers("effect e: on §", "hurt", "asked exit");
    for nothing in ["// §", "title \"§\"", "goal §", "seed 1§"] {
        offers(nothing, "", "");
    }
}

#[test]
fn what_has_the_wanted_type_comes_first() {
    let (text, at) =
        caret(&format!("{CAST}goal g {{ let n = 1; let foe = nearest(guard); do chase(§) }}"));
    let all = complete(&text, at).unwrap().1;
    let rank = |word| all.iter().find(|it| it.word == word).unwrap().rank;
    assert!(
        rank("foe") > rank("bob") && rank("bob") > rank("nearest") && rank("nearest") > rank("n")
    );
}

#[test]
fn a_completion_says_where_it_starts_and_whether_it_is_called() {
    let (text, at) = caret(&format!("{CAST}goal g {{ do pat§ }}"));
    let (start, all) = complete(&text, at).unwrap();
    let arguments = |word| all.iter().find(|it| it.word == word).unwrap().arguments;
    assert_eq!((start, arguments("patrol"), arguments("idle")), (at - 3, Some(true), Some(false)));
}

#[test]
fn hovering_gives_a_declaration_with_its_comment_or_a_row_of_the_tables() {
    let help = |marked: &str| {
        let (text, at) = caret(&format!("{CAST}{marked}").replace('\n', "\r\n"));
        hover(&text, at).map(|(_, help)| format!("{} / {}", help.usage, help.doc)).unwrap()
    };
    assert_eq!(help("var a = pat§rol"), "goal patrol(stops) / Walks about. For ever.");
    assert_eq!(help("var a = 1 // Of a.\nvar b = §b"), "var b = b / ");
    assert_eq!(help("var a = §abs(1)"), "abs(n) → a number / Without its sign.");
    assert_eq!(help("goal g(x) { do chase(§x) }"), "goal g(x) / `x` holds a creature or thing.");
    assert_eq!(help("define §far = bob.x > 9"), "define far = bob.x > 9 → true or false / ");
    assert_eq!(help("var a = bob.speed§"), "speed (2 unless set) / Cells a second.");
    assert!(
        help("goal g { do §go_to(bob) }")
            .starts_with("goal go_to(place, cells = 0) / Walks the cheapest")
    );
    assert!(help("goal g { do idle() §priority 2 }").starts_with("do GOAL"));
}

#[test]
fn every_keyword_that_starts_a_line_has_help() {
    for place in ["§", "kind k : item { § }", "goal g { § }", "test \"t\" { § }"] {
        let (text, at) = caret(place);
        for found in complete(&text, at).unwrap().1 {
            assert!(found.sort != "keyword" || !found.help.doc.is_empty(), "{}", found.word);
        }
    }
}

#[test]
fn a_definition_is_in_the_scenario_or_the_library() {
    let find = |marked: &str| {
        let (text, at) = caret(marked);
        assist::definition(&with_library(&text), Position::in_scenario(at))
            .map(|span| (span.file, span.start as usize))
    };
    assert_eq!(find("var a = 1\ngoal g(a) { note §a }"), Some((FileId::SCENARIO, 17)));
    let go_to = LIBRARY.find("goal go_to(").unwrap() + 5;
    assert_eq!(find("goal g { do §go_to(self) }"), Some((FileId::LIBRARY, go_to)));
    assert_eq!(find("goal g { do §walk(self) }"), None);
}

#[test]
fn a_word_is_coloured_by_its_part_and_not_its_spelling() {
    let text = "goal wait { let goal = 1s; do wait // c\n}";
    let styles: Vec<_> =
        highlight(text).into_iter().map(|(at, style)| (&text[at], style)).collect();
    let wanted = [
        ("goal", "keyword"),
        ("wait", "declared"),
        ("let", "keyword"),
        ("1s", "digits"),
        ("do", "keyword"),
        ("wait", "called"),
        ("// c", "comment"),
    ];
    assert_eq!(styles, wanted);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_offset_into_a_damaged_text_is_safe(
        cut in 0..BUSY.len(), length in 0..40usize, junk in "[{}()\"é.\n a]{0,4}", back in 0..12usize,
    ) {
        let text = [&BUSY[..cut], &junk, &BUSY[(cut + length).min(BUSY.len())..]].concat();
        let at = (cut + 6).saturating_sub(back);
        prop_assert!(complete(&text, at).is_none_or(|(start, _)| text.get(start..at).is_some()));
        prop_assert!(hover(&text, at).is_none_or(|(word, _)| word.start <= at && at <= word.end));
        let mistakes = |text: &str| parse(text).errors.len();
        prop_assert!(rename(&text, at, "other_name").ok().is_none_or(|new| mistakes(&new) == mistakes(&text)));
    }
}

#[test]
fn an_outline_has_declarations_and_their_parts_even_beside_a_mistake() {
    fn show(all: &[assist::Heading]) -> String {
        let one = |it: &assist::Heading| format!("{} {}[{}]", it.sort, it.name, show(&it.within));
        all.iter().map(one).collect::<Vec<_>>().join(" ")
    }
    let text = "status a, b\ngoal g(x) { let y = 1; state s { on hurt(by) { } } }\n\
                extend creature { var mood = 0 }\nkind k : { }\ntest \"it runs\" { run 1s }";
    assert_eq!(
        show(&assist::outline(text)),
        "status a[] status b[] goal g[state s[event on hurt[]]] \
         kind extend creature[field mood[]] kind k[] test \"it runs\"[]"
    );
}
