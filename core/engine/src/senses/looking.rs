//! Each viewer looks, and remembers what has left its sight.

use std::cell::LazyCell;

use super::awareness::Noticing;
use super::bodies::Bodies;
use super::changes::SightChanges;
use super::sieve::{Places, Sieve};
use super::sight::{is_within, reach};
use super::{Eye, Figure, Lighting, Sightlines};
use crate::eval::{Fault, Reader, Stage};
use crate::world::{Entity, Limit, Sighting};
use glassmind_lang::base::{Id, Ticks, limits};
use glassmind_lang::map::Cell;
use glassmind_lang::program::Stat;

/// It is quicker to ask so many things whether they block sight than to find which are in view.
const FEW_BLOCKERS: usize = 64;

#[derive(Debug, Default)]
pub struct Looking {
    /// The places of the bodies that the viewer at hand sees.
    seen: Places,
    /// And of those that the sieve could not decide about.
    doubtful: Places,
    /// For each id that the viewer at hand saw last time, which of its sightings that is. The
    /// other entries are left over from other viewers.
    slots: Vec<u32>,
    changes: SightChanges,
    noticing: Noticing,
    /// Whether anywhere has less than full daylight.
    is_dark: bool,
}

impl Looking {
    #[inline]
    pub fn look(&mut self, stage: &mut Stage, bodies: &mut Bodies) {
        let mut faults = Vec::new();
        let reader = stage.reader();
        // A glow's lines may lie anywhere.
        let asks_all =
            reader.caches.blockers.len() <= FEW_BLOCKERS || !reader.program.daylight.is_empty();
        let in_view = (!asks_all).then(|| bodies.ground_in_view(&reader.state.grid));
        let matters = |cell| in_view.as_ref().is_none_or(|is_in_view| is_in_view(cell));
        let on_fault = &mut |thing, fault| faults.push((thing, fault));
        let lines = Sightlines::where_it_matters(reader, &matters, on_fault);
        faults.into_iter().for_each(|(thing, fault)| stage.report(thing, &fault));
        let lighting = lighting(stage);
        self.is_dark = !lighting.is_broad_day();
        let all_are_lit = !self.is_dark || lighting.light_up(bodies, &lines);
        let all_looked = self.take_turns(stage, bodies, &lines) && all_are_lit;
        self.noticing.announce(stage);
        self.changes.announce(stage);
        if !all_looked {
            stage.report(None, &Fault::new(Limit::Sight));
        }
    }

    /// Sight costs the square of a huddle's size, so past its limits the remaining viewers do not
    /// look. Says whether all did.
    #[inline(never)]
    fn take_turns(&mut self, stage: &mut Stage, bodies: &Bodies, lines: &Sightlines) -> bool {
        let count = bodies.sorted.len();
        self.slots.resize(stage.state.entities.next_id().index(), 0);
        self.seen.make_room(count);
        self.doubtful.make_room(count);
        self.changes.begin(count);
        // Neighbours look at the same bodies, so it is quickest to go from place to place. But if
        // some may miss their turn, it must be the youngest.
        let is_by_age = bodies.may_be_overcrowded();
        let whose = |turn: usize| match is_by_age {
            true => (bodies.places[turn] as usize, turn),
            false => (turn, bodies.ranks[turn] as usize),
        };
        let (mut checks, mut sightings, now) = (0, 0, stage.state.clock);
        for turn in 0..count {
            let (place, rank) = whose(turn);
            let (body, Some(viewer)) = (&bodies.sorted[place], &bodies.viewers[rank]) else {
                continue;
            };
            if checks > limits::SIGHT_CHECKS || sightings > limits::SIGHTINGS {
                return false;
            }
            checks += self.sift(&viewer.sieve, place, bodies);
            if self.is_dark && !self.seen.as_slice().is_empty() {
                self.dim(stage.reader(), body, bodies);
            }
            if !(bodies.are_plain
                && lines.is_open(viewer.sieve.bounds)
                && self.doubtful.as_slice().is_empty())
            {
                self.look_closer(stage.reader(), body, bodies, lines);
            }
            if stage.observer.watches(body.id) {
                let (reader, observer) = stage.watch();
                observer.look(reader, body.id, &lines.screens);
            }
            sightings += self.seen.as_slice().len();
            if stage.caches.optics.may_notice_slowly() {
                self.noticing.weigh(stage, body.id, &mut self.seen, bodies);
            }
            self.renew(stage.entity(body.id), bodies, now);
            if self.changes.is_pending() || viewer.shares_memory {
                self.changes.file(stage, body.id, rank, bodies);
            }
        }
        true
    }

