//! Who was sensed, where and when.

use super::is_forgotten;
use crate::base::{EntityId, Point};
use crate::eval::{Eval, Reader, Stage};
use crate::program::{Root, Stat, Value};
use crate::world::{Memory, Role, Sense, Sighting, Subject, Track};

/// The latest that `owner` knows of where `who` is. What is in sight is kept apart from memory,
/// and written to it only when lost, which saves a crowd most of its writes.
pub fn last_sensed(reader: Reader, owner: EntityId, who: EntityId) -> Option<Track> {
    let owner = reader.entity(owner);
    let track = match owner.sighting(who) {
        Some(sighting) => Some(from_sighting(sighting, false)),
        None => owner.memory.tracks.iter().rev().find(|track| track.who == who).copied(),
    };
    track.filter(|_| !is_forgotten(&reader.state.entities, Subject::Entity(who)))
}

fn from_sighting(sighting: &Sighting, pinned: bool) -> Track {
    Track { who: sighting.who, at: sighting.at, when: sighting.when, how: Sense::Sight, pinned }
}

/// Where an actor believes a place to be.
pub fn whereabouts(reader: Reader, actor: EntityId, place: &Value) -> Eval<Option<Point>> {
    let Value::Entity(id) = *place else { return reader.point(place).map(Some) };
    let (target, root) = (reader.entity(id), reader.kind(id).root);
    let is_landmark = root == Root::Furniture || (root == Root::Item && target.role == Role::Named);
    if id == actor || target.carrier == Some(actor) || (is_landmark && target.is_on_map()) {
        return Ok(Some(target.position));
    }
    Ok(last_sensed(reader, actor, id).map(|track| track.at))
}

/// Notes that `who` was sensed just now, other than by sight.
pub fn record(stage: &mut Stage, owner: EntityId, who: EntityId, at: Point, how: Sense) {
    if owner != who && stage.entity(owner).sighting(who).is_none() {
        let (when, pinned) = (stage.state.clock, stage.entity(who).role != Role::Extra);
        stage.entity(owner).memory.tracks.retain(|track| track.who != who);
        keep(stage, owner, Track { who, at, when, how, pinned });
    }
}

pub fn record_lost(stage: &mut Stage, owner: EntityId, sighting: &Sighting) {
    if !is_forgotten(&stage.state.entities, Subject::Entity(sighting.who)) {
        let pinned = stage.entity(sighting.who).role != Role::Extra;
        keep(stage, owner, from_sighting(sighting, pinned));
    }
}

fn keep(stage: &mut Stage, owner: EntityId, track: Track) {
    let reader = stage.reader();
    let limit = reader.stat(reader.entity(owner), Stat::Tracks) as usize;
    let Memory { tracks, dossiers } = &mut stage.entity(owner).memory;
    tracks.push_back(track);
    if tracks.len() > limit {
        let counts =
            |track: &Track| !track.pinned && !dossiers.contains_key(&Subject::Entity(track.who));
        for _ in limit..tracks.iter().filter(|track| counts(track)).count() {
            tracks.iter().position(counts).and_then(|oldest| tracks.remove(oldest));
        }
    }
}
