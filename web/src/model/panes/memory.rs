//! What the Memory tab is told.

use glassmind::EntityId;
use glassmind::world::Holder;
use glassmind_lang::program::Value;
use glassmind_studio::views::{self, MemoryRow};
use serde::{Deserialize, Serialize};

use crate::model::Model;

#[derive(Serialize, Deserialize)]
pub struct MemoryBrief {
    pub id: EntityId,
    /// Its own, and then those of its factions.
    pub memories: Vec<OwnedMemory>,
}

#[derive(Serialize, Deserialize)]
pub struct OwnedMemory {
    pub owner: String,
    pub rows: Vec<MemoryRow>,
    pub note: Option<String>,
}

impl Model {
    pub fn brief_memory(&self) -> Option<MemoryBrief> {
        let (reader, id) = (self.reader(), self.inspected()?);
        let memory = |owner: Value| {
            let holder = Holder::of(&owner).unwrap_or(id.into());
            OwnedMemory {
                owner: reader.describe().plain(&owner),
                rows: views::memory_rows(reader, holder),
                note: views::memory_note(reader, holder),
            }
        };
        let mut memories = vec![memory(id.into())];
        for &faction in &reader.entity(id).factions {
            memories.push(memory(faction.into()));
        }
        Some(MemoryBrief { id, memories })
    }
}
