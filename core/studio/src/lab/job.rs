//! What is sent to a worker, and what comes back.

use serde::{Deserialize, Serialize};

use super::experiment::compile;
use super::{Experiment, Playtest, Reading, Recording, Run, Sample};
use crate::debug::Probe;
use crate::testing::{self, Case, Failure, Report};
use crate::ways::{Ban, Finding, Seeker, TIDYING_STEPS, Tidier, Tried, Way};
use glassmind::{Program, Project, World};
use glassmind_lang::base::Ticks;

/// A search reports after each so many ticks.
const SLICE: Ticks = 10_000;
const OTHERS_TIDYING: Ticks = 150_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// A part for each case.
    Tests {
        project: Project,
        cases: Vec<Case>,
    },
    /// A part for each pair of a text and one of its tests, which runs until a seed fails.
    WholeTests {
        projects: Vec<Project>,
        tests: Vec<(usize, usize)>,
    },
    /// Finds the world from which a case runs into its failure.
    Replay {
        project: Project,
        case: Case,
    },
    /// A part for each run.
    Experiment(Experiment),
    Record(Run),
    /// One search with an effort. Its parts are slices of it, which one bench must run in order.
    Seek(Playtest, Ticks),
    /// A part for each ban, which is a whole search with this effort. Tidying comes on top.
    SeekOthers(Playtest, Ticks, Vec<Ban>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// With its notes, if it passed.
    Tested(Result<Vec<String>, Box<Failure>>),
    /// A save, and the tick to run it to.
    Replayed(String, u64),
    Measured(Sample),
    Recorded(Recording),
    /// What a search that goes on has tried so far.
    Searching(Box<Tried>),
    /// The way that it has found, which it is still making simpler.
    Tidying(Box<Tried>, Box<Way>),
    Searched(Box<Tried>, Option<Box<Way>>),
    /// A slice that has nothing to tell.
    Passed,
    Refused(String),
}

impl Job {
    pub fn parts(&self) -> usize {
        match self {
            Self::Tests { cases, .. } => cases.len(),
            Self::WholeTests { tests, .. } => tests.len(),
            Self::Experiment(experiment) => experiment.runs(),
            Self::Seek(_, effort) => effort.div_ceil(SLICE) as usize + TIDYING_STEPS + 1,
            Self::SeekOthers(_, _, bans) => bans.len(),
            Self::Replay { .. } | Self::Record(_) => 1,
        }
    }

    /// Among how many benches its parts may be shared.
    pub fn most_benches(&self) -> usize {
        if let Self::Seek(..) = self { 1 } else { self.parts() }
    }
}

/// Runs parts of one job, and keeps what it compiled for one part in case the next needs it.
#[derive(Default)]
pub struct Bench {
    compiled: Option<(usize, Result<Program, String>)>,
    probe: Option<Probe>,
    seeker: Option<Seeker>,
    tidier: Option<Tidier>,
}

impl Bench {
    pub fn run(&mut self, job: &Job, part: usize) -> Outcome {
        self.try_run(job, part).unwrap_or_else(Outcome::Refused)
    }

    fn try_run(&mut self, job: &Job, part: usize) -> Result<Outcome, String> {
        Ok(match job {
            Job::Tests { project, cases } => {
                let program = self.program(0, || compile(project))?;
                Outcome::Tested(testing::run_case(&program, cases[part]))
            }
            Job::WholeTests { projects, tests } => {
                let (text, test) = tests[part];
                let program = self.program(text, || compile(&projects[text]))?;
                let Report { failure, notes, .. } = testing::run_test(&program, test);
                Outcome::Tested(failure.map_or(Ok(notes), |it| Err(it.into())))
            }
            Job::Replay { project, case } => {
                let (from, tick) = testing::lead_up(&compile(project)?, *case);
                Outcome::Replayed(from.save(), tick)
            }
            Job::Experiment(experiment) => Outcome::Measured(self.measure(experiment, part)),
            Job::Record(run) => Outcome::Recorded(run.record()?),
            Job::Seek(playtest, effort) => {
                if part == 0 {
                    self.seeker = Some(playtest.seeker(*effort, None)?);
                }
                self.seek(SLICE * (part as Ticks + 1))
            }
            Job::SeekOthers(playtest, effort, bans) => {
                let ban = Some(bans[part].clone());
                let mut seeker = playtest.seeker(effort + OTHERS_TIDYING, ban)?;
                seeker.search_until(*effort);
                searched(seeker.conclude().map_or_else(|nothing| *nothing, Tidier::finish))
            }
        })
    }

    fn seek(&mut self, until: Ticks) -> Outcome {
        if let Some(mut seeker) = self.seeker.take() {
            seeker.search_until(until);
            if !seeker.is_over() {
                return Outcome::Searching(self.seeker.insert(seeker).tried().clone().into());
            }
            return seeker.conclude().map_or_else(|it| searched(*it), |it| self.show(it));
        }
        let Some(mut tidier) = self.tidier.take() else { return Outcome::Passed };
        if tidier.step() { self.show(tidier) } else { searched(tidier.finish()) }
    }

    fn show(&mut self, tidier: Tidier) -> Outcome {
        let tidier = self.tidier.insert(tidier);
        Outcome::Tidying(tidier.tried().clone().into(), tidier.way().into())
    }

    fn measure(&mut self, experiment: &Experiment, run: usize) -> Sample {
        let ((point, seed), measure) = (experiment.point_and_seed(run), &experiment.measure);
        match self.program(point, || experiment.program_at(point)) {
            Ok(program) => {
                let probe = self.probe.get_or_insert_with(|| measure.probe());
                measure.take(probe, World::with_seed(&program, seed), experiment.ticks)
            }
            Err(why) => Sample { reading: Reading::Unmeasured(why), tick: 0, error: None },
        }
    }

    fn program(
        &mut self,
        key: usize,
        compile: impl FnOnce() -> Result<Program, String>,
    ) -> Result<Program, String> {
        self.compiled.take_if(|compiled| compiled.0 != key);
        self.compiled.get_or_insert_with(|| (key, compile())).1.clone()
    }
}

fn searched(Finding { way, tried, .. }: Finding) -> Outcome {
    Outcome::Searched(tried.into(), way.map(Box::new))
}
