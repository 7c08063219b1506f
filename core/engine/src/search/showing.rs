//! A search as it is drawn.

use super::recalling::{belief, beliefs_of, claim, weight};
use crate::eval::Reader;
use crate::world::{Belief, Patch, Role};
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::Cell;

/// How much of its weight a cell has that the quarry could only have slipped back into.
const SLIPPED_BACK: f64 = 0.1;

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
