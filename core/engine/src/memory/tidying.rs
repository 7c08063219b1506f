//! Forgetting that nobody asked for.

use super::{facts, holders, is_forgotten, of, of_mut};
use crate::eval::{Reader, Stage};
use crate::world::{Holder, Subject};
use glassmind_lang::base::Id;
use glassmind_lang::base::time::TICKS_PER_SECOND;

/// Once a second, drops what is over its limit, about someone who has been removed, or spent.
pub fn tidy(stage: &mut Stage, is_spent: fn(Reader, Holder, Subject) -> bool) {
    if stage.state.clock < stage.state.tidied + TICKS_PER_SECOND {
        return;
    }
    stage.state.tidied = stage.state.clock;
    let any_removed = stage.caches.census.population() < stage.state.entities.next_id().index();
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
