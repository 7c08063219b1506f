//! Taking a lesson. Its controls rewrite the open text, so every other view shows what they do.
//! Two guests do the heavy work: `Tutor` reads, shows and judges a lesson, and `Syllabus` lists them.

mod briefs;
mod desk;
mod exhibits;
mod marking;
mod progress;
mod scout;
mod sitting;
mod sweep;
mod syllabus;
mod tutor;

use glassmind::{Body, EntityId, Point};
use glassmind_ide::edit::Stroke;
use glassmind_lang::map::Cell;
use glassmind_lang::program::Root;
use glassmind_studio::debug::Probe;
use glassmind_studio::lessons::{Answers, Lesson, Widget, toggle_cell};
use serde::{Deserialize, Serialize};

use super::{Action, Dialog, LabAnswer, Model, Overlay, Overlays, Source, Tool, View, WayDrawing};
pub use briefs::{Gauge, SearchStatus};
pub use desk::Desk;
pub use marking::{Marks, Obstacle, Verdict};
pub use scout::Scout;
pub use sitting::Sitting;
pub use syllabus::Syllabus;
pub use tutor::{Tutor, TutorAction};

#[derive(Default)]
pub struct Course {
    /// The text of the list of lessons. None until it has been fetched.
    pub index: Option<Result<String, String>>,
    /// How often the learner has asked for that again.
    pub retries: u32,
    /// The lesson to fetch, and the step to open it at.
    pub wanted: Option<(String, Option<usize>)>,
    /// The name and text of a lesson that the tutor has yet to read.
    pub unread: Option<(String, String)>,
    /// Why the last lesson did not open.
    pub problem: Option<String>,
    /// Why progress is not being kept.
    pub unkept: Option<String>,
    pub sitting: Option<Sitting>,
}

/// What a learner can do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Study {
    Ask(String, Option<usize>),
    /// A lesson's name, and its text or why there is none.
    Arrive(String, Result<String, String>),
    /// What the tutor made of the unread text.
    Begin(Result<Lesson, String>),
    List(Result<String, String>),
    ListAgain,
    ShowList,
    Go(usize),
    /// Shows the world as the text has it, which is what a search starts from.
    Rewind,
    Answer(String, String),
    /// Ends a run of answers that are undone as one.
    Settle,
    Press(String),
    /// Shows the search after this many steps, and lets it run on or not.
    Expand(usize, bool),
    /// Whether the answers passed the tests.
    Checked(bool),
    /// Draws this expression as a heat map, or none.
    Heat(Option<String>),
    /// Whether a click on the ground paints, or else sends the player there.
    Paint(bool),
    /// What the Tests view would ask for: to draw a way, or to visit a run.
    Show(LabAnswer),
    Hint,
    Solve,
    StartOver,
    /// Puts back the text that the controls give.
    Restore,
    /// Copies the scenario, with the challenge's tests, to the user's own.
    Keep,
}

impl Model {
    pub fn sitting(&self) -> Option<&Sitting> {
        self.course.sitting.as_ref()
    }

    /// The ways to draw on the world: those of a lesson's playtest, unless the Tests view has some.
    pub fn way_drawing(&self) -> &WayDrawing {
        let sitting = self.sitting().filter(|_| self.lab.drawing.stamp == 0);
        sitting.map_or(&self.lab.drawing, |it| &it.drawing)
    }

    pub(super) fn study(&mut self, study: Study) {
        match study {
            Study::Ask(name, step) => {
                (self.course.wanted, self.course.unread) = (Some((name, step)), None);
            }
            Study::Arrive(name, Ok(text)) => self.course.unread = Some((name, text)),
            Study::Arrive(name, Err(why)) => self.refuse_lesson(&name, &why),
            Study::Begin(lesson) => self.begin_lesson(lesson),
            Study::List(text) => self.course.index = Some(text),
            Study::ListAgain => {
                self.course.index = None;
                self.course.retries += 1;
            }
            Study::ShowList => self.update(Action::ShowDialog(Some(Dialog::Lessons))),
            Study::Settle => self.update(Action::Settle),
            Study::Go(position) => self.leave_for_step(position),
            Study::Rewind => {
                self.end_visit();
                self.update(Action::Reset);
            }
            Study::Answer(blank, value) => self.answer(&Answers::from_iter([(blank, value)])),
            Study::Press(command) => self.press(command),
            Study::Show(LabAnswer::Draw(drawing)) => {
                if let Some(sitting) = &mut self.course.sitting {
                    sitting.drawing = drawing;
                }
            }
            Study::Show(answer) => self.hear_lab(answer),
            study => self.work(&study),
        }
    }

