//! `glassmind run` and `glassmind resume`

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use glassmind::world::Happening;
use glassmind::{Topic, World};
use glassmind_lang::base::{Span, time};
use serde_json::json;

use crate::{Stop, one_line, save, scenario};

/// The longest run that may be asked for.
const MOST_DAYS: f64 = 30.0;

#[derive(clap::Args)]
pub struct Options {
    /// How much simulated time to run, such as 60s, 5min or 2h
    #[arg(long = "for", value_name = "DURATION", value_parser = duration, default_value = "60s")]
    ticks: u64,
    /// Write the final moment to this file, to be resumed
    #[arg(long, value_name = "SAVE")]
    save: Option<PathBuf>,
    /// Print only the final tick, state hash and positions, as JSON
    #[arg(long)]
    json: bool,
    /// Also log sub-goals and actions
    #[arg(long, short)]
    verbose: bool,
}

fn duration(text: &str) -> Result<u64, String> {
    match time::parse(text.trim()) {
        Some(seconds) if seconds > MOST_DAYS * time::DAY => {
            Err(format!("a run may last at most {MOST_DAYS}d"))
        }
        Some(seconds) if seconds >= 0.0 => Ok(time::ticks(seconds)),
        _ => Err("expected a duration such as 60s, 5min or 2h".into()),
    }
}

pub fn run(
    path: &Path,
    seed: Option<u64>,
    options: &Options,
    out: &mut impl Write,
) -> Result<(), Stop> {
    let program = scenario::load(path)?;
    let world = seed.map_or_else(|| World::new(&program), |seed| World::with_seed(&program, seed));
    play(world, path, options, out)
}

/// `path` is the file that the world came from.
pub fn play(
    mut world: World,
    path: &Path,
    options: &Options,
    out: &mut impl Write,
) -> Result<(), Stop> {
    options.save.as_deref().map_or(Ok(()), save::check_target)?;
    let mut errors = ErrorReport { path, places: BTreeSet::new(), count: 0 };
    errors.note(&world);
    let mut logged = log(&world, options, out);
    // A reader that stops listening, such as `head`, must not cost the save.
    for _ in 0..options.ticks {
        if logged.is_err() && options.save.is_none() {
            break;
        }
        world.step();
        errors.note(&world);
        logged = logged.and_then(|()| log(&world, options, out));
    }
    errors.finish();
    options.save.as_ref().map_or(Ok(()), |path| save::store(&world, path))?;
    logged?;
    if options.json {
        writeln!(out, "{}", summary(&world))?;
    }
    Ok(())
}

fn log(world: &World, options: &Options, out: &mut impl Write) -> io::Result<()> {
    let shown = world
        .events()
        .iter()
        .filter(|event| !options.json && (options.verbose || event.topic() != Topic::Step));
    for event in shown {
        writeln!(out, "{:>8}  {}", clock(world), one_line(&world.describe(event)))?;
    }
    Ok(())
}

fn clock(world: &World) -> String {
    time::stopwatch(world.state().clock)
}

/// Run-time errors, for standard error. A crowd may repeat one at every tick, so each place in the
/// text is told of once.
struct ErrorReport<'a> {
    path: &'a Path,
    places: BTreeSet<Option<Span>>,
    count: usize,
}

impl ErrorReport<'_> {
    fn note(&mut self, world: &World) {
        for event in world.events() {
            let Happening::Error(fault) = event.happening() else { continue };
            self.count += 1;
            if self.places.insert(fault.span) {
                let sentence = one_line(&world.describe(event));
                self.tell(&format!("run-time error at {}: {sentence}", clock(world)));
            }
        }
    }

    fn finish(self) {
        if self.count > self.places.len() {
            self.tell(&format!("{} run-time errors in all", self.count));
        }
    }

    /// Unlike `eprintln!`, this does not end the run if nobody is reading.
    fn tell(&self, line: &str) {
        _ = writeln!(io::stderr(), "{}: {line}", self.path.display());
    }
}

fn summary(world: &World) -> serde_json::Value {
    let creatures = world.entities().filter(|body| body.is_creature());
    let actors: Vec<_> = creatures
        .map(|body| json!({ "name": body.name(), "x": body.position().x, "y": body.position().y }))
        .collect();
    json!({ "tick": world.tick(), "hash": format!("{:016x}", world.hash()), "actors": actors })
}
