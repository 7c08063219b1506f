//! Persistent memory apart from any world: a list of entries, in which everyone goes by name.
//! In that form it can be split, renamed and merged. Times count from the moment of writing.

use std::collections::BTreeMap;

use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, Point, SortedMap, SortedSet, Text, fingerprint};
use glassmind_lang::renames::Renames;
use serde::{Deserialize, Serialize};

use super::Unreadable;
use super::json::{from_json, to_json};
use super::model::{self as saved, Value};
use crate::world::{Moment, Sense, Side, State};

const FORMAT: u32 = 1;
/// An entity's key starts with this, as a room's does with `room`.
pub const BODY: &str = "body ";

#[derive(Deserialize)]
struct Header {
    glassmind_memory: u32,
}

/// The stored form.
#[derive(Serialize, Deserialize)]
pub struct MemoryFile {
    glassmind_memory: u32,
    /// The ids that the memories use.
    pub names: SortedMap<u32, String>,
    pub memories: SortedMap<String, saved::Memory>,
}

#[derive(Clone, Default)]
pub struct KeptMemory(pub(super) Vec<KeptEntry>);

#[derive(Clone, Serialize)]
pub(super) struct KeptEntry {
    pub holder: String,
    /// The key of its subject. News has none.
    pub about: Option<Text>,
    pub when: Moment,
    part: Part,
}

/// An entity in a value is `Declared` by its key.
#[derive(Clone, Serialize)]
enum Part {
    Track(Point, Sense),
    Dossier {
        side: Option<Side>,
        told: SortedSet<Text>,
        stirred: SortedSet<Text>,
    },
    Fact(Text, Value),
    /// The times of its changes count from the entry's.
    Feeling {
        is_trust: bool,
        value: f64,
        changes: Vec<(f64, Text, Moment)>,
    },
    News {
        topic: Text,
        text: Text,
        source: Value,
    },
}

impl MemoryFile {
    pub fn new(names: SortedMap<u32, String>, memories: SortedMap<String, saved::Memory>) -> Self {
        Self { glassmind_memory: FORMAT, names, memories }
    }

    /// None if there is nothing to keep.
    pub fn write(&self) -> Option<String> {
        (!self.memories.is_empty()).then(|| to_json(self))
    }
}

impl KeptEntry {
    /// A memory has one entry at most in each place.
    pub fn place(&self) -> u64 {
        let (sort, name) = match &self.part {
            Part::Track(..) => ("track", ""),
            Part::Dossier { .. } => ("dossier", ""),
            Part::Fact(key, _) => ("fact", &**key),
            Part::Feeling { is_trust, .. } => (if *is_trust { "trust" } else { "like" }, ""),
            Part::News { topic, .. } => ("news", &**topic),
        };
        fingerprint(&(&self.holder, &self.about, sort, name))
    }

    fn value_mut(&mut self) -> Option<&mut Value> {
        match &mut self.part {
            Part::Fact(_, value) | Part::News { source: value, .. } => Some(value),
            _ => None,
        }
    }

    /// Whether its value names anything that `picks` picks by its key.
    pub fn mentions(&self, picks: &dyn Fn(&str) -> bool) -> bool {
        let mut is_found = false;
        if let Part::Fact(_, value) | Part::News { source: value, .. } = &self.part {
            each_item(&mut value.clone(), &mut |item| {
                is_found |=
                    matches!(item, Value::Declared(key) | Value::State(key, _) if picks(key));
            });
        }
        is_found
    }
}

fn each_item(value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    match value {
        Value::List(items) => items.iter_mut().for_each(|item| each_item(item, visit)),
        item => visit(item),
    }
}

impl KeptMemory {
    pub fn read(text: &str) -> Result<Self, Unreadable> {
        let text = text.trim_start_matches('\u{feff}');
        let damaged = Unreadable::DamagedMemory;
        let Header { glassmind_memory: format } = from_json(text).map_err(damaged)?;
        if format > FORMAT {
            return Err(Unreadable::NewerMemory { format, newest: FORMAT });
        }
        Ok(Self::from_file(from_json(text).map_err(damaged)?))
    }

    /// None if there is nothing to keep.
    pub fn write(self) -> Option<String> {
        self.into_file(SortedMap::new()).write()
    }

    /// What a world carries along for those that it lacks, with times by its clock.
    pub(super) fn unclaimed(state: &State) -> Self {
        state.unclaimed.as_deref().and_then(|text| Self::read(text).ok()).unwrap_or_default()
    }

    /// The same, so many ticks later.
    pub fn aged(mut self, ticks: Moment) -> Self {
        self.0.iter_mut().for_each(|entry| entry.when = entry.when.saturating_sub(ticks));
        self
    }

    /// The same under new names. Where both names have an entry, that of the old one stays.
    pub fn renamed(mut self, renames: &Renames) -> Self {
        let renamed = |key: &str| {
            let (sort, name) = key.split_once(' ')?;
            Some(format!("{sort} {}", fold(&renames.of(name)?)))
        };
        let rename = |key: &mut Text| *key = renamed(key).map_or(key.clone(), Text::from);
        let mut moved = Vec::new();
        for mut entry in std::mem::take(&mut self.0) {
            let place = entry.place();
            entry.holder = renamed(&entry.holder).unwrap_or(entry.holder);
            entry.about.iter_mut().for_each(rename);
            if let Some(value) = entry.value_mut() {
                each_item(value, &mut |item| {
                    if let Value::Declared(key) | Value::State(key, _) = item {
                        rename(key);
                    }
                });
            }
            if entry.place() == place { &mut self.0 } else { &mut moved }.push(entry);
        }
        let taken: SortedSet<_> = moved.iter().map(KeptEntry::place).collect();
        self.0.retain(|entry| !taken.contains(&entry.place()));
        self.0.extend(moved);
        self
    }

