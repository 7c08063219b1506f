//! Seeing that something is not where it was thought to be.

use super::{Figure, Outlook};
use crate::eval::{Eval, Reader};
use crate::memory;
use glassmind_lang::base::EntityId;

/// Whether a viewer would see `who` if it were where the viewer believes it is, and does not.
pub fn is_missing(reader: Reader, viewer: EntityId, who: EntityId) -> Eval<bool> {
    let (body, other) = (reader.entity(viewer), reader.entity(who));
    // What it has learnt in this tick is newer than its last look.
    let is_fresh =
        memory::last_sensed(reader, viewer, who).is_some_and(|it| reader.state.age(it.when) == 0);
    let is_dawning =
        body.awareness.iter().any(|it| it.of == who && it.is_in_view && it.level < 1.0);
    if is_fresh || is_dawning || who == viewer || other.carrier == Some(viewer) {
        return Ok(false);
    }
    let Some(at) = memory::whereabouts(reader, viewer, &who.into())? else { return Ok(false) };
    let figure = Figure { at, ..Figure::of(reader, other) };
    Ok(Outlook::toward(reader, body, at)?.and_then(|outlook| outlook.reach(figure)).is_some())
}
