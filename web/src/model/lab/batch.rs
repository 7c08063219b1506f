//! A job, and as much of its outcome as has come in.

use std::rc::Rc;

use glassmind_studio::lab::{Job, Outcome, Results};
use glassmind_studio::testing::{Case, Failure};

/// One job of each sort can be under way at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Tests,
    Experiment,
    Playtest,
    /// Replaying a failure or recording a test.
    Errand,
}

#[derive(Clone)]
pub struct Batch {
    pub id: u32,
    pub slot: Slot,
    pub job: Rc<Job>,
    /// By part.
    pub outcomes: Vec<Option<Outcome>>,
    pub done: usize,
    pub is_stopped: bool,
}

impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.done, self.is_stopped) == (other.id, other.done, other.is_stopped)
    }
}

impl Batch {
    pub(in crate::model) fn new(id: u32, slot: Slot, job: Job) -> Self {
        let outcomes = vec![None; job.parts()];
        Self { id, slot, job: job.into(), outcomes, done: 0, is_stopped: false }
    }

    pub fn is_running(&self) -> bool {
        !self.is_stopped && self.done < self.outcomes.len()
    }

    pub fn all_cases(&self) -> &[Case] {
        if let Job::Tests { cases, .. } = &*self.job { cases } else { &[] }
    }

    /// Each finished case, and its failure.
    pub fn cases(&self) -> impl Iterator<Item = (Case, Option<&Failure>)> {
        self.all_cases().iter().zip(&self.outcomes).filter_map(|(&case, outcome)| match outcome {
            Some(Outcome::Tested(result)) => Some((case, result.as_ref().err().map(|it| &**it))),
            _ => None,
        })
    }

    /// How much the searches of a test tried, with its first seed.
    pub fn notes(&self, test: usize) -> &[String] {
        let first = self.all_cases().iter().position(|case| case.0 == test);
        match first.map(|part| &self.outcomes[part]) {
            Some(Some(Outcome::Tested(Ok(notes)))) => notes,
            _ => &[],
        }
    }

    pub fn results(&self) -> Option<Results<'_>> {
        let Job::Experiment(experiment) = &*self.job else { return None };
        Some(Results { experiment, outcomes: &self.outcomes })
    }

    pub(in crate::model) fn take(&mut self, outcomes: Vec<(usize, Outcome)>) {
        for (part, outcome) in outcomes {
            self.done += usize::from(self.outcomes[part].replace(outcome).is_none());
        }
    }
}