    fn work(&mut self, study: &Study) {
        let Some(sitting) = &mut self.course.sitting else { return };
        let (lesson, text) = (sitting.lesson.clone(), sitting.text());
        let step = &lesson.steps[sitting.position];
        match (study, &step.challenge) {
            (&Study::Expand(steps, runs_on), _) => {
                sitting.sweep.iter_mut().for_each(|it| it.show(steps, self.timeline.world()));
                self.playback.is_playing = runs_on;
            }
            (&Study::Checked(has_passed), _) => {
                sitting.attempt_mut().has_passed |= has_passed;
                self.shelf.protect();
            }
            (Study::Heat(expression), _) => sitting.heat = expression.as_deref().map(Probe::watch),
            (&Study::Paint(is_painting), _) => sitting.is_painting = is_painting,
            (Study::Hint, _) => sitting.attempt_mut().hints += 1,
            (Study::Solve, Some(challenge)) => {
                self.answer(&step.with(&challenge.solution));
                self.update(Action::Settle);
            }
            (Study::StartOver, _) => {
                sitting.attempt_mut().answers.clear();
                let position = sitting.position;
                self.go_to_step(position);
            }
            (Study::Restore, _) => {
                self.update(Action::Rewrite(self.draft.project.with_text(&text)));
            }
            (Study::Keep, challenge) => {
                let tests = challenge.as_ref().map_or("", |challenge| &challenge.tests);
                let text = format!("{}\n", format!("{}\n{tests}", self.draft.text()).trim_end());
                let project = self.draft.project.with_text(&text);
                self.update(Action::Create { name: String::new(), project });
                self.inform("This is now one of your own scenarios, to change as you like.".into());
            }
            _ => {}
        }
        self.keep_progress();
    }

    fn refuse_lesson(&mut self, name: &str, why: &str) {
        self.course.wanted = None;
        self.course.problem = Some(format!("{name}.md was not opened: {why}"));
        self.dialog = Some(Dialog::Lessons);
    }

    fn begin_lesson(&mut self, lesson: Result<Lesson, String>) {
        let Some((name, text)) = self.course.unread.take() else { return };
        match lesson {
            Err(why) => self.refuse_lesson(&name, &why),
            Ok(lesson) => {
                let step = self.course.wanted.take().and_then(|wanted| wanted.1);
                let record = self.progress().lessons.remove(&name).unwrap_or_default();
                let left_at = lesson.steps.iter().position(|step| step.title == record.step);
                self.course.problem = None;
                let position = step.or(left_at).unwrap_or(0);
                self.open_step(Sitting::new(name, text, lesson.into(), position, record));
            }
        }
    }

    /// A text that the step's controls cannot give back becomes one of the learner's own.
    fn leave_for_step(&mut self, position: usize) {
        let strayed = self.sitting().filter(|it| it.is_astray).map(|it| it.name.clone());
        if let Some(name) = &strayed {
            self.collection.put(None, name, &self.draft.project, Some(self.applied.project()));
        }
        self.go_to_step(position);
        if strayed.is_some() {
            self.inform("The text that you changed is kept among your own scenarios.".into());
        }
    }

    fn go_to_step(&mut self, position: usize) {
        if let Some(Sitting { name, markdown, lesson, record, .. }) = self.sitting() {
            let (name, markdown) = (name.clone(), markdown.clone());
            self.open_step(Sitting::new(name, markdown, lesson.clone(), position, record.clone()));
        }
    }

