//! Any bytes, as a map. What follows the first form feed is every file that it refers to.
#![no_main]

use glassmind::Program;
use glassmind_import::{WallSource, moving_ai};
use glassmind_lang::map::Grid;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0c');
    let (map, other) = (files.next().unwrap(), files.next());
    let _ = moving_ai::read_trips("a.scen", map, &Grid::open(5, 3));
    let Ok(level) = glassmind_import::read("a", map, None, &mut |_| other.map(Vec::from)) else { return };
    for walls in [level.guess(), (0..8).map(WallSource::Layer).collect()] {
        if let Ok(import) = level.convert(&walls) {
            let program = Program::compile(&import.text).expect(&import.text);
            assert_eq!(program.warnings(), [], "{}", import.text);
        }
    }
});
