//! Each viewer looks, and remembers what has left its sight.

use super::bodies::Bodies;
use super::news::News;
use super::sieve::Sieve;
use super::{Body, Eye, Sightlines};
use crate::base::{EntityId, Id, Ticks, limits};
use crate::eval::{Cause, Fault, Reader, Stage, Verdict};
use crate::world::{BATCH, Closest, Entity, Sighting, warm_for_looking};

#[derive(Debug, Default)]
pub struct Looking {
    /// The places of the bodies that the viewer at hand sees.
    seen: Vec<u32>,
    /// And of those that the sieve could not decide about.
    doubtful: Vec<u32>,
    /// For each id that the viewer at hand saw last time, which of its sightings that is. The
    /// other entries are left over from other viewers.
    slots: Vec<u32>,
    news: News,
}

impl Looking {
    #[inline]
    pub fn look(&mut self, stage: &mut Stage, bodies: &Bodies) {
        let mut faults = Vec::new();
        let lines = Sightlines::new(stage.reader(), |thing, fault| faults.push((thing, fault)));
        faults.into_iter().for_each(|(thing, fault)| stage.report(thing, &fault));
        let all_looked = self.take_turns(stage, bodies, &lines);
        self.news.announce(stage, bodies);
        if !all_looked {
            stage.report(None, &overcrowded());
        }
    }

    /// Says whether the limits on sight allowed everyone to look.
    #[inline]
    fn take_turns(&mut self, stage: &mut Stage, bodies: &Bodies, lines: &Sightlines) -> bool {
        self.slots.resize(stage.state.entities.next_id().index(), 0);
        
        self.news.begin(bodies.sorted.len());
        // Neighbours look at the same bodies, so it is quickest to go from place to place. But if
        // some may miss their turn, it must be the youngest.
        let is_by_age = bodies.may_be_overcrowded();
        let place_at = |turn: usize| if is_by_age { bodies.places[turn] as usize } else { turn };
        let (mut checks, mut sightings, now) = (0, 0, stage.state.clock);
        for turn in 0..bodies.sorted.len() {
            let (place, entities) = (place_at(turn), &stage.state.entities);
            if turn.is_multiple_of(BATCH) && turn + BATCH <= bodies.sorted.len() {
                let id = |next| bodies.sorted[place_at(turn + next)].id;
                warm_for_looking(&std::array::from_fn::<_, BATCH, _>(|next| &entities[id(next)]));
            }
            let body = &bodies.sorted[place];
            if !body.looks {
                continue;
            } else if checks > limits::SIGHT_CHECKS || sightings > limits::SIGHTINGS {
                return false;
            }
            checks += self.sift(place, bodies, lines);
            if !self.doubtful.is_empty() {
                self.judge_doubtful(stage.reader(), body.id, bodies, lines);
            }
            if stage.observer.watches(body.id) {
                show_observer(stage, body.id, bodies, lines);
            }
            sightings += self.seen.len();
            let viewer = &mut stage.state.entities[body.id];
            self.renew(viewer, body, bodies, now);
            if self.news.is_pending() || stage.program.kinds[viewer.kind].shares_memory.is_some() {
                self.news.file(stage, body.id, place, bodies);
            }
        }
        true
    }

    /// Finds whom the body at a place sees or may see, and counts those that it checks.
    #[inline(never)]
    fn sift(&mut self, place: usize, bodies: &Bodies, lines: &Sightlines) -> usize {
        let eye = &bodies.sorted[place];
        let sieve = Sieve::new(eye.at, eye.cell, eye.outlook);
        let (bounds, mut checks) = (sieve.bounds(), 0);
        self.seen.clear();
        for row in bodies.around(bounds) {
            checks += row.len();
            sieve.sift(&bodies.spots, row, place, |place, is_in_cone| {
                let body = &bodies.sorted[place];
                let is_plain = is_in_cone & (body.visibility == 1.0) & (body.elevation == eye.elevation);
                let is_sure = is_plain | (body.cell == eye.cell);
                if is_sure { &mut self.seen } else { &mut self.doubtful }.push(place as u32);
            });
        }
        if !lines.is_open(bounds) {
            self.drop_hidden(eye, bodies, lines);
        }
        checks
    }

    #[inline(never)]
    fn drop_hidden(&mut self, eye: &Body, bodies: &Bodies, lines: &Sightlines) {
        self.seen.retain(|&place| lines.hiding(&bodies.sorted[place as usize], eye.at).is_none());
    }

    #[inline(never)]
    fn judge_doubtful(&mut self, reader: Reader, viewer: EntityId, bodies: &Bodies, lines: &Sightlines) {
        let eye = Eye::of(reader, reader.entity(viewer));
        let is_seen = |&place: &u32| eye.judge(&bodies.sorted[place as usize], lines) == Verdict::Seen;
        self.seen.extend(self.doubtful.drain(..).filter(is_seen));
    }

    /// Brings a viewer's sightings up to date, and notes how they changed.
    #[inline(never)]
    fn renew(&mut self, viewer: &mut Entity, eye: &Body, bodies: &Bodies, now: Ticks) {
        let (in_sight, slots) = (&mut *viewer.in_sight, &mut self.slots[..]);
        for (slot, old) in (0..).zip(in_sight.iter()) {
            slots[old.who.index()] = slot;
        }
        // The bits of numbers that are not negative are in the same order as the numbers.
        let (count, mut least, mut closest) = (self.seen.len(), u64::MAX, EntityId::NOBODY);
        for body in self.seen.iter().map(|&place| &bodies.sorted[place as usize]) {
            let new = Sighting { who: body.id, at: body.at, when: now, alive: body.alive };
            match in_sight.get_mut(slots[body.id.index()] as usize) {
                Some(old) if old.who == body.id => {
                    if std::mem::replace(old, new).alive & !body.alive {
                        self.news.died.push(body.id);
                    }
                }
                _ => {
                    self.news.gained.push(body.id);
                    in_sight.push(new);
                }
            }
            let square = (body.at - eye.at).dot(body.at - eye.at).to_bits();
            let is_closer = (square < least) | ((square == least) & (body.id < closest));
            closest = std::hint::select_unpredictable(is_closer, body.id, closest);
            least = least.min(square);
        }
        let mut slot = in_sight.len();
        while in_sight.len() > count && slot > 0 {
            slot -= 1;
            if in_sight[slot].when != now {
                self.news.lost.push(in_sight.swap_remove(slot));
            }
        }
        viewer.in_sight.set_note(Closest { to: eye.at, who: (count > 0).then_some(closest) });
    }
}

#[cold]
fn show_observer(stage: &mut Stage, viewer: EntityId, bodies: &Bodies, lines: &Sightlines) {
    let eye = Eye::of(stage.reader(), &stage.state.entities[viewer]);
    let others = bodies.places.iter().map(|&place| &bodies.sorted[place as usize]);
    for body in others.filter(|body| body.id != viewer) {
        stage.observer.sight(viewer, body.id, eye.judge(body, lines));
    }
}

/// Sight costs the square of a huddle's size, so past its limits the remaining viewers do not look.
fn overcrowded() -> Box<Fault> {
    let (checks, sightings) = (limits::SIGHT_CHECKS, limits::SIGHTINGS);
    let message = format!(
        "too many are crowded together for all to look: one tick allows {checks} checks of sight \
         and {sightings} sightings"
    );
    Fault::new(Cause::Mistake, message)
}
