//! A newer version of a map replaces the level, and nothing of the designer's.

use glassmind::{Program, Project};
use glassmind_import::Update;
use glassmind_import::link::{self, Link};
use serde_json::{Value, json};

use super::objects::{point, yard};
use super::*;

const LEVEL: &str = "a.level.glass";

fn guard(id: u32, name: &str, at: (u32, u32)) -> Value {
    point(id, name, "guard", at, json!({"speed": 3}))
}

fn updated(project: &Project, objects: &[Value]) -> Update {
    let link = Link::find(project).unwrap();
    let recipe = link.map(|link| Recipe::of(project, &link)).unwrap_or_default();
    read(&yard(objects)).update(project, &recipe).unwrap()
}

fn first(own: &str, objects: &[Value]) -> Project {
    updated(&Project::new("a.glass", own), objects).project
}

fn edited(project: &Project, change: impl Fn(&str) -> String) -> Project {
    project.with(LEVEL, &change(project.get(LEVEL).unwrap()))
}

#[test]
fn names_do_not_depend_on_the_order_of_objects_or_on_what_is_added() {
    let three = [guard(4, "", (0, 0)), guard(5, "Al", (1, 0)), guard(6, "Al", (2, 0))];
    let five = [
        guard(8, "Al", (0, 1)),
        guard(7, "", (1, 1)),
        three[2].clone(),
        three[1].clone(),
        three[0].clone(),
    ];
    let [before, after] = [&three[..], &five].map(|objects| guessed(&read(&yard(objects))));
    assert_eq!(declarations(&before), declarations(&after)[..4]);
    // Without the first of two namesakes, only an update can know what the second was called.
    let update = updated(&first("", &three), &three[2..]);
    assert_eq!(declarations(&update.import)[1], "actor Al_6 : guard at (2, 0) { speed 3 }");
}

#[test]
fn it_tells_what_was_added_moved_changed_renamed_and_removed() {
    let own = "extend Bo { hp 1 }\nextend Cy { hp 2 }\nextend Di { hp 3 }\nvar chief = Bo\n";
    let before = [
        guard(1, "Al", (0, 0)),
        guard(2, "Bo", (1, 0)),
        guard(3, "Cy", (2, 0)),
        guard(4, "Di", (0, 2)),
    ];
    let project = first(own, &before);
    let same = updated(&project, &before);
    assert_eq!(
        (&same.project, &*same.changes.summary()[0]),
        (&project, "no cell or object has changed")
    );

    let slow = point(9, "Di", "guard", (0, 2), json!({"speed": 1}));
    let update = updated(
        &project,
        &[guard(1, "Al", (0, 1)), guard(3, "Cyd", (2, 0)), slow, guard(7, "Ed", (5, 0))],
    );
    assert_eq!(update.project.text(), project.text());
    assert_eq!(
        update.changes.summary(),
        ["added `Ed`", "moved `Al`", "changed `Di`", "removed `Bo`", "renamed `Cy` to `Cyd`"]
    );
    let warnings = update.changes.warnings();
    assert_eq!(
        warnings[..2],
        [
            "line 1 of a.glass has `extend Bo`, but that has gone from the level",
            "line 2 of a.glass has `extend Cy`, but that is now called `Cyd`",
        ]
    );
    assert!(warnings.len() == 3 && warnings[2].starts_with("line 4 of a.glass: "), "{warnings:?}");
}

#[test]
fn what_the_designer_wrote_in_the_level_moves_to_their_own_file() {
    let objects = [guard(1, "Al", (0, 0)), guard(2, "Bo", (1, 0))];
    let project = edited(&first("", &objects), |level| {
        let level = level.replace(
            "(0, 0) { speed 3 }",
            "(0, 0) {\n  speed 4 // brisk\n  every 1s {\n    // hums\n    say \"hm\"\n  }\n}",
        );
        let level = level
            .replace("Bo : guard at (1, 0)", "Bob : guard at (1, 2)")
            .replacen("...#...", ".~.#...", 1);
        level + "// Mine.\ngoal nap { wait 1s } // short\nactor Cy : guard at (2, 2) // @1\n"
    });
    let update = updated(&project, &objects);
    let own = update.project.text().strip_prefix(project.text()).unwrap();
    assert_eq!(
        own.trim(),
        "// brisk\n// Mine.\ngoal nap { wait 1s }\n// short\nactor Cy : guard at (2, 2)\n\n\
         extend Al {\n  speed 4\n  every 1s {\n    // hums\n    say \"hm\"\n  }\n}\n\
         // Overruled by the map: actor Bob : guard at (1, 2)\n// Overruled by the map: row 0: .~.#..."
    );
    assert_eq!(update.changes.overruled, ["Bob", "row 0"]);
    assert!(
        update.changes.compiles() && update.import.text.contains("actor Bob : guard at (1, 0)")
    );
    assert_eq!(updated(&update.project, &objects).project, update.project);

    let broken = edited(&project, |level| level.replace("speed 4", "speed ("));
    assert!(read(&yard(&objects)).update(&broken, &Recipe::default()).is_err());
}

