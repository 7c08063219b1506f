//! The built-in examples and the library's own tests.

use std::collections::BTreeMap;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use glassmind::{EntityId, Point, Program, Topic, World};
use glassmind_lang::program::builtins::Action;
use glassmind_studio::testing::run_tests;

const SECOND: u64 = 10;
const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;
const SEEDS: u64 = 20;
/// Trouble that lets up for longer than this is over.
const RESPITE: u64 = 10 * SECOND;
/// A body that gets this many cells from where it was has got somewhere.
const PROGRESS: f64 = 1.5;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn examples() -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(root().join("static/examples"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "glass"))
        .collect();
    paths.sort();
    assert!(!paths.is_empty(), "no examples were found");
    paths
}

fn load(path: &Path) -> Program {
    Program::compile_project(&glassmind_test_support::read_project(path.to_str().unwrap()))
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn assert_passes(path: &Path) {
    let (program, name) = (load(path), path.display());
    assert!(program.warnings().is_empty(), "{name}: {:#?}", program.warnings());
    let reports: Vec<_> = run_tests(&program).collect();
    assert!(!reports.is_empty(), "{name} has no tests");
    let failed: Vec<_> = reports.iter().filter(|report| report.failure.is_some()).collect();
    assert!(failed.is_empty(), "{name}: {failed:#?}");
}

#[test]
fn every_example_passes_its_tests() {
    for path in examples() {
        assert_passes(&path);
    }
}

#[test]
fn the_library_passes_its_tests() {
    assert_passes(&root().join("tests/library.glass"));
}

#[test]
fn every_example_has_what_the_gallery_shows() {
    for path in examples() {
        let (program, name) = (load(&path), path.display());
        let line = program.text().lines().next().unwrap();
        assert!(line.starts_with("// ") && line.ends_with('.'), "{name} has no description");
        assert!(program.text().contains("\ntitle \""), "{name} has no title");
    }
}

/// The first and last ticks of a spell of trouble.
#[derive(Default)]
struct Spell(Option<(u64, u64)>);

impl Spell {
    /// Notes trouble at a tick, and says whether the spell has now lasted a minute.
    fn extend(&mut self, now: u64) -> bool {
        let first = self.0.filter(|(_, last)| now - last <= RESPITE).map_or(now, |spell| spell.0);
        self.0 = Some((first, now));
        now - first >= MINUTE
    }
}

#[derive(Default)]
struct Watch {
    /// Where it last got to, and when.
    anchor: Point,
    arrived: u64,
    /// Tries at moving, and failed steps, since it got there.
    on_the_spot: Spell,
    /// Failures of whole stacks, wherever it has been.
    failing: Spell,
}

fn is_trying_to_move(world: &World, id: EntityId) -> bool {
    let action = world.reader().entity(id).mind.running().and_then(|stack| stack.action.as_ref());
    action.is_some_and(|action| {
        matches!(action.builtin, Action::Walk | Action::Move | Action::Forward | Action::Steer)
    })
}

/// Runs a world until the first runtime error or stuck NPC. An NPC is stuck if for a minute it keeps
/// trying to move or failing at a step without getting anywhere, or keeps failing at whole tasks.
/// Standing still by choice is not being stuck.
fn soak(program: &Program, seed: u64, ticks: u64) -> Result<(), String> {
    let mut world = World::with_seed(program, seed);
    let mut watches = BTreeMap::<EntityId, Watch>::new();
    loop {
        let now = world.tick();
        let report = |what: String| Err(format!("seed {seed}, tick {now}: {what}"));
        for event in world.events() {
            let watch = event.entity().and_then(|id| watches.get_mut(&id));
            let spell = match (event.topic(), watch) {
                (Topic::Error, _) => return report(format!("error: {}", world.describe(event))),
                (Topic::Goal, Some(watch)) => &mut watch.failing,
                (Topic::Step, Some(watch)) if now - watch.arrived > RESPITE => {
                    &mut watch.on_the_spot
                }
                _ => continue,
            };
            let sentence = world.describe(event);
            if sentence.contains(" fails") && spell.extend(now) {
                return report(format!("keeps failing: {sentence}"));
            }
        }
        for body in world.entities().filter(|b| b.is_creature() && b.is_alive() && !b.is_player()) {
            let watch = watches.entry(body.id()).or_default();
            if watch.anchor.distance(body.position()) > PROGRESS {
                (watch.anchor, watch.arrived) = (body.position(), now);
                watch.on_the_spot = Spell::default();
            } else if is_trying_to_move(&world, body.id()) && watch.on_the_spot.extend(now) {
                return report(format!("gets nowhere: {body:?}"));
            }
        }
        if now == ticks {
            return Ok(());
        }
        world.step();
    }
}

fn soak_bob(plan: &str) -> Result<(), String> {
    let text = format!(
        "map open 12 by 12\nactor bob : creature at (3, 3) {{ pursue plan() }}\n\
         goal hopeless {{ sleep 2s; fail }}\ngoal plan {{ {plan} }}"
    );
    soak(&Program::compile(&text).unwrap(), 1, 2 * MINUTE)
}

#[test]
fn the_soak_catches_errors_and_stuck_actors() {
    for (plan, complaint) in [
        ("do steer(0); repeat", "gets nowhere"),
        ("do walk((4, 3)); do walk((3, 3)); repeat", "gets nowhere"),
        ("do go_to((50, 50)) else { }; repeat after 3s", "keeps failing"),
        ("pursue hopeless() priority 5; do wander() for 3s; repeat", "keeps failing"),
        ("let few = [1]; wait 5s; note \"{few[floor(time())]}\"", "error"),
    ] {
        let found = soak_bob(plan).expect_err(plan);
        assert!(found.contains(complaint), "{plan}: {found}");
    }
}

#[test]
fn the_soak_lets_actors_rest_and_roam() {
    for plan in ["wait 1h", "do guard_post((6, 6), north)", "do wander()"] {
        assert_eq!(soak_bob(plan), Ok(()), "{plan}");
    }
}

#[test]
#[ignore = "takes minutes, so scripts/test runs it beside the journeys"]
fn every_example_runs_an_hour_with_no_error_and_nobody_stuck() {
    let seeds = std::env::var("GLASSMIND_SOAK_SEEDS").map_or(SEEDS, |count| count.parse().unwrap());
    let mut problems = Vec::new();
    for path in examples() {
        let (program, next_seed) = (load(&path), AtomicU64::new(1));
        let work = || {
            std::iter::repeat_with(|| next_seed.fetch_add(1, Ordering::Relaxed))
                .take_while(|&seed| seed <= seeds)
                .filter_map(|seed| soak(&program, seed, HOUR).err())
                .map(|problem| format!("{}: {problem}", program.title()))
                .collect::<Vec<_>>()
        };
        thread::scope(|scope| {
            let cores = thread::available_parallelism().map_or(1, NonZero::get);
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            problems.extend(workers.into_iter().flat_map(|worker| worker.join().unwrap()));
        });
        println!("soaked {}", program.title());
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}
