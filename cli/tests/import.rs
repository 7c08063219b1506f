//! `glassmind import` and `glassmind routes`, run as a user runs them.

use std::fs::{read_to_string, write};
use std::path::Path;
use std::process::Command;

const MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/maps");

/// Gives the exit code, output and errors.
fn glassmind(folder: impl AsRef<Path>, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassmind"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn the_scenario_is_printed_and_what_was_taken_for_walls_goes_to_standard_error() {
    for (options, walls, summary) in [
        ("", 38, "from the tile `stone:1 (masonry)`"),
        (" --solid crates", 2, "from the layer `Crates`"),
        (" --solid Crates --tile pond", 6, "the layer `Crates` and the tile `stone:2 (pond)`"),
    ] {
        let (code, out, errors) = glassmind(MAPS, &format!("import keep.tmx{options}"));
        assert_eq!((code, out.matches('#').count()), (0, walls));
        assert!(errors.contains(summary), "{errors}");
        assert_eq!(glassmind::Program::compile(&out).unwrap().title(), "keep");
    }
}

#[test]
fn a_missing_tileset_stops_a_guess_and_is_found_beside_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let copy =
        |from, to| std::fs::copy(Path::new(MAPS).join(from), folder.path().join(to)).unwrap();
    copy("keep.tmx", "keep.tmx");
    let (code, out, errors) = glassmind(&folder, "import keep.tmx");
    assert_eq!((code, &*out), (2, ""));
    assert!(errors.starts_with("keep.tmx:1:1: error: cannot find `tiles/stone.tsx`"), "{errors}");

    let (code, _, errors) = glassmind(&folder, "import keep.tmx --solid Crates");
    assert!(code == 0 && errors.contains("warning: cannot find `tiles/stone.tsx`"), "{errors}");

    copy("tiles/stone.tsx", "Stone.TSX");
    assert_eq!(glassmind(&folder, "import keep.tmx"), glassmind(MAPS, "import keep.tmx"));
}

#[test]
fn a_level_is_chosen_by_name_and_a_wrong_name_lists_the_right_ones() {
    assert!(glassmind(MAPS, "import caves.ldtk").2.contains("took the level `Mouth`"));
    assert!(glassmind(MAPS, "import caves.ldtk --level Deep").1.contains("\n.#\n"));
    for (arguments, listed) in [("--level Sky", "`Deep`"), ("--solid Sky", "`Collisions`")] {
        let (code, _, errors) = glassmind(MAPS, &format!("import caves.ldtk {arguments}"));
        assert!(code == 2 && errors.contains(listed), "{errors}");
    }
}

#[test]
fn routes_prints_one_length_for_each_row() {
    assert_eq!(
        glassmind(MAPS, "routes yard.map yard.map.scen"),
        (0, "6.0000\n8.0000\n2.0000\n".into(), "".into())
    );
    let (_, out, errors) = glassmind(MAPS, "routes keep.tmx yard.map.scen");
    assert!(out.starts_with("none\n") && errors.contains("for a map of 5 by 3"), "{out}{errors}");
}

/// Each folder has a map, and in `expect.json` its right result and the reason for that.
#[test]
fn maps_are_read_as_their_formats_say() {
    let (cases, scratch) = (Path::new(MAPS).join("cases"), tempfile::tempdir().unwrap());
    let cases: Vec<_> = cases.read_dir().unwrap().map(|case| case.unwrap().path()).collect();
    assert!(cases.len() >= 27);
    for case in cases {
        let want: serde_json::Value =
            serde_json::from_str(&read_to_string(case.join("expect.json")).unwrap()).unwrap();
        let list = |key| want[key].as_array().into_iter().flatten().map(|it| it.as_str().unwrap());
        let (file, why) = (want["file"].as_str().unwrap(), &want["why"]);
        let (code, out, errors) = glassmind(&case, &format!("import {file}"));
        assert_eq!(code, 0, "{file}: {errors}");
        assert!(list("says").all(|words| errors.contains(words)), "{why}\n{errors}");
        assert!(list("lacks").all(|words| !out.contains(words)), "{why}\n{out}");
        let rows = out.split("\"\"\"").nth(1).unwrap().split_whitespace();
        assert!(want["map"].is_null() || rows.eq(list("map")), "{why}\n{out}");
        let claims: String = list("holds").map(|claim| format!("expect {claim}\n")).collect();
        write(scratch.path().join("a.glass"), format!("{out}test \"a\" {{ run 0s\n{claims} }}"))
            .unwrap();
        let (code, report, errors) = glassmind(&scratch, "test a.glass");
        assert_eq!(code, 0, "{why}\n{report}{errors}");
        if let Some(scen) = want["scen"].as_str() {
            let (_, lengths, errors) = glassmind(&case, &format!("routes {file} {scen}"));
            assert!(lengths.lines().eq(list("lengths")) && errors.is_empty(), "{lengths}{errors}");
        }
    }
}

