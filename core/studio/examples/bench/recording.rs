//! What the flight recorder adds to a game's ticks. It needs Linux, for a thread's processor time.

use std::time::Duration;

use glassmind::{Input, Program, World};

const GUARDS: &str = include_str!("../../../../tests/crowds/guards.glass");
const CROWD: &str = include_str!("../../../../tests/acceptance/crowd.glass");
const MOONSTONE: &str = include_str!("../../../../bindings/game/moonstone.glass");

/// Short, so that the recorder copies the state as often as it ever does.
const KEEP: Duration = Duration::from_mins(1);
const TURNS: usize = 120;
const TICKS_PER_TURN: usize = 10;
const FRAMES_PER_TICK: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Game {
    OnlySteps,
    MovesEach,
    MovesAll,
    /// And supplies a value for each body at each tick.
    Supplies,
}

const CASES: [(&str, &str, Game); 6] = [
    ("crowd.glass, no inputs", CROWD, Game::OnlySteps),
    ("1,000 guards, no inputs", GUARDS, Game::OnlySteps),
    ("driven, by Move", GUARDS, Game::MovesEach),
    ("driven, by MoveAll", GUARDS, Game::MovesAll),
    ("and a Supply for each", GUARDS, Game::Supplies),
    ("the stealth game, driven", MOONSTONE, Game::MovesEach),
];

pub fn measure() {
    println!(
        "Recording: processor time of a tick and its inputs, over {} ticks",
        TURNS * TICKS_PER_TURN
    );
    println!("{:<28}{:>10}{:>8}{:>14}{:>14}", "", "ms", "adds", "KB a second", "ms for a file");
    for (name, text, game) in CASES {
        let mut director = start(text, game);
        let mut worlds = [director.clone(), director.clone()];
        worlds[1].record(KEEP);
        let empty = worlds[1].recording().unwrap().len();
        let mut times = [0.0; 2];
        for turn in 0..TURNS {
            let script: Vec<_> = (0..TICKS_PER_TURN).map(|_| direct(&mut director, game)).collect();
            // Whichever goes second finds the script in the processor's cache.
            for index in [turn % 2, 1 - turn % 2] {
                times[index] += timed(|| perform(&mut worlds[index], &script)).1;
            }
        }
        assert_eq!(worlds[0].hash(), worlds[1].hash());
        let (file, for_file) = timed(|| worlds[1].recording().unwrap());
        let first = glassmind::Recording::read(&file).unwrap().first;
        let saves = first.save().len() + director.save().len();
        let rate = file.len().saturating_sub(saves.max(empty)) as f64 / 100.0;
        println!(
            "{name:<28}{:>10.4}{:>7.1}%{:>14.1}{for_file:>14.1}",
            times[0] / (TURNS * TICKS_PER_TURN) as f64,
            100.0 * (times[1] / times[0] - 1.0),
            rate / (director.tick() - first.tick()) as f64,
        );
    }
}

fn start(text: &str, game: Game) -> World {
    let program = Program::compile(&format!("{text}\nexternal define mood = 0")).unwrap();
    let mut world = World::new(&program);
    if game != Game::OnlySteps {
        let creatures = world.entities().filter(|body| body.is_creature());
        let drives: Vec<_> = creatures.map(|body| Input::Drive(body.id(), true)).collect();
        drives.iter().for_each(|input| world.apply(input).unwrap());
    }
    world
}

/// Plays a tick, and gives the inputs that followed it. So the game's own physics is never timed.
fn direct(world: &mut World, game: Game) -> Vec<Input> {
    world.step();
    let mut inputs = Vec::new();
    if game == Game::Supplies {
        let mood =
            |(id, _)| Input::Supply(Some(id), "mood".into(), (world.tick() as f64 / 7.0).into());
        inputs.extend(world.wanted_velocities().map(mood));
    }
    let starts: Vec<_> = world
        .wanted_velocities()
        .map(|(id, way)| (id, world.get(id).unwrap().position(), way))
        .collect();
    for frame in (1..=FRAMES_PER_TICK).filter(|_| game != Game::OnlySteps) {
        let moves = starts.iter().map(|&(id, from, way)| {
            let to = from + way * (frame as f64 / 60.0);
            (id, if world.terrain(to).is_solid() { from } else { to }, None)
        });
        match game {
            Game::MovesEach => inputs.extend(moves.map(|(id, to, _)| Input::Move(id, to, None))),
            _ => inputs.push(Input::MoveAll(moves.collect())),
        }
    }
    inputs.iter().for_each(|input| world.apply(input).unwrap());
    inputs
}

fn perform(world: &mut World, script: &[Vec<Input>]) {
    for inputs in script {
        world.step();
        inputs.iter().for_each(|input| world.apply(input).unwrap());
    }
}

/// In milliseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let now = || {
        // This brings the kernel's count up to date.
        std::thread::yield_now();
        let counts = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap();
        counts.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6
    };
    let start = now();
    (work(), now() - start)
}
