//! Seeing that something is not where it was thought to be.

use super::{Eye, Figure, Sightlines};
use crate::eval::{Eval, Reader};
use crate::memory;
use glassmind_lang::base::EntityId;
use glassmind_lang::map::{Area, Cell};

/// Whether a viewer would see `who` if it were where the viewer believes it is, and does not.
pub fn is_missing(reader: Reader, viewer: EntityId, who: EntityId) -> Eval<bool> {
    let (body, other) = (reader.entity(viewer), reader.entity(who));
    // What it has learnt in this tick is newer than its last look.
    let is_fresh =
        memory::last_sensed(reader, viewer, who).is_some_and(|it| reader.state.age(it.when) == 0);
    if is_fresh || who == viewer || other.carrier == Some(viewer) || !reader.kind(viewer).has_sight
    {
        return Ok(false);
    }
    Ok(memory::whereabouts(reader, viewer, &who.into())?.is_some_and(|at| {
        let way = Area::between(Cell::of(body.position), Cell::of(at));
        let figure = Figure { at, ..Figure::of(reader, other) };
        Eye::of(reader, body).judge(&figure, &Sightlines::within(reader, way)).is_seen()
    }))
}
