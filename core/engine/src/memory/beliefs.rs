//! What an actor takes to be so, from what it has sensed and what everyone knows.

use super::last_sensed;
use crate::eval::{Eval, Reader, Stage};
use crate::world::{Role, Sense};
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::program::{Root, Value};

/// Where an actor believes a place to be.
pub fn whereabouts(reader: Reader, actor: EntityId, place: &Value) -> Eval<Option<Point>> {
    let Value::Entity(id) = *place else { return reader.point(place).map(Some) };
    let target = reader.entity(id);
    let is_landmark = reader.kind(id).root == Root::Furniture && target.is_on_map();
    if id == actor || target.carrier == Some(actor) || is_landmark {
        return Ok(Some(target.position));
    }
    let track = last_sensed(reader, actor, id);
    // A restart puts things back where they began.
    let sensed_since_start = track.filter(|track| track.when >= 0).map(|track| track.at);
    Ok(sensed_since_start.or_else(|| home(reader, id)).or(track.map(|track| track.at)))
}

/// Whether an actor has sensed that someone is dead. What leaves the world is known to have.
pub fn knows_dead(reader: Reader, actor: EntityId, who: EntityId) -> bool {
    let other = reader.entity(who);
    let is_corpse = || last_sensed(reader, actor, who).is_some_and(|it| it.how == Sense::Corpse);
    !other.is_present() || (!other.is_alive() && is_corpse())
}

/// Where a named item lies, if it lies loose.
fn resting_place(reader: Reader, id: EntityId) -> Option<Point> {
    let item = reader.entity(id);
    let is_named_item = item.role == Role::Named && reader.kind(id).root == Root::Item;
    (is_named_item && item.is_on_map()).then_some(item.position)
}

fn home(reader: Reader, id: EntityId) -> Option<Point> {
    let Some(homes) = &reader.state.homes else { return resting_place(reader, id) };
    let found = homes.iter().find(|home| home.0 == id && reader.entity(id).is_present());
    found.map(|home| home.1)
}

/// Before the first tick, makes it common knowledge where the named items lie.
pub fn note_homes(stage: &mut Stage) {
    if stage.state.homes.is_none() {
        let reader = stage.reader();
        let home = |&id: &EntityId| Some((id, resting_place(reader, id)?));
        stage.state.homes = Some(reader.state.named.iter().filter_map(home).collect());
    }
}

/// The same for one that an edit has added or moved. It is as if it had always lain there.
pub fn note_home(stage: &mut Stage, id: EntityId) {
    if let (Some(at), Some(homes)) = (resting_place(stage.reader(), id), &mut stage.state.homes) {
        homes.retain(|home| home.0 != id);
        homes.push((id, at));
        for entity in stage.state.entities.all_mut() {
            entity.memory.tracks.remove(id);
        }
    }
}
