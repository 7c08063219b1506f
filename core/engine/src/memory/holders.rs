//! Whose memory is whose, and whom no memory holds.

use crate::eval::{Reader, Stage};
use crate::world::{Entities, Holder, Memory, Role, Subject};
use glassmind_lang::base::EntityId;

/// A removed NPC is forgotten at once by every read, and for good by `tidy`. A player is only if
/// it is erased.
pub fn is_forgotten(entities: &Entities, subject: Subject) -> bool {
    let Subject::Entity(id) = subject else { return false };
    !entities[id].is_present() && (entities[id].role != Role::Player || entities[id].is_erased)
}

/// The entity that keeps a body's memory: itself, unless it shares another's.
#[inline]
pub fn keeper(reader: Reader, body: EntityId) -> EntityId {
    reader.kind(body).shares_memory.map_or(body, |keeper| reader.state.named[keeper])
}

pub fn of(reader: Reader<'_>, holder: impl Into<Holder>) -> &Memory {
    match holder.into() {
        Holder::Entity(id) => &reader.entity(keeper(reader, id)).memory,
        Holder::Faction(id) => &reader.state.factions[id],
        Holder::Public => &reader.state.renown,
    }
}

#[inline]
pub fn of_mut<'s>(stage: &'s mut Stage, holder: impl Into<Holder>) -> &'s mut Memory {
    match holder.into() {
        Holder::Entity(id) => &mut stage.entity(keeper(stage.reader(), id)).memory,
        Holder::Faction(id) => &mut stage.state.factions[id],
        Holder::Public => &mut stage.state.renown,
    }
}

/// Every memory there is, each once.
pub fn holders(reader: Reader<'_>) -> impl Iterator<Item = Holder> {
    let keepers = reader
        .state
        .entities
        .all()
        .iter()
        .map(|entity| entity.id)
        .filter(move |&id| keeper(reader, id) == id);
    keepers
        .map(Holder::Entity)
        .chain(reader.program.factions.ids().map(Holder::Faction))
        .chain([Holder::Public])
}

/// Whether a memory outlives a restart of the world.
pub fn is_persistent(reader: Reader, holder: Holder) -> bool {
    holder.entity().is_none_or(|id| reader.kind(keeper(reader, id)).is_persistent)
}
