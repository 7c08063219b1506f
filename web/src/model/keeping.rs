//! Persistent memory, which outlives a reset and a reload. Each example has its own.

use glassmind::Input;

use super::Model;

/// Where memory is kept, by the name of its example.
pub trait Shelf {
    fn load(&self, example: &str) -> Option<String>;
    /// Says whether it could.
    fn store(&self, example: &str, memories: Option<&str>) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    Nothing,
    /// This run began with the memory of an earlier one.
    Loaded,
    /// What is on the shelf could not be read or is another world's, and must not be written over.
    Aside,
}

impl Model {
    /// Gives the latest persistent memory, after putting it on the shelf.
    pub fn keep_memories(&mut self) -> Option<String> {
        let memories = self.world().memories();
        let is_stored = memories.is_none() && self.kept == Kept::Nothing
            || self.kept == Kept::Aside
            || self.shelf.store(self.example.name, memories.as_deref());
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
        self.shelf.store(self.example.name, None);
        self.kept = Kept::Nothing;
        self.inform("The kept memory is cleared.".into());
    }
}
