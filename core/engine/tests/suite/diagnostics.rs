//! Mistakes that are caught before the run.

use glassmind::{Diagnostic, DiagnosticCode, Program};
use glassmind_lang::base::{FileId, Span};

use glassmind_test_support::*;

#[track_caller]
fn mistakes(text: &str) -> Vec<Diagnostic> {
    Program::compile(text).map(drop).expect_err(text).diagnostics().to_vec()
}

/// Each row is a text with `^` at its one mistake, a part of the cause and a part of the hint.
const COMMON: &[(&str, &str, &str)] = &[
    ("goal g { do ^go_too((1, 1)) }", "unknown goal", "`go_to`"),
    ("goal g { let speed = 1; note ^sped }", "unknown name", "`speed`"),
    ("goal g { note ^hp }", "unknown name", "`self.hp`"),
    ("goal g { note self.^helth }", "unknown property", "var helth"),
    ("goal g { state alert { goto ^alret } }", "unknown state", "`alert`"),
    ("actor a : ^creture at (1, 1)", "unknown kind", "`creature`"),
    ("kind k : creature { ^sped 3 }", "unknown stat", "`speed`"),
    ("kind k : creature { on ^sea(x) { } }", "unknown event", "`see`"),
    ("goal g { do ^walk() }", "takes 1 argument, not 0", "walk(point)"),
    ("goal g { ^wander() }", "takes time", "do wander"),
    ("kind k : creature { on see { ^wait 1s } }", "cannot be in a handler", "pursue"),
    ("goal g { boost ^random(1, 2) }", "random number", "variable"),
    ("define d = chance(0.5); goal g { when ^d() finish }", "random number", "variable"),
    ("goal g { if ^1 { } }", "true or false", "compare"),
    ("goal g { if true ^&& true { } }", "found `&&`", "`and`"),
    ("goal g { wait 5 ^s }", "end of the line", "`5s`"),
    ("goal g { wait ^5sec }", "not a number", "`min`"),
    ("goal g { ^self.x = 1 }", "can only be read", "place"),
    ("goal g { state s { }; ^wait 1s }", "in no state", "move it"),
    ("goal g {\n say ^\"hello\n}", "never closed", "\""),
    ("goal g ^{\n wait 1s\ngoal h { do g() }", "never closed", "`}`"),
    ("goal g { }\n^}", "closes nothing", "remove"),
    ("^gaol g { }\ngoal h { do g() }", "expected a declaration", "`goal`"),
    ("goal g { }; goal ^G { }", "already declared", "another name"),
    ("kind ^a : a", "its own ancestor", "creature"),
    ("map \"\"\"\n#.\n\"\"\"\nactor a : creature at ^(0, 0)", "in a wall", "(1, 0)"),
    ("map open 3 by 3; actor a : creature at ^(3, 0)", "outside the map", "(2, 2)"),
    ("map \"\"\"\n#^x\n\"\"\"\nactor a : creature at (99, 0)", "not a map cell", "floor"),
    ("test \"é\" { expect ^sees(creature) }", "no `self`", "someone.sees"),
    ("var a = ^（1, 2)", "U+FF08", "full-width"),
    ("map \"\"\"\n#^\u{200b}.\n\"\"\"", "U+200B", "floor"),
    ("var zoë = 1; var a = ^zoe\u{308}", "unknown name", "accents"),
    ("var zoe\u{308} = 1; var a = ^ZOË", "unknown name", "accents"),
    ("^format 2", "format 2", "newer"),
];

#[test]
fn a_common_mistake_gives_one_error_with_its_place_cause_and_hint() {
    for (marked, cause, hint) in COMMON {
        let before = marked.split('^').next().unwrap();
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        let found = mistakes(&marked.replace('^', ""));
        let [one] = &*found else { panic!("{marked}: {found:#?}") };
        let place = (one.line() as usize, one.column() as usize);
        assert_eq!(place, (before.split('\n').count(), column), "{marked}: {one}");
        assert!(one.message().contains(cause), "{marked}: {one}");
        assert!(one.hint().is_some_and(|given| given.contains(hint)), "{marked}: {one}");
    }
}

#[test]
fn the_parser_recovers_and_reports_each_mistake_once() {
    let text =
        "goal a {\n let x 1\n wait\n if { say \"x\" }\n wait 1s\n}\ngoal b { do a(); do c() }";
    let lines = |text: &str| mistakes(text).iter().map(Diagnostic::line).collect::<Vec<_>>();
    assert_eq!(lines(text), [2, 3, 4, 7]);
    assert_eq!(lines(&text.replace('\n', "\r\n")), [2, 3, 4, 7]);
}

#[test]
fn a_single_letter_is_not_taken_for_a_misspelling_of_another() {
    assert_eq!(mistakes("goal b { do c() }")[0].hint(), None);
}

#[test]
fn a_comment_does_not_swallow_a_line_in_silence() {
    let program = compile("// A note\u{2028}seed 5");
    assert!(matches!(program.warnings(), [one] if one.code() == DiagnosticCode::FalseLineEnd));
}

#[test]
fn an_endless_loop_is_only_a_warning() {
    let program = compile("goal g { while true { } }");
    assert!(matches!(program.warnings(), [one] if one.code() == DiagnosticCode::EndlessLoop));
}

#[test]
fn each_sort_of_mistake_has_its_code() {
    for (text, code) in [
        ("goal g { wait }", "grammar"),
        ("goal g {", "unclosed"),
        ("var a = b", "unknown-name"),
        ("var a = 1; room a from (1, 1) to (2, 2)", "declared-twice"),
        ("var a = 1; kind k : a", "wrong-sort"),
        ("goal g { wait true }", "wrong-type"),
        ("var a = abs()", "wrong-count"),
        ("seed time()", "not-plain"),
        ("goal g { self.x = 1 }", "not-assignable"),
        ("goal g { time() }", "unused-value"),
        ("goal g { break }", "misplaced"),
        ("var a = self", "no-self"),
        ("goal g { boost random(1, 2) }", "random-draw"),
        ("kind k : creature { pursue idle once while true }", "contradiction"),
        ("kind k : creature { speed -1 }", "out-of-range"),
        ("test \"t\" { seeds 1..99999 }", "over-limit"),
        ("kind k", "bad-ancestry"),
        ("map \"\"\" x \"\"\"", "bad-map"),
        ("actor a : creature", "bad-place"),
        ("format 2", "newer-format"),
    ] {
        let codes: Vec<_> = mistakes(text).iter().map(|found| found.code().name()).collect();
        assert_eq!(codes, [code], "{text}");
    }
}

#[test]
fn a_scenario_may_make_a_stat_of_a_variable_that_the_library_has() {
    assert!(compile("stat value = 2 good").warnings().is_empty());
}

#[test]
fn a_statement_knows_the_variables_that_it_can_name() {
    let text = "goal g(a) { when a finish; let b = 1; for c in [] { let a = c; wait 1 }; wait 2 }";
    let program = compile(text);
    let at = |code: &str| {
        let start = text.find(code).unwrap();
        let found = program.code().variables_at(Span::new(FileId::SCENARIO, start..start + 1));
        found.iter().map(|(name, slot)| format!("{name}{slot} ")).collect::<String>()
    };
    let wanted = ["a0 b1 ", "a0 ", "a0 b1 ", "a0 b1 c4 ", "b1 c4 a5 ", "a0 b1 "];
    assert_eq!(["when", "let b", "[]", "let a", "wait 1", "wait 2"].map(at), wanted);
}
