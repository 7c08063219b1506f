//! Persistent memory, which outlives a reset and a reload. Each scenario has its own.

use glassmind::Input;

use super::{Model, Source};

const KEY: &str = "glassmind.memory.";

/// Text that outlives the page, by key.
pub trait Shelf {
    fn load(&self, key: &str) -> Option<String>;
    /// Says whether it could. `None` removes the key.
    fn store(&self, key: &str, text: Option<&str>) -> bool;
    fn keys(&self) -> Vec<String>;
    /// Milliseconds since 1970.
    fn now(&self) -> f64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    Nothing,
    /// This run began with the memory of an earlier one.
    Loaded,
    /// What is on the shelf could not be read or is another world's, and must not be written over.
    Aside,
}

fn own_key(id: &str) -> String {
    format!("{KEY}own.{id}")
}

impl Model {
    fn memory_key(&self) -> Option<String> {
        match &self.document.source {
            Source::Example(example) => Some(format!("{KEY}{}", example.name)),
            Source::Own(id) => Some(own_key(id)),
            Source::Lesson(_) | Source::Link | Source::Save => None,
        }
    }

    pub(super) fn stored_memories(&self) -> Option<String> {
        self.shelf.load(&self.memory_key()?)
    }

    /// Gives the latest persistent memory, after putting it on the shelf.
    pub fn keep_memories(&mut self) -> Option<String> {
        let memories = self.world().memories();
        let is_stored = memories.is_none() && self.kept == Kept::Nothing
            || self.kept == Kept::Aside
            || self.memory_key().is_none_or(|key| self.shelf.store(&key, memories.as_deref()));
        if !is_stored && !std::mem::replace(&mut self.has_warned_of_storage, true) {
            self.complain(
                "The browser's storage is full or blocked, so memory will not outlast this page."
                    .into(),
            );
        }
        memories
    }

    pub(super) fn load_memories(&mut self, memories: Option<String>) {
        let result = memories.map(|text| self.try_input(Input::Memories(Some(text))));
        self.kept = match result {
            None if self.kept == Kept::Aside => Kept::Aside,
            None => Kept::Nothing,
            Some(Ok(())) if self.kept == Kept::Aside => Kept::Aside,
            Some(Ok(())) => Kept::Loaded,
            Some(Err(error)) => {
                self.complain(format!("The kept memory is left as it is, unused: {error}."));
                Kept::Aside
            }
        };
    }

    pub(super) fn clear_memories(&mut self) {
        self.input(Input::Memories(None));
        self.memory_key().map(|key| self.shelf.store(&key, None));
        self.kept = Kept::Nothing;
        self.inform("The kept memory is cleared.".into());
    }

    pub(super) fn forget_memories_of(&self, id: &str) {
        self.shelf.store(&own_key(id), None);
    }
}
