//! Any bytes, as a map. What follows the first form feed is every file that it refers to.
#![no_main]

use glassmind::Program;
use glassmind_import::art::Artwork;
use glassmind_import::{Material, Recipe, moving_ai};
use glassmind_lang::map::{Grid, Terrain};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0c');
    let (map, other) = (files.next().unwrap(), files.next());
    let _ = moving_ai::read_trips("a.scen", map, &Grid::open(5, 3));
    let Ok(level) = glassmind_import::read("a", map, None, &mut |_| other.map(Vec::from)) else { return };
    let _ = (level.doubts(), Artwork::of(&level, &|_| other));
    let mut all_walls = Recipe::default();
    (0..8).for_each(|at| all_walls.picks.set(&level, Material::Layer(at), Some(Terrain::Wall)));
    for recipe in [Recipe::default(), all_walls] {
        if let Ok(first) = level.update(&level.blank_project("a.glass"), &recipe) {
            let program = Program::compile_project(&first.project).expect(&first.import.text);
            assert_eq!(program.warnings(), [], "{}", first.import.text);
            assert_eq!(level.update(&first.project, &recipe).unwrap().project, first.project);
        }
    }
});
