//! The guest that reads a lesson, shows its open step, and judges the answers.

use glassmind_lang::base::words::counted;
use glassmind_studio::lessons::{Lesson, Listing, Mistake, read_index};

use super::briefs::TutorBrief;
use super::{Desk, Study};
use crate::model::{Guest, LabAction};

#[derive(Default)]
pub struct Tutor {
    pub listings: Vec<Listing>,
    pub is_shown: bool,
    /// Each step is a document of its own, so this is always at the same one.
    pub desk: Option<Desk>,
    answers: Vec<Study>,
}

#[derive(Clone)]
pub enum TutorAction {
    /// A blank's text after a key. It is entered with the learner's next action.
    Type(String, String),
    /// That action, if they only stop typing.
    Enter,
    Check,
    /// Plays the world in which a test failed.
    Watch(usize),
    /// What the workers that run the tests have to tell.
    Marked(LabAction),
    /// Starts the playtest that is on this line of the lesson.
    Playtest(u32),
    /// As in the Playtest panel.
    Scout(LabAction),
    Study(Study),
}

impl Guest for Tutor {
    type Brief = TutorBrief;
    type Action = TutorAction;
    type Answer = Study;

    fn hear(&mut self, TutorBrief { unread, index, sheet }: TutorBrief) {
        let read = |text: String| Lesson::read(&text).map_err(|mistakes| refusal(&mistakes));
        self.answers.extend(unread.map(read).map(Study::Begin));
        self.listings = index.and_then(|text| read_index(&text).ok()).unwrap_or_default();
        self.is_shown = sheet.is_some();
        let Some(sheet) = sheet else { return };
        self.desk = self.desk.take().map_or_else(|| Desk::new(&sheet), Some);
        if let Some(desk) = &mut self.desk {
            desk.hear(sheet);
        }
    }

    fn update(&mut self, action: TutorAction) {
        use TutorAction::*;
        let Some(desk) = &mut self.desk else { return };
        let is_typing_on = match &action {
            Type(blank, _) => desk.typed.as_ref().is_some_and(|typed| typed.0 == *blank),
            Marked(_) | Scout(LabAction::Report(..)) => true,
            _ => false,
        };
        if let Some((blank, text)) = desk.typed.take_if(|_| !is_typing_on) {
            let answer = super::Study::Answer(blank, text);
            desk.foresee(&answer);
            self.answers.extend([answer, super::Study::Settle]);
        }
        match action {
            Type(blank, text) => desk.typed = Some((blank, text)),
            Enter => {}
            Check => desk.check(),
            Watch(test) => desk.marking.replay(test),
            Marked(news) => self.answers.extend(desk.take_marks(news)),
            Playtest(line) => {
                self.answers.push(super::Study::Rewind);
                desk.playtest(line);
            }
            Scout(action) => desk.scout.update(action),
            Study(study) => {
                desk.foresee(&study);
                self.answers.push(study);
            }
        }
    }

    fn take_answers(&mut self) -> Vec<Study> {
        let of_scout = self.desk.iter_mut().flat_map(|desk| desk.scout.take_answers());
        std::mem::take(&mut self.answers).into_iter().chain(of_scout.map(Study::Show)).collect()
    }
}

fn refusal(mistakes: &[Mistake]) -> String {
    match mistakes {
        [first, _, ..] => {
            format!("it has {}, the first on {first}", counted(mistakes.len(), "mistake"))
        }
        _ => mistakes.iter().map(Mistake::to_string).collect(),
    }
}
