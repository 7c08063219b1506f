//! One step of an open lesson, and the learner's answers to it.

use std::rc::Rc;

use glassmind_studio::debug::Probe;
use glassmind_studio::lessons::{Answers, Attempt, Lesson, Record, Step, Widget};

use super::sweep::Sweep;
use crate::model::WayDrawing;

pub struct Sitting {
    pub name: String,
    /// What the lesson was read from.
    pub markdown: String,
    pub lesson: Rc<Lesson>,
    pub position: usize,
    pub record: Record,
    pub answers: Answers,
    /// Whether another view has changed more of the text than this step's controls can.
    pub is_astray: bool,
    /// One for each of the step's watches.
    pub probes: Vec<Probe>,
    pub sweep: Option<Sweep>,
    /// The one of the step's heat maps that is drawn.
    pub heat: Option<Probe>,
    /// What its playtest has found.
    pub drawing: WayDrawing,
    pub is_painting: bool,
    pub shows_player_bar: bool,
}

impl Sitting {
    pub(super) fn new(
        name: String,
        markdown: String,
        lesson: Rc<Lesson>,
        position: usize,
        mut record: Record,
    ) -> Self {
        let position = position.min(lesson.steps.len() - 1);
        let step = &lesson.steps[position];
        let (mut probes, mut sweep, mut heat) = (Vec::new(), None, None);
        for control in step.controls() {
            match &control.widget {
                Widget::Watch { expression } => probes.push(Probe::new(expression)),
                Widget::Search { expression } => sweep = Some(Sweep::new(expression)),
                Widget::Heat { expression } if heat.is_none() => {
                    heat = Some(Probe::watch(expression));
                }
                _ => {}
            }
        }
        record.step.clone_from(&step.title);
        let answers = step.given.clone();
        let saved = record.attempts.get(&step.title).map(|attempt| step.resume(&attempt.answers));
        let mut sitting = Self {
            name,
            markdown,
            lesson,
            position,
            record,
            answers,
            is_astray: false,
            probes,
            sweep,
            heat,
            drawing: WayDrawing::default(),
            is_painting: true,
            shows_player_bar: false,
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

    pub(super) fn adopt(&mut self, answers: Answers) {
        (self.answers, self.is_astray) = (answers, false);
        if self.step().challenge.is_some() {
            let (mut changes, given) = (self.answers.clone(), &self.step().given);
            changes.retain(|blank, value| given.get(blank) != Some(value));
            self.attempt_mut().answers = changes;
        }
    }
}
