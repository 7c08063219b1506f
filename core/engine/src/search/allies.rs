//! Searching together.

use super::choosing;
use super::recalling::{belief, heard};
use crate::eval::{Eval, Reader, Stage};
use crate::memory;
use crate::world::{Belief, Patch, Sense, Track};
use glassmind_lang::base::{EntityId, Point};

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
