//! Who was sensed, where and when.

use super::{is_forgotten, of, of_mut};
use crate::base::{EntityId, Point};
use crate::eval::{Eval, Reader, Stage};
use crate::program::{Root, Stat, Value};
use crate::world::{Memory, Moment, Role, Sense, Sighting, Subject, Track};

/// The latest that `owner` knows of where `who` is. What is in sight is kept apart from memory,
/// and written to it only when lost, which saves a crowd most of its writes.
pub fn last_sensed(reader: Reader, owner: EntityId, who: EntityId) -> Option<Track> {
    let track = match reader.entity(owner).sighting(who) {
        Some(sighting) => Some(from_sighting(sighting, false)),
        None => of(reader, owner).tracks.iter().rev().find(|track| track.who == who).copied(),
    };
    track.filter(|_| !is_forgotten(&reader.state.entities, Subject::Entity(who)))
}

fn from_sighting(sighting: &Sighting, pinned: bool) -> Track {
    Track {
        who: sighting.who,
        at: sighting.at,
        when: sighting.when as Moment,
        how: Sense::Sight,
        pinned,
    }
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

fn is_shared(stage: &Stage, owner: EntityId) -> bool {
    stage.reader().kind(owner).shares_memory.is_some()
}

/// Notes that `who` was sensed just now, other than by sight.
pub fn record(stage: &mut Stage, owner: EntityId, who: EntityId, at: Point, how: Sense) {
    if owner != who && stage.entity(owner).sighting(who).is_none() {
        let (when, pinned) = (stage.state.now(), stage.entity(who).role != Role::Extra);
        replace(stage, owner, Track { who, at, when, how, pinned });
    }
}

/// Those that have come into sight need no track. But a shared memory is told of all that is in
/// sight at every tick, since its other bodies cannot look through these eyes.
pub fn record_gained(stage: &mut Stage, owner: EntityId, gained: &[EntityId]) {
    if is_shared(stage, owner) {
        let mut sightings = stage.entity(owner).in_sight.clone();
        sightings.sort_unstable_by_key(|sighting| sighting.who);
        for sighting in sightings {
            let pinned = stage.entity(sighting.who).role != Role::Extra;
            replace(stage, owner, from_sighting(&sighting, pinned));
        }
    } else {
        let tracks = &mut stage.entity(owner).memory.tracks;
        for &who in gained {
            tracks
                .iter()
                .rposition(|track| track.who == who)
                .and_then(|stale| tracks.remove(stale));
        }
    }
}

pub fn record_lost(stage: &mut Stage, owner: EntityId, sighting: &Sighting) {
    if !is_shared(stage, owner)
        && !is_forgotten(&stage.state.entities, Subject::Entity(sighting.who))
    {
        let pinned = stage.entity(sighting.who).role != Role::Extra;
        keep(stage, owner, from_sighting(sighting, pinned));
    }
}

fn replace(stage: &mut Stage, owner: EntityId, track: Track) {
    of_mut(stage, owner).tracks.retain(|old| old.who != track.who);
    keep(stage, owner, track);
}

fn keep(stage: &mut Stage, owner: EntityId, track: Track) {
    let reader = stage.reader();
    let limit = reader.stat(reader.entity(owner), Stat::Tracks) as usize;
    let Memory { tracks, dossiers, .. } = of_mut(stage, owner);
    tracks.push_back(track);
    if tracks.len() > limit {
        let counts =
            |track: &Track| !track.pinned && !dossiers.contains_key(&Subject::Entity(track.who));
        for _ in limit..tracks.iter().filter(|track| counts(track)).count() {
            tracks.iter().position(counts).and_then(|oldest| tracks.remove(oldest));
        }
    }
}
