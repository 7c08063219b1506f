//! A lesson and its steps, and judging the answers to one.

use super::controls::Control;
use super::mistake::Mistake;
use super::template::{self, Answers, Template};
use crate::testing::{Report, lead_up, run_tests};
use glassmind::sim::Input;
use glassmind::{Program, World};
use glassmind_lang::base::Severity;
use serde::{Deserialize, Serialize};

/// What `@show` can name: the page's overlays, and its view of what an actor believes.
pub const LAYERS: [&str; 14] = [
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

    /// The answers that give a text, unless it differs in more than this step lets one change.
    pub fn answers_in(&self, text: &str) -> Option<Answers> {
        self.scenario.answers_in(text).filter(|answers| *answers == self.with(answers))
    }

    pub fn compile(&self, answers: &Answers) -> Result<Program, Mistake> {
        self.compile_with(answers, "")
    }

    /// Runs the challenge's tests on the scenario as these answers fill it.
    pub fn judge(&self, answers: &Answers) -> Result<Vec<Report>, Mistake> {
        let tests = self.challenge.as_ref().map_or("", |challenge| &challenge.tests);
        let own = self.compile(answers)?.code().tests.len();
        Ok(run_tests(&self.compile_with(answers, tests)?).skip(own).collect())
    }

    /// The world as one of the challenge's tests last set it up, running the text without them.
    pub fn stage(&self, answers: &Answers, test: usize, seed: u64) -> Option<World> {
        let plain = self.compile(answers).ok()?;
        let tested = self.compile_with(answers, &self.challenge.as_ref()?.tests).ok()?;
        let (mut world, _) = lead_up(&tested, (plain.code().tests.len() + test, seed));
        world.apply(&Input::Edit(plain.text().into())).ok().map(|_| world)
    }

    pub(super) fn compile_with(&self, answers: &Answers, tests: &str) -> Result<Program, Mistake> {
        self.scenario.check_brackets(answers)?;
        let text = self.scenario.fill(answers);
        Program::compile(&format!("{text}{tests}")).map_err(|error| {
            let mut found = error.diagnostics().iter();
            let Some(error) = found.find(|found| found.severity() == Severity::Error) else {
                return Mistake::new(self.line, "the scenario does not compile");
            };
            let hint = error.hint().map(|hint| format!(" ({hint})")).unwrap_or_default();
            let (line, blank) = match (error.bytes().start.checked_sub(text.len()), &self.challenge)
            {
                (Some(offset), Some(challenge)) if !tests.is_empty() => {
                    (challenge.tests_line + template::line_ends(&tests[..offset]), None)
                }
                _ => self.scenario.locate(answers, error.bytes().start),
            };
            Mistake { line, message: format!("{}{hint}", error.message()), blank }
        })
    }
}
