//! The open scenario: where it came from, and keeping it as it changes.

use glassmind::{Program, Project, World};
use glassmind_ide::edit::Stroke;

use super::keeping::carried_over;
use super::title::{UNTITLED, label, retitled};
use super::{Draft, Keeper, Model, View};
use crate::examples::{BLANK, EXAMPLES, Example};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Example(&'static Example),
    /// One of the user's, by its id.
    Own(String),
    /// By its name. Edits to a lesson's text do not become a scenario of the user's.
    Lesson(String),
    Link,
    Save,
}

pub struct Document {
    /// The first edit to an example, a link or a save makes a copy that is the user's own.
    pub source: Source,
    /// Of the file that it came from, or empty.
    pub name: String,
    /// Tells each opening of a scenario from the others. It is 0 while nothing is open.
    pub serial: u32,
    /// The text as it was opened or last kept.
    kept: Project,
    /// Whether another text was running then.
    was_unapplied: bool,
}

impl Document {
    pub(super) fn none() -> Self {
        Self {
            source: Source::Save,
            name: String::new(),
            serial: 0,
            kept: Project::default(),
            was_unapplied: false,
        }
    }
}

impl Model {
    pub fn title(&self) -> &str {
        let title = Some(self.applied.title()).filter(|&title| title != UNTITLED);
        let mut choices = title.into_iter().chain([&*self.document.name]);
        choices.find(|choice| !choice.trim().is_empty()).unwrap_or(UNTITLED)
    }

    /// What to call a download, without its extension.
    pub fn file_name(&self) -> &str {
        if self.document.name.is_empty() { self.title() } else { &self.document.name }
    }

    /// Whether the browser has refused to store the open scenario.
    pub fn is_unsaved(&self) -> bool {
        matches!(&self.document.source, Source::Own(id) if !self.collection.is_saved(id))
    }

    /// Stores the text, if it has changed or has been applied since.
    pub fn autosave(&mut self) {
        let is_unapplied = self.has_unapplied_edits();
        let Document { source, name, kept, was_unapplied, .. } = &mut self.document;
        let is_current = matches!(source, Source::Own(id) if !self.collection.is_stale(id));
        let is_newly_applied = std::mem::replace(was_unapplied, is_unapplied) && !is_unapplied;
        if *kept == self.draft.project && !(is_newly_applied && is_current)
            || matches!(source, Source::Lesson(_))
        {
            return;
        }
        *kept = self.draft.project.clone();
        let old = if let Source::Own(id) = source { Some(&**id) } else { None };
        let id = self.collection.put(old, name, kept, Some(self.applied.project()));
        let has_clashed = old.is_some_and(|old| old != id);
        let original = std::mem::replace(source, Source::Own(id));
        if original != self.document.source {
            self.copy_memories_from(&original);
        }
        if has_clashed {
            self.inform("Another tab has changed this scenario, so yours is now a copy.".into());
        }
    }

    /// Puts the open scenario away, and takes up another with its first world.
    pub(super) fn take_up_text(
        &mut self,
        source: Source,
        name: &str,
        project: &Project,
        world: World,
    ) {
        let serial = self.set_aside();
        self.draft = Draft::new(project);
        let kept = self.draft.project.clone();
        self.document = Document { source, name: name.into(), serial, kept, was_unapplied: false };
        self.dialog = None;
        (self.applied, self.keeper) = (world.program().clone(), Keeper::of(&world, false));
        self.start(world);
    }

    /// Text with mistakes opens in the Code view, beside the text that last `ran` or an empty map.
    pub(super) fn open(
        &mut self,
        source: Source,
        name: &str,
        project: &Project,
        ran: Option<&Project>,
    ) {
        let blank = BLANK.into();
        let mut projects = [project].into_iter().chain(ran).chain([&blank]);
        let program = projects.find_map(|project| Program::compile_project(project).ok());
        let program = program.expect("the blank scenario compiles");
        self.take_up_text(source, name, project, World::new(&program));
        let memories = self.stored_memories();
        self.load_memories(match ran {
            Some(ran) => memories.and_then(|it| carried_over(it, ran, program.project())),
            None => memories,
        });
        self.playback.is_playing |= !self.playback.is_calm;
        self.playback.speed = super::Playback::default().speed;
        if let Some(error) = self.draft.first_error() {
            self.reveal(error);
            self.complain("This text has errors, and will run once they are mended.".into());
        }
    }

