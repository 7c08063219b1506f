//! A lesson and its steps.

use super::controls::Control;
use super::mistake::Mistake;
use super::template::{self, Answers, Template};
use glassmind::Program;
use glassmind_lang::base::Severity;
use serde::{Deserialize, Serialize};

/// What `@show` can name: the page's overlays, its view of what an actor believes, and its bar of
/// what the player can do.
pub const LAYERS: [&str; 15] = [
    "light",
    "suspicion",
    "search",
    "legend",
    "cones",
    "feelers",
    "routes",
    "last seen",
    "speech",
    "sound",
    "labels",
    "rooms",
    "grid",
    "belief",
    "player bar",
];
/// What `@inspect` can name: the inspector's tabs.
pub const TABS: [&str; 6] = ["goals", "why", "senses", "memory", "social", "wants"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub title: String,
    /// Never empty.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub line: u32,
    pub title: String,
    pub parts: Vec<Part>,
    pub scenario: Template,
    /// What is in each blank when the step begins.
    pub given: Answers,
    pub staging: Staging,
    pub challenge: Option<Challenge>,
    /// Only the checker needs these.
    #[serde(skip)]
    pub claims: Vec<Claim>,
}

/// Something that a step's text says will happen, and the test that it does.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// Its words are quoted from the step.
    pub supposition: Supposition,
    /// The body of a test, and the line of the backticks above it.
    pub(super) body: String,
    pub(super) body_line: u32,
}

/// A `@claim` or `@wrong` line, and the `@with` lines under it.
#[derive(Clone, Debug, PartialEq)]
pub struct Supposition {
    pub line: u32,
    pub words: String,
    /// The blanks that differ from what is given.
    pub changes: Answers,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Paragraph(String),
    Bullets(Vec<String>),
    /// Code that is only shown.
    Sample(String),
    Control(Control),
}

/// How the page is set for a step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Staging {
    pub layers: Vec<String>,
    /// The entity to select, and the line that names it.
    pub selected: Option<(String, u32)>,
    /// With none, the inspector is put away.
    pub tab: Option<String>,
    /// Whether a change starts the world again, or else is applied to it as it runs.
    pub restarts: bool,
    pub is_paused: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    /// These never enter the text that the learner can edit.
    pub tests: String,
    pub(super) tests_line: u32,
    pub hints: Vec<String>,
    /// The blanks that differ from what is given.
    pub solution: Answers,
    /// The words of each are its reply. Only those who judge an answer need them.
    #[serde(skip)]
    pub wrong_answers: Vec<Supposition>,
}

impl Lesson {
    pub fn challenges(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.challenge.is_some())
    }
}

impl Step {
    pub fn controls(&self) -> impl Iterator<Item = &Control> {
        self.parts.iter().filter_map(|part| match part {
            Part::Control(control) => Some(control),
            _ => None,
        })
    }

    /// The given answers with some changed. Only a blank that the step has a control for can be.
    pub fn with(&self, changes: &Answers) -> Answers {
        let mut answers = self.given.clone();
        for blank in self.controls().filter_map(Control::blank) {
            answers.extend(changes.get(blank).map(|value| (blank.to_owned(), value.clone())));
        }
        answers
    }

    /// The same for stored answers, without those that a control no longer offers.
    pub fn resume(&self, stored: &Answers) -> Answers {
        let mut changes = stored.clone();
        changes.retain(|blank, value| {
            self.controls().any(|control| control.blank() == Some(blank) && control.offers(value))
        });
        self.with(&changes)
    }

    /// The answers that give a text, unless it differs in more than this step lets one change.
    pub fn answers_in(&self, text: &str) -> Option<Answers> {
        self.scenario.answers_in(text).filter(|answers| *answers == self.with(answers))
    }

    pub fn compile(&self, answers: &Answers) -> Result<Program, Mistake> {
        self.compile_with(answers, "", 0)
    }

    /// With tests at its end, which start on this line of the lesson.
    pub(super) fn compile_with(
        &self,
        answers: &Answers,
        tests: &str,
        tests_line: u32,
    ) -> Result<Program, Mistake> {
        self.scenario.check_brackets(answers)?;
        let text = self.scenario.fill(answers);
        Program::compile(&format!("{text}{tests}")).map_err(|error| {
            let mut found = error.diagnostics().iter();
            let Some(error) = found.find(|found| found.severity() == Severity::Error) else {
                return Mistake::new(self.line, "the scenario does not compile");
            };
            let hint = error.hint().map(|hint| format!(" ({hint})")).unwrap_or_default();
            let (line, blank) = match error.bytes().start.checked_sub(text.len()) {
                Some(offset) if !tests.is_empty() => {
                    (tests_line + template::line_ends(tests.get(..offset).unwrap_or(tests)), None)
                }
                _ => self.scenario.locate(answers, error.bytes().start),
            };
            Mistake { line, message: format!("{}{hint}", error.message()), blank }
        })
    }
}
