//! Taking a lesson. Its controls rewrite the open text, so every other view shows what they do.

mod progress;
mod sitting;
mod sweep;

use glassmind::unstable::base::time::stopwatch;
use glassmind::unstable::lessons::{Answers, Lesson, Listing, Widget, read_index, toggle_cell};
use glassmind::unstable::map::Cell;
use glassmind::{EntityId, Point};

use super::{Action, Dialog, Model, Overlay, Overlays, Source, Tool, View};
pub use sitting::Sitting;

#[derive(Default)]
pub struct Course {
    /// None until it has been fetched.
    pub index: Option<Result<Vec<Listing>, String>>,
    /// The lesson to fetch, and the step to open it at.
    pub wanted: Option<(String, Option<usize>)>,
    /// Why the last lesson did not open.
    pub problem: Option<String>,
    /// Why progress is not being kept.
    pub unkept: Option<String>,
    pub sitting: Option<Sitting>,
}

/// What a learner can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Study {
    Ask(String, Option<usize>),
    /// A lesson's name, and its text or why there is none.
    Arrive(String, Result<String, String>),
    List(Result<String, String>),
    Go(usize),
    Answer(String, String),
    Press(String),
    /// Shows the search after this many steps, and lets it run on or not.
    Expand(usize, bool),
    Check,
    /// Plays the world in which a test failed.
    Watch(usize),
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

    pub(super) fn study(&mut self, study: Study) {
        match study {
            Study::Ask(name, step) => self.course.wanted = Some((name, step)),
            Study::Arrive(name, text) => self.begin_lesson(name, text),
            Study::List(text) => {
                let read = |text: String| read_index(&text).map_err(|it| it.to_string());
                self.course.index = Some(text.and_then(read));
            }
            Study::Go(position) => self.go_to_step(position),
            Study::Answer(blank, value) => self.answer(&Answers::from([(blank, value)])),
            Study::Press(command) => self.press(command),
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
            (Study::Check, _) => sitting.check(),
            (&Study::Watch(test), _) => {
                let failure =
                    sitting.reports.iter().flatten().nth(test).and_then(|it| it.failure.clone());
                let staged = failure
                    .and_then(|it| Some((step.stage(&sitting.answers, test, it.seed)?, it.tick)));
                if let Some((world, tick)) = staged {
                    self.start(world, None);
                    self.playback.is_playing = true;
                    self.inform(format!(
                        "This is the world as the test set it up. Watch it at {}.",
                        stopwatch(tick)
                    ));
                }
            }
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
            (Study::Restore, _) => self.update(Action::Rewrite(text)),
            (Study::Keep, challenge) => {
                let tests = challenge.as_ref().map_or("", |challenge| &challenge.tests);
                let text = format!("{}\n", format!("{}\n{tests}", self.draft.text).trim_end());
                self.update(Action::Create { name: String::new(), text });
                self.inform("This is now one of your own scenarios, to change as you like.".into());
            }
            _ => {}
        }
        self.keep_progress();
    }

    fn begin_lesson(&mut self, name: String, text: Result<String, String>) {
        let step = self.course.wanted.take().and_then(|wanted| wanted.1);
        match text.and_then(|text| Lesson::read(&text).map_err(|it| it.to_string())) {
            Err(why) => {
                self.course.problem = Some(format!("{name}.md was not opened: {why}"));
                self.dialog = Some(Dialog::Lessons);
            }
            Ok(lesson) => {
                let record = self.progress().lessons.remove(&name).unwrap_or_default();
                let left_at = lesson.steps.iter().position(|step| step.title == record.step);
                self.course.problem = None;
                self.course.sitting = Some(Sitting::new(name, lesson.into(), 0, record));
                self.go_to_step(step.or(left_at).unwrap_or(0));
            }
        }
    }

    fn go_to_step(&mut self, position: usize) {
        let Some(Sitting { name, lesson, record, .. }) = self.course.sitting.take() else { return };
        let sitting = Sitting::new(name.clone(), lesson.clone(), position, record);
        let (step, staging) = (sitting.step(), &sitting.step().staging);
        // An answer that was left unfinished opens beside the world as it is given.
        self.open(Source::Lesson(name.clone()), &name, &step.scenario.fill(&step.given), None);
        self.update(Action::Replace(sitting.text()));
        if let Some(program) = self.draft.check().filter(|_| !self.is_applied()) {
            self.restart(&program);
        }
        self.overlays = Overlays::default();
        for (overlay, name) in Overlay::ALL {
            if !staging.layers.iter().any(|layer| layer.eq_ignore_ascii_case(name)) {
                self.overlays.toggle(overlay);
            }
        }
        (self.view, self.shows_belief) = (View::Run, staging.layers.contains(&"belief"));
        self.selected = staging.selected.as_ref().and_then(|(name, _)| self.named(name));
        self.playback.is_playing &= !staging.is_paused;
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
        let (text, is_over) = (sitting.text(), self.reader().state.ending.is_some());
        self.update(Action::Adjust(text));
        if (restarts || is_over) && self.is_applied() {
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
        sitting.step().controls().find_map(|control| match (&control.widget, action) {
            (Widget::Paint { blank, symbol }, &Action::Click(at, None)) if self.tool.is_none() => {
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

    /// Keeps the lesson in step with whatever else has changed the text, or opened another.
    pub(super) fn follow_text(&mut self) {
        self.course.problem.take_if(|_| self.dialog != Some(Dialog::Lessons));
        let is_open = matches!(self.document.source, Source::Lesson(_));
        if self.course.sitting.take_if(|_| !is_open).is_some() {
            (self.overlays, self.shows_belief) = (Overlays::default(), false);
        }
        let Some(sitting) = &mut self.course.sitting else { return };
        sitting.sweep.iter_mut().for_each(|sweep| sweep.follow(self.timeline.world()));
        sitting.is_astray = *self.draft.text != sitting.text();
        let found = sitting.is_astray.then(|| sitting.step().answers_in(&self.draft.text));
        if let Some(answers) = found.flatten() {
            sitting.adopt(answers);
            self.keep_progress();
        }
    }
}
