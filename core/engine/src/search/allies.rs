//! Searching together.

use super::{belief, choosing};
use crate::effects::pressure::side_of;
use crate::eval::{Eval, Reader, Stage};
use crate::world::{Belief, Patch, Sense, Side, Track};
use crate::{memory, senses};
use glassmind_lang::base::{EntityId, Point, Sorting};
use glassmind_lang::program::Stat;

/// How many allies a seeker heeds at once.
const MOST_HEEDED: usize = 8;

/// The beliefs about a quarry of the closest allies that a seeker can hear.
pub(super) fn heard(reader: Reader<'_>, seeker: EntityId, quarry: EntityId) -> Eval<Vec<&Belief>> {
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

/// Pools what allies know, and then picks a spot, which they will leave to this seeker.
pub fn claim_spot(stage: &mut Stage, seeker: EntityId, quarry: EntityId) -> Eval<Option<Point>> {
    let reader = stage.reader();
    let mut own = belief(reader, seeker, quarry)?.map(|belief| belief.into_owned());
    let sensed = own.as_ref().map(|own| own.since);
    for theirs in heard(reader, seeker, quarry)? {
        reader.spend(theirs.patches.len() / 64)?;
        let progress = |belief: &Belief| (belief.since, belief.is_second_sweep);
        match &mut own {
            Some(own) if progress(own) > progress(theirs) => {}
            Some(own) if progress(own) == progress(theirs) => own.pool(reader, theirs)?,
            _ => own = Some(Belief { seeker, glances: Vec::new(), ..theirs.clone() }),
        }
    }
    let Some(mut own) = own else { return Ok(None) };
    let (spot, now) = (choosing::best_spot(reader, &own)?, reader.state.clock);
    (own.claim, own.wanted) = (spot.map(|spot| (spot, now)), now);
    let known = memory::last_sensed(reader, seeker, quarry);
    if sensed.is_none() || known.is_some_and(|track| !own.starts_at(&track)) {
        let (at, when) = (own.origin, own.since);
        memory::adopt(
            stage,
            seeker,
            Track { who: quarry, at, when, how: Sense::Report, pinned: false },
        );
    }
    let beliefs = &mut stage.state.beliefs;
    match beliefs.binary_search_by_key(&own.key(), Belief::key) {
        Ok(index) => beliefs[index] = own,
        Err(index) => beliefs.insert(index, own),
    }
    Ok(spot)
}

impl Belief {
    /// Takes in the cells that another has cleared, and those that only the other has thought of.
    fn pool(&mut self, reader: Reader, theirs: &Self) -> Eval<()> {
        if self.patches.is_empty() {
            return Ok(());
        }
        let (grid, news) = (&reader.state.grid, Patch::REACHED | Patch::CLEARED);
        let mut taken = Vec::new();
        for (cell, patch) in theirs.cells() {
            if patch.0 & news > self.patch(cell).0 & news && self.make_room(grid, cell) {
                self.change(cell, patch.0 & !Patch::QUEUED, !Patch::QUEUED);
                taken.push(cell);
            }
        }
        for &cell in &taken {
            match self.patch(cell).has(Patch::POSSIBLE) {
                true => self.queue_around(grid, cell),
                false => self.queue(grid, cell),
            }
        }
        if taken.is_empty() { Ok(()) } else { self.renew(reader, &|_| false) }
    }
}