    /// Whether the two hold the same, in any order.
    pub fn is_same(&self, other: &Self) -> bool {
        self.digests() == other.digests()
    }

    /// The same, except that someone may have been seen again in the same place.
    pub fn is_same_but_for_sightings(&self, other: &Self) -> bool {
        let untimed = |memory: &Self| {
            let mut entries = memory.0.clone();
            let tracks = entries.iter_mut().filter(|entry| matches!(entry.part, Part::Track(..)));
            tracks.for_each(|track| track.when = 0);
            Self(entries)
        };
        untimed(self).is_same(&untimed(other))
    }

    /// Makes in this memory the changes that turned `before` into `after`, and leaves the rest.
    pub fn merged(mut self, before: &Self, after: &Self) -> Self {
        let (was, is) = (before.digests(), after.digests());
        let is_changed = |entry: &KeptEntry| was.get(&entry.place()) != is.get(&entry.place());
        self.0.retain(|entry| !is_changed(entry));
        self.0.extend(after.0.iter().filter(|entry| is_changed(entry)).cloned());
        self
    }

    fn digests(&self) -> SortedMap<u64, u64> {
        self.0.iter().map(|entry| (entry.place(), fingerprint(entry))).collect()
    }

    /// What is about an entity with no name, which is one that was forgotten, is left out.
    pub(super) fn from_file(MemoryFile { names, memories, .. }: MemoryFile) -> Self {
        let key = |id: EntityId| names.get(&id.0).map(|name| Text::from(format!("{BODY}{name}")));
        let by_name = |mut value: Value| {
            each_item(&mut value, &mut |item| {
                if let Value::Entity(id) = item {
                    *item = key(*id).map_or(Value::None, Value::Declared);
                }
            });
            value
        };
        let mut entries = Vec::new();
        for (holder, memory) in memories {
            let mut add = |about, when, part| {
                entries.push(KeptEntry { holder: holder.clone(), about, when, part });
            };
            for (who, at, when, how) in memory.tracks {
                key(who).into_iter().for_each(|who| add(Some(who), when, Part::Track(at, how)));
            }
            for dossier in memory.dossiers {
                let saved::Dossier { subject, opened, facts, like, trust, side, told, stirred } =
                    dossier;
                let Value::Declared(about) = by_name(subject) else { continue };
                let mut add = |when, part| add(Some(about.clone()), when, part);
                add(opened, Part::Dossier { side, told, stirred });
                for (key, value, written) in facts {
                    add(written, Part::Fact(key, by_name(value)));
                }
                for (is_trust, saved::Record { value, at, mut changes }) in
                    [(false, like), (true, trust)]
                {
                    changes.iter_mut().for_each(|change| change.2 = change.2.saturating_sub(at));
                    add(at, Part::Feeling { is_trust, value, changes });
                }
            }
            for saved::News { topic, text, source, when } in memory.news {
                let source = by_name(source.map_or(Value::None, Value::Entity));
                add(None, when, Part::News { topic, text, source });
            }
        }
        Self(entries)
    }

    /// Entities keep the ids that they have in `names`, and others get later ones.
    pub(super) fn into_file(self, mut names: SortedMap<u32, String>) -> MemoryFile {
        let mut ids: SortedMap<_, _> = names.iter().map(|(&id, name)| (name.clone(), id)).collect();
        let mut by_id = |mut value: Value| {
            each_item(&mut value, &mut |item| {
                let Value::Declared(key) = item else { return };
                let Some(name) = key.strip_prefix(BODY) else { return };
                let id = *ids.entry(name.into()).or_insert_with(|| {
                    let id = names.iter().next_back().map_or(0, |last| last.0 + 1);
                    names.insert(id, name.into());
                    id
                });
                *item = Value::Entity(EntityId(id));
            });
            value
        };
        let entity = |value| if let Value::Entity(id) = value { Some(id) } else { None };
        let mut memories = SortedMap::<String, saved::Memory>::new();
        let mut places = BTreeMap::new();
        for KeptEntry { holder, about, when, part } in self.0 {
            let memory = memories.entry(holder.clone()).or_default();
            let subject = by_id(about.clone().map_or(Value::None, Value::Declared));
            let dossier = match part {
                Part::Track(at, how) => {
                    memory.tracks.extend(entity(subject).map(|who| (who, at, when, how)));
                    continue;
                }
                Part::News { topic, text, source } => {
                    let source = entity(by_id(source));
                    memory.news.push(saved::News { topic, text, source, when });
                    continue;
                }
                _ => *places.entry((holder, about)).or_insert_with(|| {
                    memory.dossiers.push(saved::Dossier { subject, ..Default::default() });
                    memory.dossiers.len() - 1
                }),
            };
            let dossier = &mut memory.dossiers[dossier];
            match part {
                Part::Dossier { side, told, stirred } => {
                    (dossier.opened, dossier.side) = (when, side);
                    (dossier.told, dossier.stirred) = (told, stirred);
                }
                Part::Fact(key, value) => dossier.facts.push((key, by_id(value), when)),
                Part::Feeling { is_trust, value, mut changes } => {
                    changes.iter_mut().for_each(|change| change.2 = change.2.saturating_add(when));
                    *(if is_trust { &mut dossier.trust } else { &mut dossier.like }) =
                        saved::Record { value, at: when, changes };
                }
                Part::Track(..) | Part::News { .. } => {}
            }
        }
        MemoryFile::new(names, memories)
    }
}
