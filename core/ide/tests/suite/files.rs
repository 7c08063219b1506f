//! The editors in a scenario of several files.

use glassmind::{Point, Project, Terrain};
use glassmind_ide::assist::{self, Position, seen_from};
use glassmind_ide::edit::project::{add_file, missing_files, remove_file, rename_file};
use glassmind_ide::edit::{Dial, Edit, Grip, MenuAction, MenuTarget, OpenScenario};
use glassmind_lang::base::{FileId, Files};
use glassmind_lang::map::Cell;
use glassmind_lang::program::Stat;
use glassmind_lang::syntax::Syntax;

use glassmind_test_support::*;

const GUARDS: &str = "cast/guards.glass";
const MANNERS: &str = "cast/manners.glass";

fn manor() -> Project {
    read_project("tests/acceptance/manor/manor.glass")
}

/// The place just after some text in a file.
fn after(project: &Project, path: &str, text: &str) -> (Files, Position) {
    let (files, file) = seen_from(project, FileId::of(project, path).unwrap());
    (files, Position { file, offset: project.get(path).unwrap().find(text).unwrap() + text.len() })
}

/// Each line that an edit brings, with its file. The result must compile.
#[track_caller]
fn new_lines(scenario: &OpenScenario, edit: &Edit) -> Vec<String> {
    let (old, new) = (scenario.project(), scenario.edited(edit));
    compile_project(&new);
    let lines = new.files().flat_map(|(path, text)| text.lines().map(move |line| (path, line)));
    let is_new = |(path, line): &(&str, &str)| old.get(path).unwrap().lines().all(|it| it != *line);
    lines.filter(is_new).map(|(path, line)| format!("{path}: {}", line.trim())).collect()
}

#[test]
fn names_of_other_files_are_completed_and_found() {
    let (files, at) = after(&manor(), "manor.glass", "pursue gre");
    assert!(assist::complete(&files, at).unwrap().1.iter().any(|it| it.word == "greet"));
    let found = assist::definition(&files, at).unwrap();
    assert_eq!(files.place(found), "line 3 of cast/manners.glass");

    let (files, at) = after(&manor(), GUARDS, "include \"man");
    assert_eq!(files.path(assist::definition(&files, at).unwrap().file), MANNERS);
    for (text, wanted) in [("extend gu", "porter"), ("extend guard { ", "vision")] {
        let (files, at) = after(&manor(), "manor.glass", text);
        assert!(assist::complete(&files, at).unwrap().1.iter().any(|it| it.word == wanted));
    }
}

#[test]
fn a_rename_reaches_every_level_that_includes_the_declaration() {
    let attic = "include \"cast/guards.glass\"\nactor cook : guard at (1, 1)";
    let project = manor().with("attic.glass", attic).with("apart.glass", "kind guard : item");
    for (path, text) in [("level.glass", "porter : gu"), ("attic.glass", "cook : gu")] {
        let (files, at) = after(&project, path, text);
        let renamed = assist::rename(&files, at, "warden").unwrap();
        for level in ["manor.glass", "attic.glass"] {
            compile_project(&renamed.opening(level));
        }
        assert!(renamed.get(GUARDS).unwrap().contains("kind warden"));
        assert_eq!(renamed.get("apart.glass"), project.get("apart.glass"));
    }
    let (files, at) = after(&project, "level.glass", "actor co");
    assert_eq!(assist::rename(&files, at, "chef").unwrap().get("attic.glass"), Some(attic));
    let refusal = assist::rename(&files, at, "guard").unwrap_err();
    assert!(refusal.ends_with("on line 3 of cast/guards.glass"), "{refusal}");
}

#[test]
fn a_rename_spreads_through_a_shared_file_to_each_levels_own_declaration() {
    let level = "include \"cast.glass\"\nplayer hero : creature at (1, 1)\n";
    let project = Project::new("a.glass", &format!("{level}goal chase(x) {{ wait 1s }}"))
        .with("b.glass", level)
        .with("cast.glass", "kind guard : creature { pursue chase(hero) }");
    let (files, at) = after(&project, "a.glass", "player he");
    let renamed = assist::rename(&files, at, "thief").unwrap();
    assert!(
        renamed
            .files()
            .all(|(path, text)| text == project.get(path).unwrap().replace("hero", "thief"))
    );

    let (files, at) = after(&project, "a.glass", "goal ch");
    let refusal = "in b.glass, `chase` is the name of a library goal, so it keeps its name";
    assert_eq!(assist::rename(&files, at, "hunt").unwrap_err(), refusal);
}

