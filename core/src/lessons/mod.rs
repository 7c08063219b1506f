//! Lessons: short texts whose controls fill the blanks of a scenario, and challenges that the
//! lesson's own tests judge. A lesson is a Markdown file, which `docs/lessons.md` describes.

mod checking;
mod controls;
mod progress;
mod reading;
mod search;
mod template;

use std::fmt;

pub use controls::{Control, Widget, toggle_cell};
pub use progress::{Attempt, Progress, Record};
pub use reading::{Listing, read_index};
pub use search::{Mark, Search};
pub use template::{Answers, Template};

use crate::api::{Program, World};
use crate::base::Severity;
use crate::sim::Input;
use crate::testing::{Report, lead_up, run_tests};

/// What `@show` can name: the page's overlays, and its view of what an actor believes.
pub const LAYERS: [&str; 10] = [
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

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub title: String,
    /// Never empty.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq)]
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

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Paragraph(String),
    Bullets(Vec<String>),
    /// Code that is only shown.
    Sample(String),
    Control(Control),
}

/// How the page is set for a step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Staging {
    pub layers: Vec<&'static str>,
    /// The entity to select, and the line that names it.
    pub selected: Option<(String, u32)>,
    /// With none, the inspector is put away.
    pub tab: Option<&'static str>,
    /// Whether a change starts the world again, or else is applied to it as it runs.
    pub restarts: bool,
    pub is_paused: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Challenge {
    /// These never enter the text that the learner can edit.
    pub tests: String,
    tests_line: u32,
    pub hints: Vec<String>,
    /// The blanks that differ from what is given.
    pub solution: Answers,
}

/// What is wrong, and on which line of the lesson's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub line: u32,
    pub message: String,
    /// The blank whose answer it is in.
    pub blank: Option<String>,
}

impl Mistake {
    fn new(line: u32, message: impl Into<String>) -> Self {
        Self { line, message: message.into(), blank: None }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl Lesson {
    /// Reads a lesson, and checks that each step's world starts and has all that the step names.
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let lesson = reading::lesson(text)?;
        lesson.steps.iter().try_for_each(checking::names)?;
        Ok(lesson)
    }

    /// The slower checks: every setting of a control compiles, and each challenge fails as given
    /// and passes with its solution.
    pub fn prove(&self) -> Vec<Mistake> {
        self.steps.iter().flat_map(checking::prove).collect()
    }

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
        let own = self.compile(answers)?.0.tests.len();
        Ok(run_tests(&self.compile_with(answers, tests)?).skip(own).collect())
    }

    /// The world as one of the challenge's tests last set it up, running the text without them.
    pub fn stage(&self, answers: &Answers, test: usize, seed: u64) -> Option<World> {
        let plain = self.compile(answers).ok()?;
        let tested = self.compile_with(answers, &self.challenge.as_ref()?.tests).ok()?;
        let (mut world, _) = lead_up(&tested, (plain.0.tests.len() + test, seed));
        world.apply(&Input::Edit(plain.text().into())).ok().map(|_| world)
    }

    fn compile_with(&self, answers: &Answers, tests: &str) -> Result<Program, Mistake> {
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
