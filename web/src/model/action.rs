//! Everything that the user can do.

use std::rc::Rc;

use glassmind::unstable::base::Span;
use glassmind::{EntityId, Input, Point, Topic};

use super::{Dialog, Model, Overlay, PickedFile, Stop, Study, Tool, Until, View};
use crate::examples::Example;
use glassmind::unstable::edit::{History, Stroke};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Open(&'static Example),
    /// Opens a new scenario of the user's. `name` is that of the file it came from, or empty.
    Create {
        name: String,
        text: String,
    },
    CreateBlank,
    Study(Study),
    OpenFiles(Rc<Vec<PickedFile>>),
    OpenLink(String),
    StopReplay,
    /// This and the next three take the id of one of the user's scenarios.
    OpenOwn(String),
    Rename {
        id: String,
        title: String,
    },
    Duplicate(String),
    Delete(String),
    Show(View),
    ShowDialog(Option<Dialog>),
    /// Opens the Code view at a place.
    Reveal(Span),
    Toggle(Overlay),
    ToggleTheme,
    Complain(String),
    DismissNotice,

    TogglePlay,
    Step,
    StepBack,
    Seek(u64),
    /// An index into `SPEEDS`.
    SetSpeed(usize),
    Reset,
    PlayAgain,

    Select(EntityId),
    /// A click on the map, and the body under it.
    Click(Point, Option<EntityId>),
    Drag {
        id: EntityId,
        to: Point,
        is_released: bool,
    },

    /// The heading that the held keys give.
    Steer(Option<f64>),
    Use(Tool),
    CancelTool,
    Say(String),

    /// Any other change to the world.
    Input(Input),
    ClearMemories,
    /// With the effect as it is typed after its name.
    AddEffect(EntityId, String),
    RollCreature {
        tier: u32,
    },

    RunUntil(Until),
    ToggleBreakpoint(Stop),
    RemoveBreakpoint(usize),
    Watch(String),
    Unwatch(usize),
    TogglePin(EntityId),
    ToggleBelief,
    ForgetOldRun,
    Lab(super::LabAction),

    /// The whole text after a key. Keys in a row are undone together.
    Type(String),
    /// The whole text, as one step of the history.
    Replace(String),
    /// The same, and the running world follows it.
    Rewrite(String),
    /// A rewrite in the course of a drag. All up to the next `Settle` are undone together.
    Adjust(String),
    Settle,
    /// In the Map or Goals view.
    Edit(super::Change),
    Undo,
    Redo,
    Check,
    Apply {
        restart: bool,
    },
}

impl Model {
    /// Takes an action of the user's, which in a lesson may also be an answer.
    pub fn act(&mut self, action: Action) {
        let is_gesture = matches!(action, Action::Click(..) | Action::Drag { .. });
        match is_gesture.then(|| self.answer_by_gesture(&action)).flatten() {
            Some(answer) => {
                self.study(answer);
                self.update(Action::Settle);
            }
            None => self.update(action),
        }
        self.follow_text();
        self.move_breakpoints();
    }

