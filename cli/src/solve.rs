//! `glassmind solve`

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU8;
use std::path::PathBuf;

use glassmind_lang::base::{limits, time};
use glassmind_studio::lab::{self, Playtest};
use glassmind_studio::ways::{Effort, Finding, Seeker, grouped};

use crate::{Stop, files, one_line, scenario, use_threads};

/// On a terminal, progress is shown this often.
const PROGRESS_TICKS: u64 = 50_000;

#[derive(clap::Args)]
pub struct Options {
    /// A .glass file
    file: PathBuf,
    /// What the way must make true
    #[arg(long, value_name = "CONDITION", default_value = "won()", allow_hyphen_values = true)]
    until: String,
    /// What must stay false all the way, such as "you.seen_by(guard)"
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    avoid: Option<String>,
    /// How long the way may take
    #[arg(long, value_name = "DURATION", value_parser = lab::read_duration, default_value = "5min")]
    within: u64,
    /// Use this seed in place of the scenario's. The search draws from it too
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=limits::LARGEST_SEED))]
    seed: Option<u64>,
    /// How many ticks the search may simulate [default: 3000000, and less for a large cast]
    #[arg(long, value_name = "TICKS", value_parser = effort)]
    effort: Option<u64>,
    /// Use this many threads, and not one for each core. The result is the same
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
}

fn effort(text: &str) -> Result<u64, String> {
    let ticks = text.replace(['_', ','], "").parse().ok();
    ticks.filter(|ticks| (1..=limits::SEARCH_TICKS).contains(ticks)).ok_or_else(|| {
        format!("expected a whole number of ticks from 1 to {}", grouped(limits::SEARCH_TICKS))
    })
}

pub fn solve(options: &Options, out: &mut impl Write) -> Result<(), Stop> {
    let refuse = |why: &str| files::refusal(&options.file, one_line(why));
    let program = scenario::load(&options.file)?;
    let (seed, avoid) = (options.seed.unwrap_or(program.code().seed), options.avoid.as_deref());
    let project = program.project().clone();
    let playtest =
        Playtest::new(project, seed, &options.until, avoid.unwrap_or(""), options.within);
    let (start, aim) = playtest.prepare().map_err(|why| refuse(&why))?;
    use_threads(options.threads)?;

    let effort = options.effort.map_or_else(|| Effort::usual(&start), Effort::exactly);
    let Finding { way, tried, .. } = search(Seeker::new(&start, aim, effort), effort);
    let Some(way) = way else {
        if let Some(why) = &tried.unreadable {
            return Err(refuse(&format!("the aim could never be worked out: {why}")));
        }
        tried.extent(&start).iter().for_each(|line| eprintln!("{}", one_line(line)));
        let attempts = tried.attempts;
        eprintln!(
            "No way found, which does not prove that there is none: {attempts} attempts, {} ticks simulated",
            tried.ticks
        );
        return Err(Stop::NoWay);
    };
    out.write_all(playtest.test_of(&way).as_bytes()).and_then(|()| out.flush())?;
    if let Some((count, first)) = &tried.errors {
        eprintln!(
            "warning: {count} of the attempts ended in a run-time error; the first: {}",
            one_line(first)
        );
    }
    way.told().for_each(|line| eprintln!("{}", one_line(&line)));
    let (grade, why) = way.grade();
    eprintln!("{grade}: {why}.");
    eprintln!(
        "Found a way that takes {}s: {} ticks simulated",
        time::seconds(way.ticks),
        tried.ticks
    );
    Ok(())
}

fn search(mut seeker: Seeker, effort: Effort) -> Finding {
    if io::stderr().is_terminal() {
        while !seeker.is_over() {
            eprint!("\r{} of {} ticks", grouped(seeker.tried().ticks), grouped(effort.most));
            seeker.search_until(seeker.tried().ticks + PROGRESS_TICKS);
        }
        eprint!("\r{:40}\r", "");
    }
    seeker.finish()
}
