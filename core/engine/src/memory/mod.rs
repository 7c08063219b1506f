//! Remembering, recalling and forgetting.

mod beliefs;
mod facts;
mod holders;
mod tidying;
mod tracks;

pub(crate) use beliefs::{knows_dead, note_home, note_homes, whereabouts};
pub(crate) use facts::forget_fact;
pub use facts::{capacity, dossier, forget, knows, open, recall, remember};
pub use holders::{holders, is_persistent, keeper, of};
pub(crate) use holders::{is_forgotten, of_mut};
pub use tidying::tidy;
pub(crate) use tracks::{adopt, record_death, record_gained, record_lost, share_sightings};
pub use tracks::{last_sensed, record};
