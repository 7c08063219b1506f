//! What the crates' tests share.

use std::path::Path;

use glassmind::{EntityId, Point, Program, Project, Topic, World};
use glassmind_studio::testing::run_tests;

#[track_caller]
pub fn compile(text: &str) -> Program {
    compile_project(&text.into())
}

#[track_caller]
pub fn compile_project(project: &Project) -> Program {
    Program::compile_project(project).unwrap_or_else(|error| panic!("{error}"))
}

/// Of paths and texts. The first is opened.
pub fn project(files: &[(&str, &str)]) -> Project {
    files
        .iter()
        .fold(Project::new(files[0].0, ""), |project, (path, text)| project.with(path, text))
}

/// A file of the repository, with all that it includes.
pub fn read_project(path: &str) -> Project {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    let read = |other: &str| std::fs::read_to_string(path.parent().unwrap().join(other));
    let name = path.file_name().unwrap().to_str().unwrap();
    Project::new(name, &read(name).unwrap()).gather(|other| read(other).map(Some)).unwrap()
}

#[track_caller]
pub fn world(text: &str) -> World {
    World::new(&compile(text))
}

/// Runs a scenario's own tests, of which it must have some.
#[track_caller]
pub fn passes(text: &str) {
    let reports: Vec<_> = run_tests(&compile(text)).collect();
    assert!(!reports.is_empty(), "the scenario has no tests");
    let failed: Vec<_> = reports.iter().filter(|report| report.failure.is_some()).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

/// A scenario in which `bob` stands at (1, 1) and keeps a `log` that `mark("x")` adds to.
pub fn with_bob(declarations: &str) -> String {
    format!(
        "{declarations}
         kind person : creature {{ var log = \"\"; var n = 0 }}
         actor bob : person at (1, 1)
         command mark(word) {{ self.log += word }}
         goal stand {{ wait 1h }}"
    )
}

/// Runs one test's lines in the scenario of [`with_bob`].
#[track_caller]
pub fn check(declarations: &str, test: &str) {
    passes(&format!("{}\ntest \"it\" {{ {test} }}", with_bob(declarations)));
}

/// Runs some ticks, and gives the errors that they met.
pub fn run(world: &mut World, ticks: u64) -> Vec<String> {
    let step = |_| {
        world.step();
        sentences(world, Topic::Error)
    };
    (0..ticks).flat_map(step).collect()
}

pub fn sentences(world: &World, topic: Topic) -> Vec<String> {
    let events = world.events().iter().filter(|event| event.topic() == topic);
    events.map(|event| world.describe(event)).collect()
}

#[track_caller]
pub fn id(world: &World, name: &str) -> EntityId {
    world.entity(name).unwrap().id()
}

#[track_caller]
pub fn position(world: &World, name: &str) -> Point {
    world.entity(name).unwrap().position()
}

/// An entity's variable, as text would show it.
#[track_caller]
pub fn var(world: &World, name: &str, var: &str) -> String {
    let (reader, id) = (world.reader(), id(world, name));
    let index = reader.kind(id).vars.iter().position(|&own| &*reader.program.vars[own] == var);
    reader.describe().plain(&reader.entity(id).vars[index.unwrap()])
}

/// The name and text of each scenario in a folder of the repository.
pub fn scenarios(folder: &str) -> Vec<(String, String)> {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder).read_dir();
    let paths = files.into_iter().flatten().map(|file| file.unwrap().path());
    let mut found: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "glass"))
        .map(|path| (path.display().to_string(), std::fs::read_to_string(&path).unwrap()))
        .collect();
    found.sort();
    found
}

/// The same, each with the files that it includes.
pub fn projects(folder: &str) -> Vec<(String, Project)> {
    scenarios(folder).into_iter().map(|(path, _)| (path.clone(), read_project(&path))).collect()
}

/// Property tests draw the same cases at every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// A scenario that keeps most of the machinery in use at once.
pub const BUSY: &str = r#"
map """
############
#....#.....#
#.~~.#..*..#
#..........#
#..o.#.....#
############
"""
room yard from (1, 1) to (4, 4)
room shop from (6, 1) to (10, 4)
status tired
var shouts = 0
kind coin : item
kind folk : creature {
  var heard = none
  every 0.7s { if chance(0.2) { say "it's me" with self.position; shouts += 1 } }
  on hear(from, text, value) { self.heard = value; remember(from, "said", [text, value]) }
  on hurt(by) { add_status(tired, 2s); pursue fight(by) priority 30 }
}
actor ann : folk at (1, 1) { pursue rounds([shop, yard]) priority 5; pursue pick_up_anything() }
actor cat : folk at (9, 1) { pursue litter() priority 9; pursue wander() }
actor dog : folk at (9, 4) facing north { hp 3; pursue fight(cat) priority 2 while time() > 8 }
player hero : creature at (2, 3)
crowd 3 folk in yard { pursue wander(yard) }
goal rounds(stops) {
  let laps = 0
  state walking {
    for stop in stops { do go_to(stop) priority 6 for 7s; wait 0.2s..0.5s }
    goto resting(laps) after 0.3s
  }
  state resting(before) { laps = before + 1; do perform("yawn", 0.5s); goto walking }
}
goal litter {
  let dropped = spawn coin at self.position
  sleep 2s..4s
  if chance(0.5) { remove dropped }
  repeat
}
"#;

/// Each example's name and world, with how many ticks a quick test can afford of it.
pub fn examples() -> Vec<(String, World, u64)> {
    let start = |(name, project): (String, Project)| {
        let world = World::new(&compile_project(&project));
        let ticks = if world.entities().count() > 100 { 50 } else { 300 };
        (name, world, ticks)
    };
    let found: Vec<_> = projects("static/examples").into_iter().map(start).collect();
    assert!(!found.is_empty(), "there are no examples");
    found
}
