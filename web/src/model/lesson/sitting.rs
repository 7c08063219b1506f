//! One step of an open lesson, and the learner's answers to it.

use std::rc::Rc;

use glassmind::unstable::debug::Probe;
use glassmind::unstable::lessons::{Answers, Attempt, Lesson, Record, Step, Widget};
use glassmind::unstable::testing::Report;

use super::sweep::Sweep;

pub struct Sitting {
    pub name: String,
    pub lesson: Rc<Lesson>,
    pub position: usize,
    pub record: Record,
    pub answers: Answers,
    /// Whether another view has changed more of the text than this step's controls can.
    pub is_astray: bool,
    /// A blank whose answer does not compile, and why.
    pub mistake: Option<(String, String)>,
    /// From the last check, while the answers are the same.
    pub reports: Option<Vec<Report>>,
    /// One for each of the step's watches.
    pub probes: Vec<Probe>,
    pub sweep: Option<Sweep>,
}

impl Sitting {
    pub(super) fn new(
        name: String,
        lesson: Rc<Lesson>,
        position: usize,
        mut record: Record,
    ) -> Self {
        let position = position.min(lesson.steps.len() - 1);
        let step = &lesson.steps[position];
        let (mut probes, mut sweep) = (Vec::new(), None);
        for control in step.controls() {
            match &control.widget {
                Widget::Watch { expression } => probes.push(Probe::new(expression)),
                Widget::Search { expression } => sweep = Some(Sweep::new(expression)),
                _ => {}
            }
        }
        record.step.clone_from(&step.title);
        let answers = step.given.clone();
        let saved = record.attempts.get(&step.title).map(|attempt| step.with(&attempt.answers));
        let (is_astray, mistake, reports) = Default::default();
        let mut sitting = Self {
            name,
            lesson,
            position,
            record,
            answers,
            is_astray,
            mistake,
            reports,
            probes,
            sweep,
        };
        saved.into_iter().for_each(|answers| sitting.adopt(answers));
        sitting
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.position]
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.record.attempts.get(&self.step().title)
    }

    pub(super) fn attempt_mut(&mut self) -> &mut Attempt {
        self.record.attempts.entry(self.step().title.clone()).or_default()
    }

    pub(super) fn text(&self) -> String {
        self.step().scenario.fill(&self.answers)
    }

    /// Takes new answers. A mistake that shows outside any blank is put down to the one changed.
    pub(super) fn adopt(&mut self, answers: Answers) {
        let mut changed = answers.keys().filter(|&it| self.answers.get(it) != answers.get(it));
        let suspect = changed.next().or(self.mistake.as_ref().map(|it| &it.0)).cloned();
        let mistake = self.step().compile(&answers).err();
        self.mistake = mistake.map(|it| (it.blank.or(suspect).unwrap_or_default(), it.message));
        (self.answers, self.reports, self.is_astray) = (answers, None, false);
        if self.step().challenge.is_some() {
            let (mut changes, given) = (self.answers.clone(), &self.step().given);
            changes.retain(|blank, value| given.get(blank) != Some(value));
            self.attempt_mut().answers = changes;
        }
    }

    pub(super) fn check(&mut self) {
        self.reports = self.step().judge(&self.answers).ok();
        let mut failures = self.reports.iter().flatten().filter(|it| it.failure.is_some());
        if self.reports.is_some() && failures.next().is_none() {
            self.attempt_mut().has_passed = true;
        }
    }
}
