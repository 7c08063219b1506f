//! The guest that lists the lessons.

use glassmind_studio::lessons::{Listing, read_index};

use super::Study;
use super::briefs::SyllabusBrief;
use crate::model::Guest;

#[derive(Default)]
pub struct Syllabus {
    pub brief: SyllabusBrief,
    answers: Vec<Study>,
}

impl Syllabus {
    /// None until they have been fetched.
    pub fn listings(&self) -> Option<Result<Vec<Listing>, String>> {
        let read = |text: String| read_index(&text).map_err(|it| it.to_string());
        self.brief.index.clone().map(|text| text.and_then(read))
    }
}

impl Guest for Syllabus {
    type Brief = SyllabusBrief;
    type Action = Study;
    type Answer = Study;

    fn hear(&mut self, brief: SyllabusBrief) {
        self.brief = brief;
    }

    fn update(&mut self, study: Study) {
        self.answers.push(study);
    }

    fn take_answers(&mut self) -> Vec<Study> {
        std::mem::take(&mut self.answers)
    }
}
