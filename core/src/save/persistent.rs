//! The memory that outlives a world, as JSON text. The next world has other ids and another clock,
//! so entities go by name, and times count from the moment of writing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::capture::Capture;
use super::model as saved;
use super::restore::Binder;
use crate::base::words::fold;
use crate::base::{EntityId, Sorting};
use crate::eval::{Reader, Stage};
use crate::memory;
use crate::world::{Holder, Memory, Subject};

const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Header {
    glassmind_memory: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    glassmind_memory: u32,
    /// The ids that the memories use.
    names: BTreeMap<u32, String>,
    memories: BTreeMap<String, saved::Memory>,
}

fn persistent(reader: Reader<'_>) -> impl Iterator<Item = (String, Holder)> {
    let key = move |holder| match holder {
        Holder::Entity(id) => format!("entity {}", fold(&reader.entity(id).name)),
        Holder::Faction(id) => format!("faction {}", fold(&reader.program.factions[id].name)),
        Holder::Public => "public".into(),
    };
    memory::holders(reader)
        .filter(move |&holder| memory::is_persistent(reader, holder))
        .map(move |holder| (key(holder), holder))
}

/// None if there is nothing to keep.
pub fn write_memories(reader: Reader) -> Option<String> {
    let mut memories = BTreeMap::new();
    for (key, holder) in persistent(reader) {
        let mut memory = memory::of(reader, holder).clone();
        if let Some(body) = holder.entity() {
            let mut in_sight: Vec<_> =
                reader.entity(body).in_sight.iter().map(|seen| seen.who).collect();
            in_sight.order();
            memory.tracks.retain(|track| !in_sight.contains(&track.who));
            memory.tracks.extend(
                in_sight.into_iter().filter_map(|who| memory::last_sensed(reader, body, who)),
            );
        }
        if !(memory.tracks.is_empty() && memory.dossiers.is_empty() && memory.news.is_empty()) {
            memories.insert(key, Capture(reader.program).memory(&memory, -reader.state.now()));
        }
    }
    let remembered =
        reader.state.entities.all().iter().filter(|entity| {
            !memory::is_forgotten(&reader.state.entities, Subject::Entity(entity.id))
        });
    (!memories.is_empty()).then(|| {
        let names = remembered.map(|entity| (entity.id.0, fold(&entity.name))).collect();
        serde_json::to_string(&File { glassmind_memory: FORMAT, names, memories })
            .expect("plain data serialises")
    })
}

/// Replaces every persistent memory. With no text, that clears them.
pub fn load_memories(stage: &mut Stage, text: Option<&str>) -> Result<(), String> {
    let File { names, memories, .. } = match text {
        Some(text) => read(text)?,
        None => {
            File { glassmind_memory: FORMAT, names: BTreeMap::new(), memories: BTreeMap::new() }
        }
    };
    let here: BTreeMap<_, _> =
        stage.state.entities.all().iter().map(|entity| (fold(&entity.name), entity.id)).collect();
    let mut binder = Binder::new(stage.program, &|_| false);
    binder.ids = Some(
        names.iter().filter_map(|(&id, name)| Some((EntityId(id), *here.get(name)?))).collect(),
    );
    for (key, holder) in persistent(stage.reader()).collect::<Vec<_>>() {
        let loaded = |saved| binder.memory(saved, &stage.state.entities, stage.state.now());
        *memory::of_mut(stage, holder) = memories.get(&key).map_or_else(Memory::default, loaded);
        // What is in sight would otherwise be in the memory twice.
        holder.entity().inspect(|&body| stage.entity(body).in_sight.clear());
    }
    Ok(())
}

fn read(text: &str) -> Result<File, String> {
    let damaged = |error| format!("this is not a whole Glassmind memory: {error}");
    let Header { glassmind_memory: format } = serde_json::from_str(text).map_err(damaged)?;
    if format > FORMAT {
        return Err(format!(
            "this memory is in format {format}, and this Glassmind reads {FORMAT}"
        ));
    }
    serde_json::from_str(text).map_err(damaged)
}