#[test]
fn a_visual_edit_lands_in_the_file_that_holds_the_line_in_force() {
    let scenario = &OpenScenario::new(compile_project(&manor()));
    let node = |name| scenario.declaration(name).unwrap().node;
    let set =
        |name, stat| scenario.enter(&MenuTarget::Dial(Dial::Stat(node(name), stat)), "7").unwrap();
    let step =
        scenario.enter(&MenuTarget::Add(scenario.goal("greet").unwrap()), "wait 1s").unwrap();
    for (edit, wanted) in [
        (set("guard", Stat::Speed), "manor.glass: extend guard { speed 7 }"),
        (
            set("guard", Stat::VisionRange),
            "cast/guards.glass: kind guard : creature { vision 120 range 7;",
        ),
        (
            scenario.drag(&Grip::Start(node("cook")), Point::new(2.0, 2.0)),
            "level.glass: actor cook : guard at (2, 2)",
        ),
        (scenario.add_entity("guard", false, Cell::new(5, 2)), "level.glass: actor guard_1"),
        (scenario.add_route(Point::new(5.0, 2.0)), "level.glass: var route"),
        (scenario.paint([Cell::new(5, 2)], Terrain::Wall), "level.glass: map \"\"\""),
        (
            scenario.enter(&MenuTarget::NewGoal(Some(node("guard"))), "rest").unwrap(),
            "cast/guards.glass: ",
        ),
        (scenario.enter(&MenuTarget::NewGoal(None), "rest").unwrap(), "manor.glass: goal rest"),
        (step, "cast/manners.glass: wait 1s"),
    ] {
        let (lines, file) = (new_lines(scenario, &edit), wanted.split(' ').next().unwrap());
        assert!(
            lines[0].starts_with(wanted) && lines.iter().all(|it| it.starts_with(file)),
            "{lines:?}"
        );
    }
}

#[test]
fn deleting_takes_along_what_other_files_add() {
    let files = [
        ("m.glass", "include \"a.glass\"\nextend bob {\n  pursue g()\n}\n"),
        ("a.glass", "actor bob : creature at (1, 1)\ngoal g { }\n"),
    ];
    let scenario = OpenScenario::new(compile_project(&project(&files)));
    let without = |node| scenario.edited(&scenario.delete(&node));
    assert_eq!(
        without(scenario.goal("g").unwrap()).text(),
        "include \"a.glass\"\nextend bob {\n}\n"
    );
    assert_eq!(without(scenario.declaration("bob").unwrap().node).text(), "include \"a.glass\"\n");
}

/// Files of very different lengths show up an offset that is used in the wrong one.
#[test]
fn every_menu_offers_the_same_edits_in_an_included_file_as_in_a_lone_one() {
    let lone = OpenScenario::new(compile(BUSY));
    let files = [("m.glass", "include \"a.glass\""), ("a.glass", BUSY)];
    let included = OpenScenario::new(compile_project(&project(&files)));
    let results = |scenario: &OpenScenario, path: &str| -> Vec<String> {
        let tops = [scenario.declaration("dog").unwrap().node, scenario.goal("rounds").unwrap()];
        let targets =
            tops.iter().flat_map(|top| top.descendants()).flat_map(|node| match node.kind() {
                Syntax::Block => Some(MenuTarget::Add(node)),
                Syntax::List | Syntax::Binary | Syntax::Number => Some(MenuTarget::Value(node)),
                Syntax::Do | Syntax::State | Syntax::Pursue | Syntax::Goal => {
                    Some(MenuTarget::Line(node))
                }
                _ => None,
            });
        let offers = targets.flat_map(|target| scenario.menu(&target).offers);
        let text = |action| match action {
            MenuAction::Edit(edit) => Some(scenario.edited(&edit).get(path).unwrap().to_owned()),
            _ => None,
        };
        offers.filter_map(|offer| text(offer.action)).collect()
    };
    let wanted = results(&lone, "main.glass");
    assert!(wanted.len() > 100 && results(&included, "a.glass") == wanted);
}

#[test]
fn includes_follow_a_file_that_is_renamed_or_removed() {
    for (old, new) in
        [(GUARDS, "people/watch"), (MANNERS, "manners.glass"), ("manor.glass", "a/b/Manor")]
    {
        let renamed = rename_file(&manor(), old, new).unwrap();
        assert!(renamed.get(old).is_none() && renamed.heir(&manor(), old).is_some());
        assert_eq!(compile_project(&renamed).code().tests.len(), 2);
        let back = rename_file(&renamed, renamed.heir(&manor(), old).unwrap().0, old);
        assert_eq!(back, Ok(manor()));
    }
    let removed = remove_file(&manor(), MANNERS);
    assert!(
        removed.get(GUARDS).unwrap().starts_with("\nkind") && missing_files(&removed).is_empty()
    );
    assert_eq!(remove_file(&manor(), "manor.glass"), manor());
}

#[test]
fn a_new_file_is_included_under_the_heading_unless_it_already_is() {
    for (old, new) in [
        ("", "include \"a.glass\"\n"),
        ("// About", "// About\ninclude \"a.glass\"\n"),
        (
            "// About\r\nseed 1 // x\r\n\r\nvar v = 1",
            "// About\r\nseed 1 // x\r\ninclude \"a.glass\"\r\n\r\nvar v = 1",
        ),
        ("include \"./a.glass\"", "include \"./a.glass\""),
    ] {
        assert_eq!(add_file(&old.into(), " a ", true), Ok(Project::from(new).with("a.glass", "")));
    }
    for bad in ["", "LEVEL", "cast/", "../x", "a?b", "a\\b", "/a"] {
        assert!(
            add_file(&manor(), bad, true).is_err() && rename_file(&manor(), GUARDS, bad).is_err()
        );
    }
}