    pub fn update(&mut self, action: Action) {
        match action {
            Action::Open(example) => self.open_example(example),
            Action::Create { name, text } => self.create(&name, &text),
            Action::CreateBlank => self.create_blank(),
            Action::Study(study) => self.study(study),
            Action::OpenFiles(files) => self.open_files(&files),
            Action::OpenLink(link) => self.open_link(&link),
            Action::StopReplay => self.replay = None,
            Action::OpenOwn(id) => self.open_own(&id),
            Action::Rename { id, title } => self.rename(&id, &title),
            Action::Duplicate(id) => self.duplicate(&id),
            Action::Delete(id) => self.delete(&id),
            Action::Show(view) => {
                self.view = view;
                self.editor.let_go();
                if view == View::Goals {
                    self.select_pursuer();
                }
                self.replot();
            }
            Action::ShowDialog(dialog) => self.dialog = dialog,
            Action::Reveal(span) => self.reveal(span),
            Action::Toggle(overlay) => self.overlays.toggle(overlay),
            Action::ToggleTheme => self.is_dark = !self.is_dark,
            Action::Complain(text) => self.complain(text),
            Action::DismissNotice => self.notice = None,

            Action::TogglePlay => {
                self.playback.is_playing =
                    self.debugger.until.take().is_none() && !self.playback.is_playing;
            }
            Action::Step => self.step_once(),
            Action::StepBack => {
                self.seek(self.playback.seeking.unwrap_or(self.world().tick()).saturating_sub(1));
            }
            Action::Seek(tick) => self.seek(tick),
            Action::SetSpeed(speed) => self.playback.speed = speed.min(super::SPEEDS.len() - 1),
            Action::Reset => self.restart(&self.world().program().clone()),

            Action::PlayAgain => {
                self.update(Action::Reset);
                self.playback.is_playing = true;
            }

            Action::Select(id) => self.pick(id),
            Action::Click(at, body) if self.view == View::Map => self.click_to_choose(at, body),
            Action::Click(at, body) => self.click(at, body),
            Action::Drag { id, to, is_released } => self.drag(id, to, is_released),

            Action::Steer(heading) => self.steer(heading),
            Action::Use(tool) => self.take_up(tool),
            Action::CancelTool => {
                self.editor.let_go();
                (self.tool, self.editor.pencil) = (None, super::Pencil::Select);
            }
            Action::Say(text) => self.say(text),

            Action::Input(input) => _ = self.input(input),
            Action::ClearMemories => self.clear_memories(),
            Action::AddEffect(id, rule) => self.add_effect(id, &rule),
            Action::RollCreature { tier } => self.roll_creature(tier),

            Action::RunUntil(until) => self.run_until(until),
            Action::ToggleBreakpoint(stop) => self.toggle_breakpoint(stop),
            Action::RemoveBreakpoint(index) => remove(&mut self.debugger.breakpoints, index),
            Action::Watch(text) => self.watch(&text),
            Action::Unwatch(index) => {
                remove(&mut self.debugger.watches, index);
                self.replot();
            }
            Action::TogglePin(id) => {
                match self.debugger.pinned.iter().position(|&pinned| pinned == id) {
                    Some(index) => remove(&mut self.debugger.pinned, index),
                    None => self.debugger.pinned.push(id),
                }
            }
            Action::ToggleBelief => self.shows_belief = !self.shows_belief,
            Action::Lab(action) => self.update_lab(action),
            Action::ForgetOldRun => self.timeline.forget_old_run(),

            Action::Type(text) => self.draft.change(&text, Stroke::Typing),
            Action::Replace(text) => self.draft.change(&text, Stroke::Whole),
            Action::Rewrite(text) => self.rewrite(&text, Stroke::Whole),
            Action::Adjust(text) => self.rewrite(&text, Stroke::Dragging),
            Action::Settle => self.draft.history.close(),
            Action::Edit(change) => self.change(change),
            Action::Undo => self.travel(History::undo),
            Action::Redo => self.travel(History::redo),
            Action::Check => drop(self.draft.check()),
            Action::Apply { restart } => self.apply_draft(restart),
        }
    }

    fn reveal(&mut self, span: Span) {
        self.view = View::Code;
        self.revealed = Some((span, self.revealed.map_or(0, |(_, request)| request + 1)));
    }

    /// While it is held over a wall, a body waits at the last place that it fitted.
    fn drag(&mut self, id: EntityId, to: Point, is_released: bool) {
        let snapped = Point::new((to.x * 4.0).round() / 4.0, (to.y * 4.0).round() / 4.0);
        if self.world().get(id).is_some_and(|body| body.position() != snapped) {
            self.playback.forget_pose(id);
            if let Err(error) = self.try_input(Input::Place(id, snapped))
                && is_released
            {
                self.complain(error.to_string());
            }
        }
    }

    fn apply_draft(&mut self, restart: bool) {
        let Some(program) = self.draft.check() else {
            self.draft.first_error().inspect(|&span| self.reveal(span));
            return self
                .complain("Not applied: the text has errors. The world runs on as it was.".into());
        };
        if restart {
            self.restart(&program);
            self.inform("Applied, and started again.".into());
        } else if self.input(Input::Edit(program.text().into())) {
            // The old trace points into the old text.
            self.trace = None;
            let (world, more) = (self.world(), "See the event log for the rest.".to_owned());
            let mut notes = world.events().iter().filter(|event| event.topic() == Topic::Note);
            let first = notes.next().map(|event| format!("{}.", world.describe(event)));
            let parts =
                ["Applied.".to_owned()].into_iter().chain(first).chain(notes.next().map(|_| more));
            self.inform(parts.collect::<Vec<_>>().join(" "));
        }
    }
}

/// A click may name an index from a list that has since changed.
fn remove<T>(list: &mut Vec<T>, index: usize) {
    if index < list.len() {
        list.remove(index);
    }
}
