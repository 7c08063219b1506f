//! Everything that the user can do.

use std::rc::Rc;

use glassmind::{EntityId, Input, Point, Project};
use glassmind_lang::base::Span;

use super::{Dialog, EditorGesture, Model, Overlay, PickedFile, Stop, Study, Tool, Until, View};
use crate::examples::Example;
use glassmind_ide::edit::{History, Stroke};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Go(super::Address),
    /// By the browser's Back or Forward.
    Return(super::Waypoint),
    Open(&'static Example),
    /// The texts of the examples' files have come.
    TakeExamples(Vec<String>),
    /// Opens a new scenario of the user's. `name` is that of the file it came from, or empty.
    Create {
        name: String,
        project: Project,
    },
    /// The same, in the Map view.
    CreateOnMap {
        name: String,
        project: Project,
    },
    /// Asks for a newer version of the level's map.
    UpdateLevel,
    /// The open scenario, with that version.
    TakeLevel(Project),
    FindArt(super::Art),
    Study(Study),
    OpenFiles(Rc<Vec<PickedFile>>),
    /// The scenario files in a zip of this name, by their paths.
    OpenZip(String, Rc<Vec<PickedFile>>),
    /// What the link in the address holds, or why it could not be unpacked.
    TakeLink(Result<String, String>),
    StopReplay,
    Recording(super::RecordingAction),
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
    /// Opens the Code view at a place in the shown text or the library.
    Reveal(Span),
    /// The same for a place in the draft.
    RevealInDraft(Span),
    Toggle(Overlay),
    ToggleTheme,
    SetLayout(crate::keys::Layout),
    Complain(String),
    DismissNotice,
    DismissWelcome,

    TogglePlay,
    Step,
    StepBack,
    Seek(u64),
    /// An index into `SPEEDS`.
    SetSpeed(usize),
    Reset,
    PlayAgain,
    /// Starts again with the seed that is typed.
    Reseed(String),
    KeepSeed,
    /// Leaves the run of a test or an experiment.
    BackToMyRun,

    Select(EntityId),
    Inspect(super::Tab),
    ShowAllRanks,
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
    /// Gives or takes one that is declared.
    SetEffect(EntityId, String, bool),
    RollCreature {
        tier: u32,
    },
    /// The text and the name of the one that was rolled, or why there is none.
    TakeCreature(Result<[String; 2], &'static str>),

    RunUntil(Until),
    ToggleBreakpoint(Stop),
    RemoveBreakpoint(usize),
    Watch(String),
    Unwatch(usize),
    /// The text of the watch to draw on the map, if any.
    DrawWatch(Option<String>),
    TogglePin(EntityId),
    ToggleBelief,
    ForgetOldRun,
    /// Drops the later inputs that a branch has still to replay.
    DropLaterInputs,
    FromLab(super::LabAnswer),

    File(super::FileAction),
    /// The whole text of the file in front, after a key. Keys in a row are undone together.
    Type(String),
    /// The same, as one step of the history.
    Replace(String),
    /// Every file, as one step of the history.
    ReplaceAll(Project),
    /// The same, and the running world follows it.
    Rewrite(Project),
    /// A rewrite of the file in front, in the course of a drag. All up to the next `Settle` are
    /// undone together.
    Adjust(String),
    Settle,
    /// In the Map or Goals view.
    Edit(EditorGesture),
    FromEditor(super::EditorAnswer),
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
        self.follow_navigation();
        self.follow_text();
        self.move_breakpoints();
    }

    pub fn update(&mut self, action: Action) {
        match action {
            Action::Go(address) => self.go(address),
            Action::Return(waypoint) => self.go_back_to(waypoint),
            Action::Open(example) => self.open_example(example),
            Action::TakeExamples(texts) => self.take_examples(texts),
            Action::Create { name, project } => self.create(&name, &project),
            Action::CreateOnMap { name, project } => self.create_on_map(&name, &project),
            Action::UpdateLevel => self.open_importer(Rc::new([])),
            Action::TakeLevel(project) => self.take_level(&project),
            Action::FindArt(art) => self.find_art(art),
            Action::Study(study) => self.study(study),
            Action::OpenFiles(files) => self.open_files(&files),
            Action::OpenZip(name, files) => self.open_zip(&name, &files),
            Action::TakeLink(unpacked) => self.take_link(unpacked),
            Action::StopReplay => self.replay = None,
            Action::Recording(action) => self.act_on_recording(action),
            Action::OpenOwn(id) => self.open_own(&id),
            Action::Rename { id, title } => self.rename(&id, &title),
            Action::Duplicate(id) => self.duplicate(&id),
            Action::Delete(id) => self.delete(&id),
            Action::Show(view) => {
                self.view = view;
                self.replot();
            }
            Action::ShowDialog(dialog) => self.dialog = dialog,
            Action::Reveal(span) => self.reveal_running(span),
            Action::RevealInDraft(span) => self.reveal(span),
            Action::Toggle(overlay) => self.overlays.toggle(overlay),
            Action::ToggleTheme => self.is_dark = !self.is_dark,
            Action::SetLayout(layout) => self.layout = layout,
            Action::Complain(text) => self.complain(text),
            Action::DismissNotice => self.notice = None,
            Action::DismissWelcome => self.dismiss_welcome(),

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
            Action::Reset => self.reset(),
            Action::Reseed(typed) => self.reseed(&typed),
            Action::KeepSeed => self.keep_seed(),
            Action::BackToMyRun => self.end_visit(),
            Action::PlayAgain => {
                self.update(Action::Reset);
                self.playback.is_playing = true;
            }

            Action::Select(id) => self.pick(id),
            Action::Inspect(tab) => self.inspection = super::Inspection::of(tab),
            Action::ShowAllRanks => self.inspection.shows_all_ranks = true,
            Action::Click(at, body) if self.view == View::Map => self.click_to_choose(at, body),
            Action::Click(at, body) => self.click(at, body),
            Action::Drag { id, to, is_released } => self.drag(id, to, is_released),

            Action::Steer(heading) => self.steer(heading),
            Action::Use(tool) => self.take_up(tool),
            Action::CancelTool => {
                self.tool = None;
                self.tell_editor(EditorGesture::PutToolDown);
            }
            Action::Say(text) => self.say(text),

            Action::Input(input) => _ = self.input(input),
            Action::ClearMemories => self.clear_memories(),
            Action::AddEffect(id, rule) => self.add_effect(id, &rule),
            Action::SetEffect(id, effect, has_it) => self.set_effect(id, &effect, has_it),
            Action::RollCreature { tier } => self.wanted_tier = Some(tier),
            Action::TakeCreature(rolled) => self.take_creature(rolled),

            Action::RunUntil(until) => self.run_until(until),
            Action::ToggleBreakpoint(stop) => self.toggle_breakpoint(stop),
            Action::RemoveBreakpoint(index) => {
                remove(&mut self.debugger.breakpoints, index);
                self.arm_breakpoints();
            }
            Action::Watch(text) => self.watch(&text),
            Action::DrawWatch(text) => self.debugger.drawn = text,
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
            Action::FromLab(answer) => self.hear_lab(answer),
            Action::DropLaterInputs => self.timeline.stop_replaying(),
            Action::ForgetOldRun => self.timeline.forget_old_run(),

            Action::File(action) => self.update_files(action),
            Action::Type(text) => {
                self.draft.change(&self.draft.with_front_text(&text), Stroke::Typing);
            }
            Action::Replace(text) => {
                self.draft.change(&self.draft.with_front_text(&text), Stroke::Whole);
            }
            Action::ReplaceAll(project) => self.draft.change(&project, Stroke::Whole),
            Action::Rewrite(project) => self.rewrite(&project, Stroke::Whole),
            Action::Adjust(text) => {
                self.rewrite(&self.draft.with_front_text(&text), Stroke::Dragging);
            }
            Action::Settle => self.draft.history.close(),
            Action::Edit(gesture) => self.tell_editor(gesture),
            Action::FromEditor(answer) => self.hear_editor(answer),
            Action::Undo => self.travel(History::undo),
            Action::Redo => self.travel(History::redo),
            Action::Check => drop(self.draft.check()),
            Action::Apply { restart } => self.apply_draft(restart),
        }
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
}

/// A click may name an index from a list that has since changed.
fn remove<T>(list: &mut Vec<T>, index: usize) {
    if index < list.len() {
        list.remove(index);
    }
}
