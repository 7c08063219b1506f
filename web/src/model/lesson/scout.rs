//! A lesson's playtest: the Playtest panel's own model, asked for one way.

use crate::model::lab::LabBrief;
use crate::model::{Guest, Lab, LabAction, LabAnswer, LabTab, Question, Slot};

/// A learner asks often, and should not wait long to hear that there is no way.
const EFFORT: u64 = 300_000;

#[derive(Default)]
pub struct Scout {
    pub lab: Lab,
    /// The lesson's line whose question the results answer.
    pub asked: Option<u32>,
}

impl Scout {
    /// With the stamp of what the page draws. The results go when the text changes.
    pub(super) fn hear(&mut self, text: &str, drawn: u64) {
        if self.lab.brief.project.text() != text {
            self.lab.update(LabAction::Stop(Slot::Playtest));
            (self.lab.survey, self.asked) = (None, None);
        }
        let (project, most_effort) = (text.into(), Some(EFFORT));
        self.lab.tab = LabTab::Playtest;
        self.lab.hear(LabBrief {
            is_shown: true,
            project,
            drawn,
            most_effort,
            ..LabBrief::default()
        });
    }

    pub(super) fn ask(&mut self, line: u32, question: Question) {
        self.asked = Some(line);
        self.lab.update(LabAction::Playtest(question));
    }

    pub(super) fn update(&mut self, action: LabAction) {
        self.lab.update(action);
        if self.lab.survey.as_ref().is_some_and(|survey| survey.is_settled) {
            self.lab.update(LabAction::Stop(Slot::Playtest));
        }
    }

    pub(super) fn take_answers(&mut self) -> Vec<LabAnswer> {
        self.lab.take_answers()
    }
}
