//! Finding a seeker's own beliefs, and those of its allies.

use std::borrow::Cow;

use crate::effects::pressure::side_of;
use crate::eval::{Eval, Reader};
use crate::world::{Belief, Patch, Side};
use crate::{memory, senses};
use glassmind_lang::base::{EntityId, Point, Sorting, Ticks, time::TICKS_PER_SECOND};
use glassmind_lang::program::Stat;

/// How long a seeker counts as making for the spot that it claimed.
const CLAIM_LASTS: Ticks = 3 * TICKS_PER_SECOND;
/// How many allies a seeker heeds at once.
const MOST_HEEDED: usize = 8;

/// The later the belief reached a cell, the longer the quarry must have kept going to be there.
pub fn weight(patch: Patch) -> f64 {
    let lateness = f64::from(patch.lateness()) / 6.0;
    1.0 / (1.0 + lateness * lateness)
}

pub fn claim(reader: Reader, belief: &Belief) -> Option<Point> {
    belief.claim.filter(|claim| reader.state.clock < claim.1 + CLAIM_LASTS).map(|claim| claim.0)
}

pub fn beliefs_of(reader: Reader<'_>, seeker: EntityId) -> impl Iterator<Item = &Belief> {
    let all = &reader.state.beliefs;
    let later = &all[all.partition_point(|belief| belief.seeker < seeker)..];
    later.iter().take_while(move |belief| belief.seeker == seeker)
}

/// The one that is kept, unless the quarry has been sensed since. One that is made on the spot knows
/// only of what is in view now.
pub fn belief(
    reader: Reader<'_>,
    seeker: EntityId,
    quarry: EntityId,
) -> Eval<Option<Cow<'_, Belief>>> {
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

/// The beliefs about a quarry of the closest allies that a seeker can hear.
pub fn heard(reader: Reader<'_>, seeker: EntityId, quarry: EntityId) -> Eval<Vec<&Belief>> {
    reader.spend(reader.state.beliefs.len() / 64)?;
    let me = reader.entity(seeker);
    let (hearing, at) =
        (reader.stat(me, Stat::Hearing), |it: &Belief| reader.entity(it.seeker).position);
    let others =
        reader.state.beliefs.iter().filter(|it| it.quarry == quarry && it.seeker != seeker);
    let mut near: Vec<_> =
        others.filter(|it| me.position.distance(at(it)) <= hearing + 1.0).collect();
    near.order_by(|a, b| me.position.distance(at(a)).total_cmp(&me.position.distance(at(b))));
    let is_heard = |it: &&Belief| {
        reader.entity(it.seeker).is_alive()
            && side_of(reader, seeker, it.seeker) == Some(Side::Ally)
            && senses::within_earshot(reader, seeker, at(it))
    };
    Ok(near.into_iter().filter(is_heard).take(MOST_HEEDED).collect())
}
