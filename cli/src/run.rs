//! `glassmind run`, and the log that `resume` shares.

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
const USUAL_TICKS: u64 = 60 * time::TICKS_PER_SECOND;

#[derive(clap::Args)]
pub struct Options {
    /// How much simulated time to run, such as 5min or 2h [default: 60s, or none after a recording]
    #[arg(long = "for", value_name = "DURATION", value_parser = duration)]
    pub ticks: Option<u64>,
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
    Run::new(path, options, out)?.play(world)
}

/// Prints what happens in a world, and what the options ask for at the end.
pub struct Run<'a, W> {
    /// The file that the world came from.
    path: &'a Path,
    pub options: &'a Options,
    out: &'a mut W,
    logged: io::Result<()>,
    /// A crowd may repeat a run-time error at every tick, so each place in the text is told of once.
    places: BTreeSet<Option<Span>>,
    errors: usize,
}

impl<'a, W: Write> Run<'a, W> {
    pub fn new(path: &'a Path, options: &'a Options, out: &'a mut W) -> Result<Self, Stop> {
        options.save.as_deref().map_or(Ok(()), save::check_target)?;
        Ok(Self { path, options, out, logged: Ok(()), places: BTreeSet::new(), errors: 0 })
    }

    pub fn play(mut self, world: World) -> Result<(), Stop> {
        self.note(&world);
        let ticks = self.options.ticks.unwrap_or(USUAL_TICKS);
        self.finish_after(world, ticks)
    }

    pub fn finish_after(mut self, mut world: World, ticks: u64) -> Result<(), Stop> {
        // A reader that stops listening, such as `head`, must not cost the save.
        for _ in 0..ticks {
            if self.logged.is_err() && self.options.save.is_none() {
                break;
            }
            world.step();
            self.note(&world);
        }
        if self.errors > self.places.len() {
            self.tell(&format!("{} run-time errors in all", self.errors));
        }
        self.options.save.as_ref().map_or(Ok(()), |path| save::store(&world, path))?;
        self.logged?;
        if self.options.json {
            writeln!(self.out, "{}", summary(&world))?;
        }
        Ok(())
    }

    /// Logs a world's latest events.
    pub fn note(&mut self, world: &World) {
        for event in world.events() {
            if let Happening::Error(fault) = event.happening() {
                self.errors += 1;
                if self.places.insert(fault.span) {
                    let sentence = one_line(&world.describe(event));
                    self.tell(&format!("run-time error at {}: {sentence}", clock(world)));
                }
            }
            if !self.options.json && (self.options.verbose || event.topic() != Topic::Step) {
                self.log(world, &world.describe(event));
            }
        }
    }

    pub fn log(&mut self, world: &World, sentence: &str) {
        if !self.options.json && self.logged.is_ok() {
            self.logged = writeln!(self.out, "{:>8}  {}", clock(world), one_line(sentence));
        }
    }

    /// Unlike `eprintln!`, this does not end the run if nobody is reading.
    pub fn tell(&self, line: &str) {
        _ = writeln!(io::stderr(), "{}: {line}", self.path.display());
    }
}

fn clock(world: &World) -> String {
    time::stopwatch(world.state().clock)
}

fn summary(world: &World) -> serde_json::Value {
    let creatures = world.entities().filter(|body| body.is_creature());
    let actors: Vec<_> = creatures
        .map(|body| json!({ "name": body.name(), "x": body.position().x, "y": body.position().y }))
        .collect();
    json!({ "tick": world.tick(), "hash": format!("{:016x}", world.hash()), "actors": actors })
}
