//! What is sent to a worker, and what comes back.

use serde::{Deserialize, Serialize};

use super::experiment::compile;
use super::{Experiment, Reading, Recording, Run, Sample};
use crate::debug::Probe;
use crate::testing::{self, Case, Failure};
use glassmind::{Program, Project, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// A part for each case.
    Tests {
        project: Project,
        cases: Vec<Case>,
    },
    /// Finds the world from which a case runs into its failure.
    Replay {
        project: Project,
        case: Case,
    },
    /// A part for each run.
    Experiment(Experiment),
    Record(Run),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Tested(Option<Failure>),
    /// A save, and the tick to run it to.
    Replayed(String, u64),
    Measured(Sample),
    Recorded(Recording),
    Refused(String),
}

impl Job {
    pub fn parts(&self) -> usize {
        match self {
            Self::Tests { cases, .. } => cases.len(),
            Self::Experiment(experiment) => experiment.runs(),
            Self::Replay { .. } | Self::Record(_) => 1,
        }
    }
}

/// Runs parts of one job, and keeps what it compiled for one part in case the next needs it.
#[derive(Default)]
pub struct Bench {
    compiled: Option<(usize, Result<Program, String>)>,
    probe: Option<Probe>,
}

impl Bench {
    pub fn run(&mut self, job: &Job, part: usize) -> Outcome {
        self.try_run(job, part).unwrap_or_else(Outcome::Refused)
    }

    fn try_run(&mut self, job: &Job, part: usize) -> Result<Outcome, String> {
        Ok(match job {
            Job::Tests { project, cases } => {
                let program = self.program(0, || compile(project))?;
                Outcome::Tested(testing::run_case(&program, cases[part]).err())
            }
            Job::Replay { project, case } => {
                let (from, tick) = testing::lead_up(&compile(project)?, *case);
                Outcome::Replayed(from.save(), tick)
            }
            Job::Experiment(experiment) => Outcome::Measured(self.measure(experiment, part)),
            Job::Record(run) => Outcome::Recorded(run.record()?),
        })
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
