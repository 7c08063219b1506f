//! Persistent memory, which outlives a reset and a reload. Each scenario has its own.
//!
//! Only the present of the user's own run is kept, whichever tick is shown. And only what has
//! changed in it is written, so that it never undoes what another tab has learnt.

use glassmind::save::KeptMemory;
use glassmind::{Input, Program, Project, World};
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::renames::Renames;

use super::{Model, Source};

const KEY: &str = "glassmind.memory.";
/// If a memory has only grown older, it is written again after this many ticks.
const PATIENCE: u64 = 60 * TICKS_PER_SECOND;

/// The run's memory as it was last loaded or kept.
pub struct Keeper {
    memory: KeptMemory,
    clock: u64,
    /// The text whose names it uses.
    program: Program,
    /// Whether the shelf has all of it.
    is_stored: bool,
    /// Whether the user has changed the run since.
    pub(super) has_input: bool,
    /// Whether anyone in this run began with the memory of an earlier one.
    pub is_loaded: bool,
}

impl Keeper {
    pub(super) fn of(world: &World, is_stored: bool) -> Self {
        Self {
            memory: KeptMemory::of(world.reader()),
            clock: world.state().clock,
            program: world.program().clone(),
            is_stored,
            has_input: false,
            is_loaded: false,
        }
    }
}

fn own_key(id: &str) -> String {
    format!("{KEY}own.{id}")
}

fn key(source: &Source) -> Option<String> {
    match source {
        Source::Example(example) => Some(format!("{KEY}{}", example.name)),
        Source::Own(id) => Some(own_key(id)),
        Source::Lesson(_) | Source::Link | Source::Save => None,
    }
}

/// Memory that was kept under one text, with the names that another has.
pub(super) fn carried_over(memories: String, from: &Project, to: &Project) -> Option<String> {
    let renames = Renames::between(from, to);
    match KeptMemory::read(&memories) {
        Ok(memory) if !renames.is_empty() => memory.renamed(&renames).write(),
        _ => Some(memories),
    }
}

impl Model {
    pub(super) fn stored_memories(&self) -> Option<String> {
        self.shelf.load(&key(&self.document.source)?)
    }

    /// None if there is something on the shelf that cannot be read, and so is never written over.
    fn read_shelf(&self) -> Option<KeptMemory> {
        self.stored_memories().map_or(Ok(KeptMemory::default()), |it| KeptMemory::read(&it)).ok()
    }

    /// Puts what the run has learnt on the shelf.
    pub fn keep_memories(&mut self) {
        self.keep(PATIENCE);
    }

    fn keep(&mut self, patience: u64) {
        let (present, last) = (self.timeline.present(), &self.keeper);
        let elapsed = present.state().clock as i64 - last.clock as i64;
        // A branch that has inputs to replay has not caught up with what was kept.
        if self.lab.visit.is_some()
            || self.timeline.inputs_to_replay() > 0
            || elapsed == 0 && !last.has_input
        {
            return;
        }
        let mut next = Keeper { is_loaded: last.is_loaded, ..Keeper::of(present, false) };
        let before = last.memory.clone().aged(elapsed);
        let is_stale = elapsed.unsigned_abs() >= patience;
        if last.is_stored && !is_stale && before.is_same_but_for_sightings(&next.memory) {
            return;
        }
        if let Some((key, stored)) = key(&self.document.source).zip(self.read_shelf()) {
            let before = if last.is_stored { before } else { KeptMemory::default() };
            let text = stored.aged(elapsed).merged(&before, &next.memory).write();
            next.is_stored = self.shelf.store(&key, text.as_deref());
            if !next.is_stored
                && text.is_some()
                && !std::mem::replace(&mut self.has_warned_of_storage, true)
            {
                self.complain(
                    "The browser's storage is full or blocked, so memory will not outlast this page."
                        .into(),
                );
            }
        }
        self.keeper = next;
    }

    /// What a new run of a text begins with.
    pub(super) fn memories_for(&mut self, program: &Program) -> Option<String> {
        self.keep(1);
        let is_on_shelf = self.keeper.is_stored && key(&self.document.source).is_some();
        let kept = is_on_shelf.then(|| self.read_shelf()).flatten();
        let memories = kept.unwrap_or_else(|| self.keeper.memory.clone()).write()?;
        carried_over(memories, self.keeper.program.project(), program.project())
    }

    /// Gives a new run its memory.
    pub(super) fn load_memories(&mut self, memories: Option<String>) {
        let loaded = memories.clone().map(|text| self.try_input(Input::Memories(Some(text))));
        if let Some(Err(error)) = &loaded {
            self.complain(format!("The kept memory is left as it is, unused: {error}."));
        }
        let mut claimed = self.world().clone();
        claimed.drop_unclaimed_memory();
        let is_loaded = loaded == Some(Ok(())) && claimed.memories().is_some();
        self.keeper = Keeper { is_loaded, ..Keeper::of(self.world(), false) };
        // A restart may have renamed someone, and the shelf must follow.
        let read = |text: &str| KeptMemory::read(text).ok();
        let given = memories.as_deref().map_or(Some(KeptMemory::default()), read);
        if let (Some(key), Some(stored), Some(given), None) =
            (key(&self.document.source), self.read_shelf(), given, &self.lab.visit)
        {
            self.keeper.is_stored =
                stored.is_same(&given) || self.shelf.store(&key, memories.as_deref());
        }
    }

    /// The open scenario has become a copy, which takes the memory along.
    pub(super) fn copy_memories_from(&mut self, original: &Source) {
        let stored = key(original).map(|key| self.shelf.load(&key));
        let copied = key(&self.document.source).zip(stored);
        self.keeper.is_stored &=
            copied.is_some_and(|(key, text)| self.shelf.store(&key, text.as_deref()));
        self.keeper.has_input = true;
    }

    pub(super) fn clear_memories(&mut self) {
        self.input(Input::Memories(None));
        if self.lab.visit.is_none() {
            let key = key(&self.document.source);
            self.keeper =
                Keeper::of(self.world(), key.is_some_and(|it| self.shelf.store(&it, None)));
        }
        self.inform("The kept memory is cleared.".into());
    }

    pub(super) fn forget_memories_of(&self, id: &str) {
        self.shelf.store(&own_key(id), None);
    }
}
