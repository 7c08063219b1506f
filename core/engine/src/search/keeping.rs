//! Which beliefs are kept up to date. They are too dear to keep about everyone.

use crate::effects::pressure::side_of;
use crate::eval::{Reader, Stage};
use crate::memory;
use crate::world::{Belief, Entity, Role, Side, Track};
use glassmind_lang::base::{EntityId, Ticks, limits, time::TICKS_PER_SECOND};
use glassmind_lang::program::{Root, Value};

/// How long after losing someone an actor stops wondering where they are, if no goal is about them.
const WONDERS_FOR: Ticks = 120 * TICKS_PER_SECOND;
/// How long a belief outlasts the last reason to keep it.
const LINGERS_FOR: Ticks = 30 * TICKS_PER_SECOND;

/// After everyone has looked.
#[inline]
pub fn update(stage: &mut Stage) {
    if stage.program.has_searches || !stage.state.beliefs.is_empty() {
        update_all(stage);
    }
}

#[inline(never)]
fn update_all(stage: &mut Stage) {
    let (mut beliefs, mut faults) = (std::mem::take(&mut stage.state.beliefs), Vec::new());
    let reader = stage.reader();
    if reader.program.has_searches {
        let seekers = reader.state.entities.all().iter();
        for seeker in seekers.filter(|it| it.is_alive() && reader.kind(it.id).is_creature()) {
            quarries(reader, seeker, &mut |track| want(reader, &mut beliefs, seeker.id, &track));
        }
    }
    beliefs.retain_mut(|belief| {
        let is_wanted = reader.state.clock <= belief.wanted + LINGERS_FOR;
        let Some(track) = lost(reader, belief.seeker, belief.quarry).filter(|_| is_wanted) else {
            return false;
        };
        if !belief.starts_at(&track) {
            let Belief { seeker, wanted, claim, .. } = *belief;
            *belief = Belief { wanted, claim, ..Belief::new(reader, seeker, &track) };
        }
        reader.begin_turn();
        faults.extend(belief.advance(reader).err().map(|fault| (belief.seeker, fault)));
        true
    });
    stage.state.beliefs = beliefs;
    faults.into_iter().for_each(|(seeker, fault)| stage.report(seeker, &fault));
}

/// Where a living seeker last sensed a quarry that it does not see, nor know to be dead.
fn lost(reader: Reader, seeker: EntityId, quarry: EntityId) -> Option<Track> {
    let is_lost = reader.entity(seeker).is_alive()
        && reader.entity(seeker).sighting(quarry).is_none()
        && !memory::knows_dead(reader, seeker, quarry);
    is_lost.then(|| memory::last_sensed(reader, seeker, quarry))?
}

/// Those whom it has reason to wonder about: whoever its goals have in mind, and then those named in
/// the text, players first, unless they are allies.
fn quarries(reader: Reader, seeker: &Entity, found: &mut dyn FnMut(Track)) {
    let is_no_ally = |who| side_of(reader, seeker.id, who) != Some(Side::Ally);
    for value in seeker.mind.live().flat_map(|stack| &stack.frames).flat_map(|it| &it.locals) {
        if let Value::Entity(who) = *value
            && reader.kind(who).root != Root::Furniture
            && reader.entity(who).carrier != Some(seeker.id)
        {
            lost(reader, seeker.id, who).map(&mut *found);
        }
    }
    let tracks = &memory::of(reader, seeker.id).tracks;
    for role in [Role::Player, Role::Named].into_iter().filter(|_| tracks.unpinned() < tracks.len())
    {
        for track in tracks.iter().rev().filter(|it| it.pinned) {
            if reader.entity(track.who).role == role
                && reader.kind(track.who).is_creature()
                && reader.state.age(track.when) < WONDERS_FOR
                && is_no_ally(track.who)
            {
                lost(reader, seeker.id, track.who).map(&mut *found);
            }
        }
    }
}

fn want(reader: Reader, beliefs: &mut Vec<Belief>, seeker: EntityId, track: &Track) {
    match beliefs.binary_search_by_key(&(seeker, track.who), Belief::key) {
        Ok(index) => beliefs[index].wanted = reader.state.clock,
        Err(index) => {
            let first = beliefs.partition_point(|it| it.seeker < seeker);
            let own = beliefs[first..].iter().take_while(|it| it.seeker == seeker).count();
            if own < limits::BELIEFS || reader.entity(track.who).role == Role::Player {
                beliefs.insert(index, Belief::new(reader, seeker, track));
            }
        }
    }
}
