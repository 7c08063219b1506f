//! Remembering, recalling and forgetting.

mod facts;
mod tracks;

pub use facts::{dossier, forget, forget_fact, knows, recall, remember};
pub use tracks::{last_sensed, record, record_lost, whereabouts};

use crate::base::time::TICKS_PER_SECOND;
use crate::eval::Stage;
use crate::world::{Entities, Role, Subject};

/// A removed NPC is forgotten at once by every read, and for good by [`tidy`]. A player never is.
fn is_forgotten(entities: &Entities, subject: Subject) -> bool {
    let Subject::Entity(id) = subject else { return false };
    !entities[id].is_present() && entities[id].role != Role::Player
}

/// Once a second, drops what is over its limit or about someone who has been removed.
pub fn tidy(stage: &mut Stage) {
    if stage.state.clock < stage.state.tidied + TICKS_PER_SECOND {
        return;
    }
    stage.state.tidied = stage.state.clock;
    let entities = &stage.state.entities;
    let any_removed = entities.present().count() < crate::base::Id::index(entities.next_id());
    for index in 0..entities.all().len() {
        let entities = &mut stage.state.entities;
        if any_removed {
            let mut memory = std::mem::take(&mut entities.all_mut()[index].memory);
            memory.tracks.retain(|track| !is_forgotten(entities, Subject::Entity(track.who)));
            memory.dossiers.retain(|&subject, _| !is_forgotten(entities, subject));
            entities.all_mut()[index].memory = memory;
        }
        let owner = entities.all()[index].id;
        facts::trim_all(stage, owner);
    }
}