    /// Finds whom the body at a place may see, and counts those that it checks.
    #[inline(never)]
    fn sift(&mut self, sieve: &Sieve, place: usize, bodies: &Bodies) -> usize {
        self.seen.clear();
        self.doubtful.clear();
        let mut checks = 0;
        for row in bodies.around(sieve.bounds) {
            checks += row.len();
            sieve.sift(&bodies.spots, row, place, &mut self.seen, &mut self.doubtful);
        }
        checks
    }

    /// Of those that the sieve has passed, drops the ones that the dark hides.
    #[inline(never)]
    fn dim(&mut self, reader: Reader, viewer: &Figure, bodies: &Bodies) {
        let stat = |stat| reader.stat(reader.entity(viewer.id), stat);
        let (range, night_vision) = (stat(Stat::VisionRange), stat(Stat::NightVision));
        self.seen.retain(|place| {
            let body = &bodies.sorted[place as usize];
            is_within(viewer.at, body.at, reach(range, night_vision, body))
        });
    }

    /// Applies the rest of the rule of sight to what the sieve has passed.
    #[inline(never)]
    fn look_closer(
        &mut self,
        reader: Reader,
        viewer: &Figure,
        bodies: &Bodies,
        lines: &Sightlines,
    ) {
        let (body_at, home) = (|place: u32| &bodies.sorted[place as usize], Cell::of(viewer.at));
        let eye = LazyCell::new(|| Eye::of(reader, reader.entity(viewer.id)));
        let is_seen = |body: &Figure| Cell::of(body.at) == home || eye.judge(body, lines).is_seen();
        if !(bodies.are_plain && lines.is_all_open()) {
            self.seen.retain(|place| match body_at(place) {
                body if body.visibility < 1.0 || body.elevation != viewer.elevation => {
                    is_seen(body)
                }
                body => lines.hiding(body, viewer.at).is_none(),
            });
        }
        let settled = self.doubtful.as_slice().iter().filter(|&&place| is_seen(body_at(place)));
        settled.for_each(|&place| self.seen.push(place));
    }

    /// Brings a viewer's sightings up to date, and notes how they changed.
    #[inline(never)]
    fn renew(&mut self, viewer: &mut Entity, bodies: &Bodies, now: Ticks) {
        let (in_sight, slots) = (&mut viewer.in_sight, &mut self.slots[..]);
        for (slot, old) in (0..).zip(in_sight.iter()) {
            slots[old.who.index()] = slot;
        }
        let count = self.seen.as_slice().len();
        for body in self.seen.as_slice().iter().map(|&place| &bodies.sorted[place as usize]) {
            let new = Sighting { who: body.id, at: body.at, when: now, alive: body.alive };
            match in_sight.get_mut(slots[body.id.index()] as usize) {
                Some(old) if old.who == body.id => {
                    if std::mem::replace(old, new).alive & !body.alive {
                        self.changes.died.push(body.id);
                    }
                }
                _ => {
                    self.changes.gained.push(body.id);
                    in_sight.push(new);
                }
            }
        }
        let mut slot = in_sight.len();
        while in_sight.len() > count && slot > 0 {
            slot -= 1;
            if in_sight[slot].when != now {
                self.changes.lost.push(in_sight.swap_remove(slot));
            }
        }
    }
}

/// A `daylight` line that errs leaves the world in broad day.
fn lighting(stage: &mut Stage) -> Lighting {
    if stage.program.daylight.is_empty() {
        return Lighting::default();
    }
    stage.budget.begin_turn();
    let lighting = Lighting::within(stage.reader(), stage.state.grid.area());
    lighting.inspect_err(|fault| stage.report(None, fault)).unwrap_or_default()
}
