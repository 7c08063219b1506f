//! `glassmind import` and `glassmind routes`, run as a user runs them.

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
