//! The memory that outlives a world, on its way into one and out again.
//!
//! What is kept of and about those that a world lacks is unclaimed: no rule reads it, and the world
//! only carries it along, so that leaving someone out for one run erases nothing.

use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, SortedMap, SortedSet, Text};

use super::Unreadable;
use super::capture::Capture;
use super::kept::{BODY, KeptEntry, KeptMemory, MemoryFile};
use super::keys::Constants;
use super::restore::Binder;
use crate::eval::{Reader, Stage};
use crate::memory;
use crate::world::{Holder, Memory, Subject};

/// Who and what a world has, by the keys that kept memory uses.
pub struct Roll {
    holders: SortedMap<String, Holder>,
    names: SortedMap<String, EntityId>,
    constants: Constants,
}

impl Roll {
    pub fn of(reader: Reader) -> Self {
        let entities = &reader.state.entities;
        let is_remembered = |id| !memory::is_forgotten(entities, Subject::Entity(id));
        let key = |holder| match holder {
            Holder::Entity(id) => format!("entity {}", fold(&reader.entity(id).name)),
            Holder::Faction(id) => format!("faction {}", fold(&reader.program.factions[id].name)),
            Holder::Public => "public".into(),
        };
        let holders = memory::holders(reader).filter(|&it| memory::is_persistent(reader, it));
        let remembered = entities.all().iter().filter(|entity| is_remembered(entity.id));
        Self {
            holders: holders.map(|holder| (key(holder), holder)).collect(),
            names: remembered.map(|entity| (fold(&entity.name), entity.id)).collect(),
            constants: Constants::of(reader.program),
        }
    }

    fn has(&self, key: &str) -> bool {
        key.strip_prefix(BODY)
            .map_or_else(|| self.constants.get(key).is_some(), |it| self.names.contains_key(it))
    }

    /// Whether its holder and its subject are here.
    fn has_room_for(&self, entry: &KeptEntry) -> bool {
        self.holders.contains_key(&entry.holder) && entry.about.iter().all(|key| self.has(key))
    }

    /// Whether all that it mentions is here too. Anything else reads as `none` in this world.
    fn claims(&self, entry: &KeptEntry) -> bool {
        self.has_room_for(entry) && !entry.mentions(&|key| !self.has(key))
    }

    fn ids(&self) -> SortedMap<u32, String> {
        self.names.iter().map(|(name, id)| (id.0, name.clone())).collect()
    }

    /// What the world's own holders remember, those in their sight included.
    fn live(&self, reader: Reader) -> KeptMemory {
        let saved = |(key, &holder): (&String, &Holder)| {
            let mut memory = memory::of(reader, holder).clone();
            if let Some(body) = holder.entity() {
                let in_sight: SortedSet<_> =
                    reader.entity(body).in_sight.iter().map(|seen| seen.who).collect();
                memory.tracks.retain(|track| !in_sight.contains(&track.who));
                memory.tracks.extend(
                    in_sight.into_iter().filter_map(|who| memory::last_sensed(reader, body, who)),
                );
            }
            (key.clone(), Capture(reader.program).memory(&memory, -reader.state.now()))
        };
        KeptMemory::from_file(MemoryFile::new(self.ids(), self.holders.iter().map(saved).collect()))
    }

    /// All that is to be kept of a world.
    pub fn gather(&self, reader: Reader) -> KeptMemory {
        let unclaimed = KeptMemory::unclaimed(reader.state).aged(reader.state.now());
        // An entry that had room and is gone has been forgotten.
        fill_in(self.live(reader), unclaimed.0, |entry| !self.has_room_for(entry))
    }

    /// Gives each holder that `picks` picks its part of a memory, in place of what it has.
    fn hand_out(&self, stage: &mut Stage, kept: KeptMemory, picks: &dyn Fn(&str) -> bool) {
        let MemoryFile { memories, .. } = kept.into_file(self.ids());
        let mut binder = Binder::new(stage.program, &|_| false);
        binder.ids = Some(self.names.values().map(|&id| (id, id)).collect());
        for (key, &holder) in self.holders.iter().filter(|(key, _)| picks(key)) {
            let bound = |saved| binder.memory(saved, &stage.state.entities, stage.state.now());
            let mut memory = memories.get(key).map_or_else(Memory::default, bound);
            if let Some(body) = holder.entity() {
                memory
                    .tracks
                    .retain(|track| stage.state.entities[body].sighting(track.who).is_none());
            }
            *memory::of_mut(stage, holder) = memory;
        }
    }

    fn set_aside(&self, stage: &mut Stage, kept: &KeptMemory) {
        let unclaimed = kept.0.iter().filter(|entry| !self.claims(entry)).cloned().collect();
        stage.state.unclaimed =
            KeptMemory(unclaimed).aged(-stage.state.now()).write().map(Text::from);
    }
}

/// Puts back the entries that a live memory has only in part, and those missing that `adds` picks.
fn fill_in(
    mut live: KeptMemory,
    entries: Vec<KeptEntry>,
    adds: impl Fn(&KeptEntry) -> bool,
) -> KeptMemory {
    if entries.is_empty() {
        return live;
    }
    let places: SortedMap<_, _> = live.0.iter().map(KeptEntry::place).zip(0..).collect();
    let mut older = Vec::new();
    for entry in entries {
        match places.get(&entry.place()).map(|&index| &mut live.0[index]) {
            Some(own) if own.when == entry.when && entry.mentions(&|_| true) => *own = entry,
            None if adds(&entry) => older.push(entry),
            _ => {}
        }
    }
    KeptMemory([older, live.0].concat())
}

impl KeptMemory {
    pub fn of(reader: Reader) -> Self {
        Roll::of(reader).gather(reader)
    }
}

/// None if there is nothing to keep.
pub fn write_memories(reader: Reader) -> Option<String> {
    let roll = Roll::of(reader);
    roll.gather(reader).into_file(roll.ids()).write()
}

/// Replaces every persistent memory. With no text, that clears them.
pub fn load_memories(stage: &mut Stage, text: Option<&str>) -> Result<(), Unreadable> {
    let kept = text.map(KeptMemory::read).transpose()?.unwrap_or_default();
    let roll = Roll::of(stage.reader());
    for body in roll.holders.values().filter_map(|holder| holder.entity()) {
        stage.entity(body).in_sight.clear();
    }
    roll.set_aside(stage, &kept);
    roll.hand_out(stage, kept, &|_| true);
    Ok(())
}

/// After an edit, those who have come back claim their memory, and that of those who have gone is
/// set aside. `kept` was gathered by the roll `before`.
pub fn carry_across(stage: &mut Stage, before: &Roll, kept: &KeptMemory) {
    let roll = Roll::of(stage.reader());
    let is_back = |entry: &&KeptEntry| !before.claims(entry) && roll.has_room_for(entry);
    let back: Vec<_> = kept.0.iter().filter(is_back).cloned().collect();
    let holders: SortedSet<_> = back.iter().map(|entry| entry.holder.clone()).collect();
    if !back.is_empty() {
        let whole = fill_in(roll.live(stage.reader()), back, |_| true);
        roll.hand_out(stage, whole, &|key| holders.contains(key));
    }
    roll.set_aside(stage, kept);
}
