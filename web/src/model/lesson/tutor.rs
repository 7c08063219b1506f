//! The guest that reads a lesson, shows its open step, and judges the answers.

use glassmind_studio::lessons::{Answers, Lesson, Listing, Step, read_index};
use glassmind_studio::testing::Report;

use super::Study;
use super::briefs::{Sheet, TutorBrief};
use crate::model::Guest;

#[derive(Default)]
pub struct Tutor {
    pub listings: Vec<Listing>,
    pub is_shown: bool,
    /// Each step is a document of its own, so this is always at the same one.
    pub desk: Option<Desk>,
    answers: Vec<Study>,
}

/// A step, and what has been found of the answers to it.
pub struct Desk {
    pub lesson: Lesson,
    pub sheet: Sheet,
    /// The answers that the findings are of.
    pub answers: Answers,
    /// A blank whose answer does not compile, and why.
    pub mistake: Option<(String, String)>,
    /// From the last check, while the answers are the same.
    pub reports: Option<Vec<Report>>,
}

#[derive(Clone)]
pub enum TutorAction {
    Check,
    /// Plays the world in which a test failed.
    Watch(usize),
    Study(Study),
}

impl Guest for Tutor {
    type Brief = TutorBrief;
    type Action = TutorAction;
    type Answer = Study;

    fn hear(&mut self, TutorBrief { unread, index, sheet }: TutorBrief) {
        let read = |text: String| Lesson::read(&text).map_err(|it| it.to_string());
        self.answers.extend(unread.map(read).map(Study::Begin));
        self.listings = index.and_then(|text| read_index(&text).ok()).unwrap_or_default();
        self.is_shown = sheet.is_some();
        let Some(sheet) = sheet else { return };
        let answers = sheet.answers.clone();
        self.desk = match self.desk.take() {
            Some(desk) => Some(Desk { sheet, ..desk }),
            None => Desk::new(sheet),
        };
        self.desk.iter_mut().for_each(|desk| desk.adopt(&answers));
    }

    fn update(&mut self, action: TutorAction) {
        let Some(desk) = &mut self.desk else { return };
        self.answers.extend(match action {
            TutorAction::Check => Some(Study::Checked(desk.check())),
            TutorAction::Watch(test) => desk.stage(test),
            TutorAction::Study(study) => {
                desk.foresee(&study);
                Some(study)
            }
        });
    }

    fn take_answers(&mut self) -> Vec<Study> {
        std::mem::take(&mut self.answers)
    }
}

impl Desk {
    fn new(sheet: Sheet) -> Option<Self> {
        let lesson = Lesson::read_again(&sheet.markdown).ok()?;
        let answers = lesson.steps[sheet.position].given.clone();
        Some(Self { lesson, sheet, answers, mistake: None, reports: None })
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.sheet.position]
    }

    /// A control that has been moved must not jump back until the next brief comes.
    fn foresee(&mut self, study: &Study) {
        match (study, &mut self.sheet.search) {
            (Study::Answer(blank, value), _) if !self.sheet.is_astray => {
                let mut answers = self.answers.clone();
                answers.insert(blank.clone(), value.clone());
                self.adopt(&answers);
            }
            (&Study::Expand(steps, _), Some(Ok(search))) => search.steps = steps.min(search.total),
            _ => {}
        }
    }

    /// A mistake that shows outside any blank is put down to the one changed.
    fn adopt(&mut self, answers: &Answers) {
        let changed = answers.keys().find(|&it| self.answers.get(it) != answers.get(it));
        let Some(suspect) = changed else { return };
        let mistake = self.step().compile(answers).err();
        self.mistake = mistake.map(|it| (it.blank.unwrap_or_else(|| suspect.clone()), it.message));
        (self.answers, self.reports) = (answers.clone(), None);
    }

    fn stage(&self, test: usize) -> Option<Study> {
        let failure = self.reports.as_ref()?.get(test)?.failure.as_ref()?;
        let world = self.step().stage(&self.answers, test, failure.seed)?;
        Some(Study::Watch(world.save(), failure.tick))
    }

    /// Whether every test passes.
    fn check(&mut self) -> bool {
        self.reports = self.step().judge(&self.answers).ok();
        self.reports.as_ref().is_some_and(|all| all.iter().all(|it| it.failure.is_none()))
    }
}