    pub(super) fn open_example(&mut self, example: &'static Example) {
        if let Some(project) = self.example(example) {
            self.open(Source::Example(example), example.name, &project, None);
        }
    }

    pub(super) fn open_own(&mut self, id: &str) {
        self.autosave();
        match self.collection.take_out(id) {
            Ok(it) => self.open(Source::Own(id.into()), &it.name, &it.project, it.ran.as_ref()),
            Err(why) => self.complain(format!("That scenario was not opened: {why}.")),
        }
    }

    /// Opening one file twice does not make two scenarios of it.
    pub(super) fn create(&mut self, name: &str, project: &Project) {
        let same = self
            .collection
            .list()
            .into_iter()
            .find(|it| it.1.name == name && it.1.project == *project);
        let id = same.map_or_else(|| self.collection.put(None, name, project, None), |(id, _)| id);
        self.open_own(&id);
    }

    pub(super) fn create_on_map(&mut self, name: &str, project: &Project) {
        self.create(name, project);
        match self.draft.first_error() {
            Some(error) => self.reveal(error),
            None => self.view = View::Map,
        }
    }

    /// A save that is refused leaves everything as it was.
    pub(super) fn resume(&mut self, text: &str) {
        match World::resume(text) {
            Ok(world) => {
                let program = world.program().clone();
                self.take_up_text(Source::Save, "", program.project(), world);
                self.playback.is_playing = false;
                self.inform("Resumed, and paused at the saved moment.".into());
            }
            Err(why) => self.complain(format!("Not opened: {why}.")),
        }
    }

    pub fn is_open(&self, id: &str) -> bool {
        matches!(&self.document.source, Source::Own(open) if open == id)
    }

    /// A scenario's name is its `title` line, so this is an edit like any other.
    pub(super) fn rename(&mut self, id: &str, title: &str) {
        if self.is_open(id) {
            self.catch_up_with_other_tabs(id);
            self.document.name.clear();
            self.amend(&|text| retitled(text, title));
        } else if let Ok(it) = self.collection.take_out(id) {
            let ran = it.ran.map(|ran| with_title(&ran, title));
            self.collection.put(Some(id), "", &with_title(&it.project, title), ran.as_ref());
        }
    }

    /// Takes up the open scenario's stored text, if another tab has changed it.
    fn catch_up_with_other_tabs(&mut self, id: &str) {
        if self.collection.is_stale(id)
            && self.collection.is_saved(id)
            && let Ok(stored) = self.collection.take_out(id)
        {
            self.draft.change(&stored.project, Stroke::Whole);
            self.document.kept = self.draft.project.clone();
            self.apply_at_present(stored.ran.as_ref().unwrap_or(&stored.project));
        }
    }

    pub(super) fn duplicate(&mut self, id: &str) {
        if let Some((_, it)) = self.collection.list().into_iter().find(|it| it.0 == id) {
            let title = format!("{} (copy)", label(it.project.text(), &it.name));
            let ran = it.ran.map(|ran| with_title(&ran, &title));
            self.collection.put(None, "", &with_title(&it.project, &title), ran.as_ref());
        }
    }

    pub(super) fn delete(&mut self, id: &str) {
        if self.is_open(id) {
            let dialog = self.dialog.take();
            self.open_example(&EXAMPLES[0]);
            self.dialog = dialog;
        }
        self.forget_memories_of(id);
        self.collection.delete(id);
    }
}

fn with_title(project: &Project, title: &str) -> Project {
    project.with_text(&retitled(project.text(), title))
}