#[test]
fn a_doubt_is_told_with_the_options_that_settle_it() {
    let errors = glassmind(MAPS, "import caves.ldtk").2;
    let doubt = "unsure: `Collisions:2 (ladder)` is left open, as nothing says that it is solid; \
                 --wall Collisions:2 changes that, and --floor Collisions:2 confirms it";
    assert!(errors.contains(doubt), "{errors}");
    for (option, row) in [
        ("wall", "##.#"),
        ("floor", "##.."),
        ("water", "##.~"),
        ("bush", "##.*"),
        ("block", "##.o"),
    ] {
        let (_, out, errors) = glassmind(MAPS, &format!("import caves.ldtk --{option} ladder"));
        assert!(
            out.contains(&format!("\n{row}\n")) && !errors.contains("unsure: `Coll"),
            "{out}{errors}"
        );
    }
}

#[test]
fn a_build_script_keeps_a_scenario_up_to_date() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let map = read_to_string(Path::new(MAPS).join("keep.tmx")).unwrap();
    std::fs::copy(Path::new(MAPS).join("tiles/stone.tsx"), at("stone.tsx")).unwrap();
    std::fs::create_dir(at("game")).unwrap();
    write(at("guards.glass"), "kind Guard : creature { speed 5 }").unwrap();
    let update = |map: &str, options: &str| {
        write(at("keep.tmx"), map).unwrap();
        glassmind(&folder, &format!("import keep.tmx --update game/keep.glass{options}"))
    };
    let (code, out, errors) = update(&map, " --water pond --include guards.glass");
    assert_eq!((code, &*out), (0, ""), "{errors}");
    let own = read_to_string(at("game/keep.glass")).unwrap()
        + "extend Bob { hp 3 }\n\
           test \"t\" { expect Bob.hp == 3 and Bob.speed == 5 and Player_start.x == 3 }\n";
    write(at("game/keep.glass"), &own).unwrap();

    let (code, _, errors) = update(&map.replace(r#"x="40" y"#, r#"x="56" y"#), "");
    assert!(code == 0 && errors.contains("keep.level.glass: moved `Player_start`"), "{errors}");
    assert!(read_to_string(at("game/keep.level.glass")).unwrap().contains("~~"));
    assert_eq!(glassmind(&folder, "test game/keep.glass").0, 0);

    let (code, _, errors) =
        update(&map.replace(r#"id="4" name="Bob""#, r#"id="9" name="Ann""#), "");
    assert!(code == 1 && errors.contains("has `extend Bob`, but that has gone"), "{errors}");
    assert_eq!(read_to_string(at("game/keep.glass")).unwrap(), own);

    // A file that is not this scenario's level is never written over.
    std::fs::remove_file(at("game/keep.glass")).unwrap();
    assert!(update(&map, "").2.contains("would be written over"));
}

#[test]
fn the_manuals_path_from_a_level_to_a_game_can_be_followed() {
    let folder = tempfile::tempdir().unwrap();
    for (from, to) in [("keep.tmx", "keep.tmx"), ("tiles/stone.tsx", "stone.tsx")] {
        std::fs::copy(Path::new(MAPS).join(from), folder.path().join(to)).unwrap();
    }
    let page = read_to_string(Path::new(MAPS).join("../../docs/level-to-game.md")).unwrap();
    let (scenario, mut output) = (folder.path().join("keep.glass"), String::new());
    for block in page.split("```").skip(1).step_by(2) {
        if let Some(text) = block.strip_prefix("text") {
            write(&scenario, read_to_string(&scenario).unwrap() + text).unwrap();
        }
        for command in block.lines().filter_map(|line| line.strip_prefix("glassmind ")) {
            let (code, out, errors) = glassmind(&folder, &command.replace('"', ""));
            assert_eq!(code, 0, "{command}: {out}{errors}");
            output = out;
        }
    }
    assert!(output.ends_with("3 passed, 0 failed\n"), "{output}");
}
