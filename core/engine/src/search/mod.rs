//! Looking for someone by what has not been ruled out.
//!
//! A [`Belief`] spreads from where its quarry was last sensed, and is cleared wherever the seeker
//! would have seen the quarry. Nothing here reads where a quarry truly is.

mod allies;
mod choosing;
mod flood;
mod keeping;
mod spreading;

use std::borrow::Cow;

pub(crate) use allies::claim_spot;
pub(crate) use keeping::update;

use crate::eval::{Eval, Reader};
use crate::memory;
use crate::world::{Belief, Patch, Role};
use glassmind_lang::base::{EntityId, Point, Ticks, time::TICKS_PER_SECOND};
use glassmind_lang::map::Cell;

/// How long a seeker counts as making for the spot that it claimed.
const CLAIM_LASTS: Ticks = 3 * TICKS_PER_SECOND;
/// How much of its weight a cell has that the quarry could only have slipped back into.
const SLIPPED_BACK: f64 = 0.1;

/// The best place to look next. None if the quarry was never sensed, or nowhere is left.
pub fn likely_spot(reader: Reader, seeker: EntityId, quarry: EntityId) -> Eval<Option<Point>> {
    belief(reader, seeker, quarry)?.map_or(Ok(None), |belief| choosing::best_spot(reader, &belief))
}

/// Each cell in which the quarry may be, row by row, with how likely it is: 1 for the likeliest.
pub fn heat(reader: Reader, seeker: EntityId, quarry: EntityId) -> Vec<(Cell, f64)> {
    let Ok(Some(belief)) = belief(reader, seeker, quarry) else { return Vec::new() };
    if belief.patches.is_empty() {
        return vec![(Cell::of(belief.origin), 1.0)];
    }
    let possible = belief.cells().filter(|(_, patch)| patch.has(Patch::POSSIBLE));
    let fresh = belief.patches.iter().filter(|patch| patch.is_fresh());
    let Some(most) = fresh.map(|&patch| weight(patch)).reduce(f64::max) else { return Vec::new() };
    let heat = |patch: Patch| match patch.is_fresh() {
        true => weight(patch) / most,
        false => SLIPPED_BACK * (weight(patch) / most).min(1.0),
    };
    possible.map(|(cell, patch)| (cell, heat(patch))).collect()
}

/// Whom an actor is searching for now, and the spot that it is making for.
pub fn under_way(reader: Reader, seeker: EntityId) -> Option<(EntityId, Point)> {
    beliefs_of(reader, seeker).find_map(|belief| Some((belief.quarry, claim(reader, belief)?)))
}

/// Whom an actor most wonders about: the one that it is searching for, or else a player, or else
/// the one that it lost last.
pub fn sought(reader: Reader, seeker: EntityId) -> Option<EntityId> {
    let rank = |belief: &&Belief| {
        let is_player = reader.entity(belief.quarry).role == Role::Player;
        (claim(reader, belief).is_some(), is_player, belief.since)
    };
    beliefs_of(reader, seeker).max_by_key(rank).map(|belief| belief.quarry)
}

/// The later the belief reached a cell, the longer the quarry must have kept going to be there.
fn weight(patch: Patch) -> f64 {
    let lateness = f64::from(patch.lateness()) / 6.0;
    1.0 / (1.0 + lateness * lateness)
}

fn claim(reader: Reader, belief: &Belief) -> Option<Point> {
    belief.claim.filter(|claim| reader.state.clock < claim.1 + CLAIM_LASTS).map(|claim| claim.0)
}

fn beliefs_of(reader: Reader<'_>, seeker: EntityId) -> impl Iterator<Item = &Belief> {
    let all = &reader.state.beliefs;
    let later = &all[all.partition_point(|belief| belief.seeker < seeker)..];
    later.iter().take_while(move |belief| belief.seeker == seeker)
}

/// The one that is kept, unless the quarry has been sensed since. One that is made on the spot knows
/// only of what is in view now.
fn belief(reader: Reader<'_>, seeker: EntityId, quarry: EntityId) -> Eval<Option<Cow<'_, Belief>>> {
    let Some(track) = memory::last_sensed(reader, seeker, quarry) else { return Ok(None) };
    let kept = beliefs_of(reader, seeker).find(|it| it.quarry == quarry && it.starts_at(&track));
    if let Some(kept) = kept {
        return Ok(Some(Cow::Borrowed(kept)));
    }
    let mut belief = Belief::new(reader, seeker, &track);
    belief.advance(reader)?;
    reader.spend(belief.patches.len() / 16)?;
    Ok(Some(Cow::Owned(belief)))
}