    fn open_step(&mut self, mut sitting: Sitting) {
        let (name, step, staging) = (&sitting.name, sitting.step(), &sitting.step().staging);
        // An answer that was left unfinished opens beside the world as it is given.
        self.open(
            Source::Lesson(name.clone()),
            name,
            &step.scenario.fill(&step.given).as_str().into(),
            None,
        );
        self.update(Action::Replace(sitting.text()));
        if let Some(program) = self.draft.check().filter(|_| !self.runs_draft()) {
            self.restart(&program);
        }
        self.overlays = Overlays::default();
        for (overlay, name) in Overlay::ALL {
            if !staging.layers.iter().any(|layer| layer.eq_ignore_ascii_case(name)) {
                self.overlays.toggle(overlay);
            }
        }
        (self.view, self.shows_belief) =
            (View::Run, staging.layers.iter().any(|it| it == "belief"));
        self.selected = staging.selected.as_ref().and_then(|(name, _)| self.named(name));
        self.playback.is_playing &= !staging.is_paused;
        let is_item = |body: Body| self.reader().kind(body.id()).root == Root::Item;
        let has_items = self.world().entities().any(is_item);
        sitting.shows_player_bar = has_items || staging.layers.iter().any(|it| it == "player bar");
        self.course.sitting = Some(sitting);
        self.keep_progress();
    }

    fn named(&self, name: &str) -> Option<EntityId> {
        self.world().entity(name).map(|body| body.id())
    }

    fn answer(&mut self, changes: &Answers) {
        let Some(sitting) = self.course.sitting.as_mut().filter(|it| !it.is_astray) else { return };
        let mut answers = sitting.answers.clone();
        answers.extend(changes.clone());
        sitting.adopt(sitting.step().with(&answers));
        let restarts = sitting.step().staging.restarts || sitting.step().challenge.is_some();
        let (text, was_playing) = (sitting.text(), self.playback.is_playing);
        // A test's world or a way is of the answers as they were.
        self.end_visit();
        self.playback.is_playing = was_playing;
        let is_over = self.reader().state.ending.is_some();
        self.rewrite(&self.draft.project.with_text(&text), Stroke::Dragging);
        if (restarts || is_over) && self.runs_draft() {
            let had_selection = self.selected.is_some();
            self.update(if is_over { Action::PlayAgain } else { Action::Reset });
            self.selected.take_if(|_| !had_selection);
        }
        self.keep_progress();
    }

    fn press(&mut self, command: String) {
        if self.reader().state.ending.is_some() {
            self.update(Action::Reset);
        }
        let mut commands = self.reader().program.commands.iter();
        let params = commands.find(|it| *it.name == command).map_or(0, |it| it.params.len());
        self.take_up(Tool::Command(command, params));
        self.playback.is_playing = true;
    }

    /// The answer that an action on the map gives, where the step has a control for it.
    pub(super) fn answer_by_gesture(&self, action: &Action) -> Option<Study> {
        let sitting = self.sitting().filter(|it| self.view == View::Run && !it.is_astray)?;
        // A body can be hit from further than it reaches, above all by a finger.
        let is_beside = |hit: Option<EntityId>, at| {
            let body = hit.and_then(|id| self.world().get(id));
            body.is_none_or(|body| Cell::of(body.position()) != Cell::of(at))
        };
        sitting.step().controls().find_map(|control| match (&control.widget, action) {
            (Widget::Paint { blank, symbol }, &Action::Click(at, body))
                if self.tool.is_none() && sitting.is_painting && is_beside(body, at) =>
            {
                let rows = toggle_cell(&sitting.answers[blank], Cell::of(at), *symbol);
                Some(Study::Answer(blank.clone(), rows))
            }
            (Widget::Drag { blank, body }, &Action::Drag { id, is_released: true, .. })
                if self.named(body) == Some(id) =>
            {
                let Point { x, y } = Cell::of(self.world().get(id)?.position()).centre();
                Some(Study::Answer(blank.clone(), format!("({x}, {y})")))
            }
            _ => None,
        })
    }

    /// Keeps the lesson in step with whatever else has changed the text.
    pub(super) fn follow_text(&mut self) {
        self.course.problem.take_if(|_| self.dialog != Some(Dialog::Lessons));
        let Some(sitting) = &mut self.course.sitting else { return };
        sitting.sweep.iter_mut().for_each(|sweep| sweep.follow(self.timeline.world()));
        sitting.is_astray = self.draft.text() != sitting.text();
        let found = sitting.is_astray.then(|| sitting.step().answers_in(self.draft.text()));
        if let Some(answers) = found.flatten() {
            sitting.adopt(answers);
            self.keep_progress();
        }
    }
}
