//! Who was sensed, where and when.

use super::{is_forgotten, of, of_mut};
use crate::eval::{Reader, Stage};
use crate::world::{Memory, Moment, Role, Sense, Sighting, Subject, Track};
use glassmind_lang::base::{EntityId, Id, Point, Sorting};
use glassmind_lang::program::Stat;

/// The latest that `owner` knows of where `who` is. What is in sight is kept apart from memory,
/// and written to it only when lost, which saves a crowd most of its writes.
pub fn last_sensed(reader: Reader, owner: EntityId, who: EntityId) -> Option<Track> {
    let track = match reader.entity(owner).sighting(who) {
        Some(sighting) => Some(from_sighting(sighting, false)),
        None => of(reader, owner).tracks.get(who).copied(),
    };
    track.filter(|_| !is_forgotten(&reader.state.entities, Subject::Entity(who)))
}

#[inline]
fn from_sighting(sighting: &Sighting, pinned: bool) -> Track {
    Track {
        who: sighting.who,
        at: sighting.at,
        when: sighting.when as Moment,
        how: if sighting.alive { Sense::Sight } else { Sense::Corpse },
        pinned,
    }
}

#[inline]
fn is_shared(stage: &Stage, owner: EntityId) -> bool {
    stage.reader().kind(owner).shares_memory.is_some()
}

/// Notes that `who` was sensed just now, other than by sight.
pub fn record(stage: &mut Stage, owner: EntityId, who: EntityId, at: Point, how: Sense) {
    if owner != who && stage.entity(owner).sighting(who).is_none() {
        let (when, pinned) = (stage.state.now(), stage.entity(who).role != Role::Extra);
        // A report tells where someone is, and does not bring them back to life.
        let known = of(stage.reader(), owner).tracks.get(who).map(|track| track.how);
        let how = if known == Some(Sense::Corpse) { Sense::Corpse } else { how };
        replace(stage, owner, Track { who, at, when, how, pinned });
    }
}

/// Takes over what someone else sensed, and when.
pub fn adopt(stage: &mut Stage, owner: EntityId, track: Track) {
    if stage.entity(owner).sighting(track.who).is_none() {
        let pinned = stage.entity(track.who).role != Role::Extra;
        replace(stage, owner, Track { pinned, ..track });
    }
}

/// Notes that `who`, though out of sight, is known to have been killed.
pub fn record_death(stage: &mut Stage, owner: EntityId, who: EntityId) {
    if let Some(track) = last_sensed(stage.reader(), owner, who) {
        record(stage, owner, who, track.at, Sense::Corpse);
    }
}

/// A shared memory is told of all that is in sight at every tick, since its other bodies cannot
/// look through these eyes.
pub fn share_sightings(stage: &mut Stage, owner: EntityId) {
    if is_shared(stage, owner) {
        let mut sightings = stage.entity(owner).in_sight.to_vec();
        sightings.order_by_key(|sighting| sighting.who);
        for sighting in sightings {
            let pinned = stage.entity(sighting.who).role != Role::Extra;
            replace(stage, owner, from_sighting(&sighting, pinned));
        }
    }
}

/// In a memory that is not shared, those that have come into sight need no track.
#[inline]
pub fn record_gained(stage: &mut Stage, owner: EntityId, gained: &[EntityId]) {
    if !is_shared(stage, owner) {
        let tracks = &mut stage.entity(owner).memory.tracks;
        gained.iter().for_each(|&who| tracks.remove(who));
    }
}

/// `living_extras` may say, by id, who is one. That saves looking them up.
#[inline]
pub fn record_lost(stage: &mut Stage, owner: EntityId, lost: &[Sighting], living_extras: &[bool]) {
    if is_shared(stage, owner) {
        return;
    }
    let (entities, mut any) = (&mut stage.state.entities, false);
    for sighting in lost {
        let is_extra = living_extras.get(sighting.who.index()) == Some(&true);
        if is_extra || !is_forgotten(entities, Subject::Entity(sighting.who)) {
            let pinned = !is_extra && entities[sighting.who].role != Role::Extra;
            let track = from_sighting(sighting, pinned);
            entities[owner].memory.tracks.push(track);
            any = true;
        }
    }
    if any {
        trim(stage, owner);
    }
}

fn replace(stage: &mut Stage, owner: EntityId, track: Track) {
    let tracks = &mut of_mut(stage, owner).tracks;
    tracks.remove(track.who);
    tracks.push(track);
    trim(stage, owner);
}

/// Drops the oldest tracks of strangers that are over the limit.
#[inline]
fn trim(stage: &mut Stage, owner: EntityId) {
    let reader = stage.reader();
    let limit = reader.stat(reader.entity(owner), Stat::Tracks) as usize;
    let Memory { tracks, dossiers, .. } = of_mut(stage, owner);
    let mut strangers = tracks.unpinned();
    if strangers > limit {
        let is_known = |who| dossiers.contains_key(&Subject::Entity(who));
        if !dossiers.is_empty() {
            strangers = tracks.iter().filter(|track| !track.pinned && !is_known(track.who)).count();
        }
        tracks.drop_oldest(strangers.saturating_sub(limit), is_known);
    }
}
