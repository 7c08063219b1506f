//! Remembering, recalling and forgetting.

mod facts;
mod tracks;

pub use facts::{capacity, dossier, forget, forget_fact, knows, open, recall, remember};
pub use tracks::{last_sensed, record, record_gained, record_lost, share_sightings, whereabouts};

use crate::base::time::TICKS_PER_SECOND;
use crate::base::{EntityId, Id};
use crate::eval::{Reader, Stage};
use crate::world::{Entities, Holder, Memory, Role, Subject};

/// A removed NPC is forgotten at once by every read, and for good by [`tidy`]. A player is only if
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

/// Once a second, drops what is over its limit, about someone who has been removed, or spent.
pub fn tidy(stage: &mut Stage, is_spent: fn(Reader, Holder, Subject) -> bool) {
    if stage.state.clock < stage.state.tidied + TICKS_PER_SECOND {
        return;
    }
    stage.state.tidied = stage.state.clock;
    let any_removed =
        stage.state.entities.present().count() < stage.state.entities.next_id().index();
    let needs_it =
        |holder: &Holder| any_removed || !of(stage.reader(), *holder).dossiers.is_empty();
    for holder in holders(stage.reader()).filter(needs_it).collect::<Vec<_>>() {
        let reader = stage.reader();
        let is_stale = |subject: &Subject| {
            is_forgotten(&reader.state.entities, *subject) || is_spent(reader, holder, *subject)
        };
        let stale: Vec<_> = of(reader, holder).dossiers.keys().copied().filter(is_stale).collect();
        let mut memory = std::mem::take(of_mut(stage, holder));
        stale.iter().for_each(|subject| drop(memory.dossiers.remove(subject)));
        if any_removed {
            memory
                .tracks
                .retain(|track| !is_forgotten(&stage.state.entities, Subject::Entity(track.who)));
        }
        *of_mut(stage, holder) = memory;
        facts::trim_all(stage, holder);
    }
}
