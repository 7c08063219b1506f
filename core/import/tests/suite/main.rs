//! Maps from other editors become scenarios that compile, or are refused with the cause.

mod art;
mod guessing;
mod ldtk;
mod moving_ai;
mod objects;
mod session;
mod tiled;
mod updating;

use glassmind_import::{Import, Level, Material, Problem, Recipe};
use glassmind_lang::map::Terrain;

use glassmind_test_support::*;

/// The first file is the map.
fn read_level(files: &[(&str, &str)], level: Option<&str>) -> Result<Level, Problem> {
    let open = &mut |path: &str| Some(files.iter().find(|file| file.0 == path)?.1.into());
    glassmind_import::read(files[0].0, files[0].1.as_bytes(), level, open)
}

#[track_caller]
fn read(map: &str) -> Level {
    read_level(&[("a.map", map)], None).unwrap()
}

#[track_caller]
fn guessed(level: &Level) -> Import {
    let import = level.import(&Recipe::default()).unwrap();
    assert!(compile(&import.text).warnings().is_empty(), "{}", import.text);
    import
}

/// With these for walls, in place of the guess.
#[track_caller]
fn with_walls(level: &Level, walls: impl IntoIterator<Item = Material>) -> Import {
    let mut recipe = Recipe::default();
    recipe.picks.alone = true;
    walls.into_iter().for_each(|wall| recipe.picks.set(level, wall, Some(Terrain::Wall)));
    level.import(&recipe).unwrap()
}

fn rows(import: &Import) -> String {
    import.grid.rows().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn walls(map: &str) -> String {
    rows(&guessed(&read(map)))
}

/// The lines that follow the map, without their comments.
fn declarations(import: &Import) -> Vec<&str> {
    let lines = import.text.rsplit("\"\"\"").next().unwrap().lines();
    let lines = lines.map(|line| line.split(" // @").next().unwrap());
    lines.filter(|line| !line.is_empty() && !line.starts_with("//")).collect()
}

#[track_caller]
fn refusal(map: &str) -> String {
    let level = read_level(&[("a.map", map)], None);
    level.and_then(|level| level.import(&Recipe::default())).map(drop).unwrap_err().to_string()
}

#[test]
fn what_is_not_a_map_is_told_so() {
    for (text, cause) in [
        (" \n", "empty"),
        ("Dear diary", "not a map"),
        ("<html></html>", "not a map"),
        (r#"{"name": "app"}"#, "not a map"),
        ("<tileset/>", "open the map that uses it"),
        (r#"{"tilewidth": 8}"#, "open the map that uses it"),
        ("\0\0\0\0", "a.map:1:1: error: this file is not UTF-8 text; save it as UTF-8"),
        (r#"{"layers": ["#, "a.map:1:12: error: the file ends too soon"),
        ("<map>\n<layer>", "a.map:2:8: error: the file ends too soon"),
        ("<map>\n</layer>", "a.map:2:1: error: this XML is damaged"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn a_map_gives_the_same_scenario_however_it_was_saved() {
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/maps");
    for name in ["keep.tmx", "cellar.tmj", "caves.ldtk", "yard.map"] {
        let import = |bytes: &[u8]| {
            let open = &mut |path: &str| std::fs::read(fixtures.join(path)).ok();
            guessed(&glassmind_import::read(name, bytes, None, open).unwrap()).text
        };
        let clean = std::fs::read_to_string(fixtures.join(name)).unwrap();
        let marked = format!("\u{feff}{clean}");
        for variant in [
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            format!("\n {}\u{1a}", clean.replace('\n', " \t\n\n")).into_bytes(),
            clean.trim_end().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into_bytes(),
        ] {
            assert_eq!(import(&variant), import(clean.as_bytes()), "{name}");
        }
    }
}
