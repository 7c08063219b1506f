//! The open scenario: where it came from, and keeping it as it changes.

use std::rc::Rc;

use glassmind::{Program, World};

use super::title::{UNTITLED, label, retitled};
use super::{Action, Draft, Kept, Model, View};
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
    /// Goes up whenever a scenario is opened.
    pub serial: u32,
    /// The text as it was opened or last kept.
    kept: Rc<str>,
}

impl Document {
    pub(super) fn none() -> Self {
        Self { source: Source::Save, name: String::new(), serial: 0, kept: Rc::default() }
    }
}

impl Model {
    pub fn title(&self) -> &str {
        let title = Some(self.world().program().title()).filter(|&title| title != UNTITLED);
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

    /// Stores the text, if it has changed.
    pub fn autosave(&mut self) {
        let Document { source, name, kept, .. } = &mut self.document;
        if *kept == self.draft.text || matches!(source, Source::Lesson(_)) {
            return;
        }
        *kept = self.draft.text.clone();
        let old = if let Source::Own(id) = source { Some(&**id) } else { None };
        let id = self.collection.put(old, name, kept, Some(self.timeline.world().program().text()));
        let has_clashed = old.is_some_and(|old| old != id);
        *source = Source::Own(id);
        if has_clashed {
            self.inform("Another tab has changed this scenario, so yours is now a copy.".into());
        }
    }

    /// Puts the open scenario away, and takes up another. The caller starts its world.
    pub(super) fn take_up_text(&mut self, source: Source, name: &str, text: &str) {
        self.autosave();
        self.keep_memories();
        (self.draft, self.editor) = (Draft::new(text), Default::default());
        let (serial, kept) = (self.document.serial + 1, self.draft.text.clone());
        let is_visit = matches!(source, Source::Lesson(_) | Source::Link | Source::Save);
        self.kept = if is_visit { Kept::Aside } else { Kept::Nothing };
        self.document = Document { source, name: name.into(), serial, kept };
        (self.selected, self.revealed, self.dialog) = (None, None, None);
        (self.debugger, self.lab) = Default::default();
    }

    /// Text with mistakes opens in the Code view, beside the text that last `ran` or an empty map.
    pub(super) fn open(&mut self, source: Source, name: &str, text: &str, ran: Option<&str>) {
        self.take_up_text(source, name, text);
        let mut texts = [text].into_iter().chain(ran).chain([BLANK]);
        let program = texts.find_map(|text| Program::compile(text).ok());
        let world = World::new(&program.expect("the blank scenario compiles"));
        self.start(world, self.stored_memories());
        self.playback.is_playing |= !self.playback.is_calm;
        self.playback.speed = super::Playback::default().speed;
        if let Some(error) = self.draft.first_error() {
            self.update(Action::Reveal(error));
            self.complain("This text has errors, and will run once they are mended.".into());
        }
    }

    pub(super) fn open_example(&mut self, example: &'static Example) {
        self.open(Source::Example(example), example.name, example.text, None);
    }

    pub(super) fn open_own(&mut self, id: &str) {
        self.autosave();
        match self.collection.take_out(id) {
            Ok(it) => self.open(Source::Own(id.into()), &it.name, &it.text, it.ran.as_deref()),
            Err(why) => self.complain(format!("That scenario was not opened: {why}.")),
        }
    }

    /// Opening one file twice does not make two scenarios of it.
    pub(super) fn create(&mut self, name: &str, text: &str) {
        let same =
            self.collection.list().into_iter().find(|it| it.1.name == name && it.1.text == text);
        let id = same.map_or_else(|| self.collection.put(None, name, text, None), |(id, _)| id);
        self.open_own(&id);
    }

    pub(super) fn create_blank(&mut self) {
        self.update(Action::Create { name: String::new(), text: BLANK.into() });
        self.view = View::Map;
    }

    /// A save that is refused leaves everything as it was.
    pub(super) fn resume(&mut self, text: &str) {
        match World::resume(text) {
            Ok(world) => {
                self.take_up_text(Source::Save, "", world.program().text());
                self.start(world, None);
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
            self.document.name.clear();
            self.update(Action::Rewrite(retitled(&self.draft.text, title)));
        } else if let Ok(it) = self.collection.take_out(id) {
            let ran = it.ran.map(|ran| retitled(&ran, title));
            self.collection.put(Some(id), "", &retitled(&it.text, title), ran.as_deref());
        }
    }

    pub(super) fn duplicate(&mut self, id: &str) {
        if let Some((_, it)) = self.collection.list().into_iter().find(|it| it.0 == id) {
            let title = format!("{} (copy)", label(&it.text, &it.name));
            let ran = it.ran.map(|ran| retitled(&ran, &title));
            self.collection.put(None, "", &retitled(&it.text, &title), ran.as_deref());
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
