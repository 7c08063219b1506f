//! The tutor's open step, and what has been found of the answers to it.

use glassmind_studio::lessons::{Answers, Lesson, Step, Widget};

use super::briefs::Sheet;
use super::exhibits::Exhibits;
use super::marking::Marking;
use super::{Scout, Study};
use crate::model::{LabAction, Question};

pub struct Desk {
    pub lesson: Lesson,
    pub sheet: Sheet,
    /// The answers that the findings are of.
    pub answers: Answers,
    /// A blank that is being typed in, and its text.
    pub typed: Option<(String, String)>,
    /// A blank whose answer does not compile, and why.
    pub mistake: Option<(String, String)>,
    pub marking: Marking,
    pub scout: Scout,
    pub exhibits: Exhibits,
}

impl Desk {
    pub(super) fn new(sheet: &Sheet) -> Option<Self> {
        let lesson = Lesson::read_again(&sheet.markdown)?;
        let answers = lesson.steps[sheet.position].given.clone();
        let (sheet, typed, mistake, marking, scout, exhibits) = Default::default();
        Some(Self { lesson, sheet, answers, typed, mistake, marking, scout, exhibits })
    }

    pub(super) fn hear(&mut self, sheet: Sheet) {
        self.sheet = sheet;
        self.adopt(&self.sheet.answers.clone());
        self.exhibits.follow(&self.lesson.steps[self.sheet.position], &self.sheet);
        self.scout.hear(&self.sheet.text, self.sheet.drawn);
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.sheet.position]
    }

    /// A control that has been moved must not jump back until the next brief comes.
    pub(super) fn foresee(&mut self, study: &Study) {
        match (study, &mut self.sheet.search) {
            (Study::Answer(blank, value), _) if !self.sheet.is_astray => {
                let mut answers = self.answers.clone();
                answers.insert(blank.clone(), value.clone());
                self.adopt(&answers);
                self.scout.hear(&self.step().scenario.fill(&answers), self.sheet.drawn);
            }
            (&Study::Expand(steps, _), Some(Ok(search))) => search.steps = steps.min(search.total),
            (Study::Heat(expression), _) => self.sheet.heat.clone_from(expression),
            _ => {}
        }
    }

    /// A mistake that shows outside any blank is put down to the one changed.
    fn adopt(&mut self, answers: &Answers) {
        let changed = answers.keys().find(|&it| self.answers.get(it) != answers.get(it));
        let Some(suspect) = changed else { return };
        let mistake = self.step().compile(answers).err();
        self.mistake = mistake.map(|it| (it.blank.unwrap_or_else(|| suspect.clone()), it.message));
        self.answers = answers.clone();
        self.marking.forget();
    }

    pub(super) fn check(&mut self) {
        self.marking.check(&self.lesson.steps[self.sheet.position], &self.answers);
    }

    pub(super) fn take_marks(&mut self, news: LabAction) -> Option<Study> {
        self.marking.take(news, &self.lesson.steps[self.sheet.position], &self.answers)
    }

    pub(super) fn playtest(&mut self, line: u32) {
        let control = self.step().controls().find(|control| control.line == line);
        if let Some(Widget::Playtest { until, avoid, within }) = control.map(|it| it.widget.clone())
        {
            self.scout.ask(line, Question { until, avoid, within });
        }
    }
}
