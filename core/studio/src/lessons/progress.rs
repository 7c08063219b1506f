//! How far a learner has got, as the JSON that the page keeps.

use glassmind::save::{from_json, to_json};
use glassmind_lang::base::SortedMap;
use serde::{Deserialize, Serialize};

use super::{Answers, Lesson, Step};

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    glassmind_progress: u64,
    /// By the name in the lesson's link.
    pub lessons: SortedMap<String, Record>,
}

/// Steps go by their titles, so that a teacher can add one without disturbing the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The step that was last open.
    pub step: String,
    pub is_done: bool,
    pub attempts: SortedMap<String, Attempt>,
}

/// The work on one challenge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub answers: Answers,
    /// How many hints have been shown.
    pub hints: usize,
    pub has_passed: bool,
}

impl Default for Progress {
    fn default() -> Self {
        Self { glassmind_progress: VERSION, lessons: SortedMap::new() }
    }
}

impl Progress {
    pub fn read(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Version {
            glassmind_progress: u64,
        }
        let damaged = |error| format!("it is damaged ({error})");
        match from_json::<Version>(text).map_err(damaged)?.glassmind_progress {
            ..=VERSION => from_json(text).map_err(damaged),
            newer => Err(format!("it is in version {newer}, and this Glassmind reads {VERSION}")),
        }
    }

    pub fn write(&self) -> String {
        to_json(self)
    }

    /// Takes in a lesson's record. What another tab has passed meanwhile stays passed.
    pub fn merge(&mut self, name: &str, record: &Record) {
        let kept = self.lessons.entry(name.into()).or_default();
        kept.step.clone_from(&record.step);
        kept.is_done |= record.is_done;
        for (title, attempt) in &record.attempts {
            let kept = kept.attempts.entry(title.clone()).or_default();
            *kept =
                Attempt { has_passed: kept.has_passed || attempt.has_passed, ..attempt.clone() };
        }
    }
}

impl Record {
    pub fn has_passed(&self, step: &Step) -> bool {
        self.attempts.get(&step.title).is_some_and(|attempt| attempt.has_passed)
    }

    /// A lesson is done when its challenges are passed or, if it has none, at its last step.
    pub fn update_done(&mut self, lesson: &Lesson) {
        self.is_done |= match lesson.challenges().next() {
            Some(_) => lesson.challenges().all(|step| self.has_passed(step)),
            None => lesson.steps.last().is_some_and(|last| last.title == self.step),
        };
    }
}
