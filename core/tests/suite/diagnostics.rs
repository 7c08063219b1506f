//! Mistakes that are caught before the run.

use glassmind::{Diagnostic, Program};

use crate::support::*;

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
    assert!(matches!(program.warnings(), [one] if one.message().contains("does not end the line")));
}

#[test]
fn an_endless_loop_is_only_a_warning() {
    let program = compile("goal g { while true { } }");
    assert!(matches!(program.warnings(), [one] if one.message().contains("never ends")));
}