#[test]
fn a_level_that_was_printed_and_then_added_to_is_split_in_two() {
    let objects = [guard(1, "Al", (0, 0))];
    let printed = guessed(&read(&yard(&objects))).text + "seed 4\ntest \"t\" { expect Al.alive }\n";
    let update = updated(&Project::new("a.glass", &printed), &objects);
    let own =
        "title \"a\"\n\ninclude \"a.level.glass\"\n\nseed 4\ntest \"t\" { expect Al.alive }\n";
    assert_eq!(update.project.text(), own);
    assert!(update.changes.compiles());
}

#[test]
fn a_pick_that_no_longer_finds_its_layer_is_told() {
    let map = yard(&[]).replace("Walls", "Stuff");
    let (level, mut recipe) = (read(&map), Recipe::default());
    recipe.picks.set(&level, Material::Layer(0), Some(Terrain::Bush));
    assert_eq!(rows(&level.import(&recipe).unwrap()), "...*... ...*... ...*...");
    let renamed = read(&map.replace("Stuff", "Things")).import(&recipe).unwrap();
    assert_eq!(renamed.notes, ["picked before, and not in this map: `Stuff`"]);
}

#[test]
fn a_level_of_the_first_format_still_updates() {
    let level = include_str!("../../../../tests/formats/level-1.glass");
    let project = Project::new("a.glass", "include \"a.level.glass\"\n").with(LEVEL, level);
    let recipe = Recipe::of(&project, &Link::find(&project).unwrap().unwrap());
    let map = read_level(&[tiled::KEEP, tiled::STONE], None).unwrap();
    let update = map.update(&project, &recipe).unwrap();
    assert_eq!((update.project.text(), update.changes.warnings()), (project.text(), vec![]));
    assert_eq!(update.changes.summary(), ["no cell or object has changed"]);
    Program::compile_project(&update.project).unwrap();
    // With other marks, lines that the map has since dropped would pass for the designer's.
    let marks = |text: &str| text[text.find("// marks: ").unwrap()..].to_owned();
    assert_eq!(marks(&update.import.text), marks(level));

    for line_end in ["\r\n", "\r"] {
        let saved = project.with(LEVEL, &level.replace('\n', line_end));
        assert_eq!(map.update(&saved, &recipe).unwrap().project, update.project);
    }

    let newer = project.with(LEVEL, &level.replace(r#""format":1"#, r#""format":2"#));
    assert!(Link::find(&newer).unwrap_err().message.contains("a newer Glassmind"));
}

#[test]
fn a_designer_s_comments_are_not_taken_for_the_importer_s() {
    let notes = "// level: easy\n// art: to do\n// sources: a book\n// marks: 10 for stealth\n";
    let objects = [guard(1, "Al", (0, 0))];
    let project = edited(&first(notes, &objects), |level| notes.to_owned() + level);
    assert_eq!([link::ART, link::SOURCES].map(|it| link::line(&project, it)), [None, None]);
    let update = updated(&project, &objects);
    assert_eq!(update.project.text().matches(notes).count(), 2, "{}", update.project.text());
}

#[test]
fn it_lists_objects_but_not_their_kinds_and_tells_a_typo_from_a_loss() {
    let project = first("extend Ali { hp 1 }\n", &[guard(1, "Al", (2, 1))]);
    let changes = updated(&project, &[point(2, "Bo", "monster", (0, 0), json!({}))]).changes;
    assert_eq!(changes.summary(), ["added `Bo`", "removed `Al`"]);
    assert_eq!(changes.vacated, [(2, 1)]);
    assert_eq!(
        changes.warnings(),
        ["line 1 of a.glass has `extend Ali`, but that is not in the level"]
    );
}
