//! `glassmind sweep`

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU8;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use glassmind::Project;
use glassmind_lang::base::words::{counted, number};
use glassmind_studio::lab::{self, Bench, Experiment, Job, Knob, Measure, Outcome, Results};
use rayon::prelude::*;

use crate::{Stop, files, one_line, scenario, use_threads};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true).args(["measure", "until", "list"]))]
pub struct Options {
    /// A .glass file
    file: PathBuf,
    /// Print the names of the numbers that can be varied, and run nothing
    #[arg(long)]
    list: bool,
    /// A number and its values, such as guard.speed=1..3:0.5 or guard.hp=5,10. May be repeated
    #[arg(long, value_name = "NAME=VALUES", value_parser = knob)]
    vary: Vec<Knob>,
    /// Measure this expression at the end of each run
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    measure: Option<String>,
    /// Measure the seconds until this condition holds
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    until: Option<String>,
    /// The seeds that each combination of values is run with
    #[arg(long, value_name = "SEEDS", value_parser = lab::read_seeds, default_value = "1..20")]
    // Spelt in full, so that clap takes it for one value and not for a repeated option.
    seeds: std::vec::Vec<u64>,
    /// How long each run lasts, at the most
    #[arg(long = "for", value_name = "DURATION", value_parser = lab::read_duration, default_value = "60s")]
    ticks: u64,
    /// Print a row of CSV for each run, in place of the summary
    #[arg(long)]
    csv: bool,
    /// Use this many threads, and not one for each core
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
}

fn knob(text: &str) -> Result<Knob, String> {
    let (name, values) =
        text.split_once('=').ok_or("expected NAME=VALUES; --list gives the names")?;
    Ok(Knob { name: name.trim().into(), values: lab::read_values(values)? })
}

pub fn sweep(options: &Options, out: &mut impl Write) -> Result<(), Stop> {
    let refuse = |why: &str| files::refusal(&options.file, one_line(why));
    let warn = |count, what: &str, first: &str| {
        let (file, runs) = (options.file.display(), counted(count, "run"));
        eprintln!("{file}: warning: {runs} {what}; the first: {}", one_line(first));
    };
    let project = scenario::load(&options.file)?.project().clone();
    let measure = options.measure.clone().map(Measure::Value);
    let Some(measure) = measure.or(options.until.clone().map(Measure::Until)) else {
        return Ok(list(&project, out)?);
    };
    let (knobs, seeds) = (options.vary.clone(), options.seeds.clone());
    let experiment = Experiment { project, knobs, seeds, ticks: options.ticks, measure };
    experiment.check().map_err(|why| refuse(&why))?;

    use_threads(options.threads)?;
    let outcomes = run(&Job::Experiment(experiment.clone()));
    let results = Results { experiment: &experiment, outcomes: &outcomes };
    if let Some((count, first)) = results.errors() {
        warn(count, "had run-time errors", first);
    }
    match results.unmeasured() {
        Some((count, why)) if count == outcomes.len() => {
            return Err(refuse(&format!("no run could be measured: {why}")));
        }
        Some((count, why)) => warn(count, "could not be measured", why),
        None => {}
    }
    Ok(if options.csv { out.write_all(results.csv().as_bytes()) } else { summarise(results, out) }?)
}

fn run(job: &Job) -> Vec<Option<Outcome>> {
    let (parts, done, is_watched) = (job.parts(), AtomicUsize::new(0), io::stderr().is_terminal());
    let run_part = |bench: &mut Bench, part| {
        let outcome = bench.run(job, part);
        if is_watched {
            eprint!("\r{} of {parts} runs", done.fetch_add(1, Ordering::Relaxed) + 1);
        }
        Some(outcome)
    };
    let outcomes = (0..parts).into_par_iter().map_init(Bench::default, run_part).collect();
    if is_watched {
        eprintln!();
    }
    outcomes
}

fn list(project: &Project, out: &mut impl Write) -> io::Result<()> {
    let row = |it: lab::Number| {
        let file = project.label(&it.place.path).map(|path| format!("{path}:")).unwrap_or_default();
        vec![it.name.clone(), it.written(), format!("{file}{}", it.place.line)]
    };
    table(
        ["name", "value", "line"].map(String::from).into(),
        lab::numbers(project).into_iter().map(row),
        out,
    )
}

fn summarise(results: Results, out: &mut impl Write) -> io::Result<()> {
    let experiment = results.experiment;
    let names = experiment.knobs.iter().map(|knob| &*knob.name);
    let has_errors = results.errors().is_some();
    let figures = ["runs", "held", "mean", "least", "median", "most"];
    let head = names.chain(figures).chain(has_errors.then_some("errors")).map(String::from);
    let row = |point| {
        let summary = results.summary(point);
        let held = summary.share().map(|[_, share, _]| format!("{:.0}%", 100.0 * share));
        let spread = [0.0, 0.5, 1.0].map(|share| summary.quantile(share));
        let figures = [summary.mean()].into_iter().chain(spread).map(|it| it.map(number));
        let cells = [Some(summary.runs.to_string()), held].into_iter().chain(figures);
        let values = experiment.values(point).into_iter().map(|value| value.to_string());
        let errors = has_errors.then(|| summary.errors.to_string());
        values.chain(cells.map(|cell| cell.unwrap_or_else(|| "-".into()))).chain(errors).collect()
    };
    writeln!(out, "{}", experiment.measure.title())?;
    table(head.collect(), (0..experiment.points()).map(row), out)
}

fn table(
    head: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let rows: Vec<_> = [head].into_iter().chain(rows).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  "));
        writeln!(out, "{}", cells.collect::<String>().trim_end())
    })
}
