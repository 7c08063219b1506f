//! A build script runs natively. This one runs every scenario there, and writes down the hashes
//! that the browser must reach too.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use glassmind::{Program, World};

/// Large scenarios run for fewer ticks, so that each takes about as long.
const ENTITY_TICKS: usize = 100_000;
const MOST_TICKS: usize = 3000;

fn main() {
    let mut table = String::from("&[\n");
    for folder in ["../acceptance", "../../static/examples"] {
        println!("cargo::rerun-if-changed={folder}");
        let mut paths: Vec<_> =
            fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
        paths.sort();
        for path in paths {
            let (name, text) = (path.file_name().unwrap(), fs::read_to_string(&path).unwrap());
            let program =
                Program::compile(&text).unwrap_or_else(|error| panic!("{name:?}:{error}"));
            let mut world = World::new(&program);
            let ticks = MOST_TICKS.min(ENTITY_TICKS / world.entities().count().max(1));
            (0..ticks).for_each(|_| world.step());
            let hash = world.hash();
            writeln!(table, "Scenario {{ name: {name:?}, text: {text:?}, ticks: {ticks}, native_hash: {hash} }},").unwrap();
        }
    }
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("scenarios.rs"), table + "]").unwrap();
}
