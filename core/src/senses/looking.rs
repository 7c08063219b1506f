//! Each viewer looks, and what has come into sight or left it becomes events and memories.

use super::bodies::Bodies;
use super::{Eye, Sightlines};
use crate::base::{EntityId, Id, limits};
use crate::eval::{Cause, Fault, Stage, Verdict};
use crate::memory;
use crate::program::Trigger;
use crate::world::{Happening, Life, Sighting};

#[derive(Debug, Default)]
pub struct Looking {
    /// For each id, how the viewer at hand saw it last time. Cleared again after each viewer.
    before: Vec<Before>,
    sightings: Vec<Sighting>,
    gained: Vec<EntityId>,
    died: Vec<EntityId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Before {
    Unseen,
    Alive,
    Dead,
}

impl Looking {
    pub fn look(&mut self, stage: &mut Stage, bodies: &Bodies) {
        let mut faults = Vec::new();
        let lines = Sightlines::new(stage.reader(), |thing, fault| faults.push((thing, fault)));
        faults.into_iter().for_each(|(thing, fault)| stage.report(thing, &fault));
        self.before.resize(stage.state.entities.next_id().index(), Before::Unseen);
        let (mut checks, mut sightings) = (0, 0);
        for body in bodies.all() {
            if body.alive && stage.reader().kind(body.id).has_sight {
                if checks > limits::SIGHT_CHECKS || sightings > limits::SIGHTINGS {
                    return stage.report(None, &overcrowded());
                }
                checks += self.scan(stage, body.id, bodies, &lines);
                sightings += self.sightings.len();
                self.compare(stage, body.id);
                self.announce(stage, body.id);
            }
        }
    }

    /// Gives the number of bodies that it checked.
    fn scan(
        &mut self,
        stage: &mut Stage,
        viewer: EntityId,
        bodies: &Bodies,
        lines: &Sightlines,
    ) -> usize {
        let (eye, when) =
            (Eye::of(stage.reader(), &stage.state.entities[viewer], lines), stage.state.clock);
        self.sightings.clear();
        let mut checks = 0;
        bodies.around(eye.bounds).for_each(|body| {
            checks += 1;
            if eye.judge(body, lines) == Verdict::Seen && body.id != viewer {
                self.sightings.push(Sighting {
                    who: body.id,
                    at: body.at,
                    when,
                    alive: body.alive,
                });
            }
        });
        if stage.observer.watches(viewer) {
            for body in bodies.all().iter().filter(|body| body.id != viewer) {
                stage.observer.sight(viewer, body.id, eye.judge(body, lines));
            }
        }
        checks
    }

    /// Gives the viewer its new sightings, and leaves those that it lost in `self.sightings`.
    fn compare(&mut self, stage: &mut Stage, viewer: EntityId) {
        let in_sight = &mut stage.entity(viewer).in_sight;
        std::mem::swap(in_sight, &mut self.sightings);
        for old in &self.sightings {
            self.before[old.who.index()] = if old.alive { Before::Alive } else { Before::Dead };
        }
        for new in in_sight.iter() {
            match std::mem::replace(&mut self.before[new.who.index()], Before::Unseen) {
                Before::Unseen => self.gained.push(new.who),
                Before::Alive if !new.alive => self.died.push(new.who),
                _ => {}
            }
        }
        let before = &mut self.before;
        self.sightings.retain(|old| {
            std::mem::replace(&mut before[old.who.index()], Before::Unseen) != Before::Unseen
        });
    }

    /// Sorting by id keeps the order of events independent of the spatial index.
    fn announce(&mut self, stage: &mut Stage, viewer: EntityId) {
        self.gained.sort_unstable();
        self.sightings.sort_unstable_by_key(|lost| lost.who);
        memory::record_gained(stage, viewer, &self.gained);
        for &who in &self.gained {
            stage.emit(viewer, Happening::Saw(who));
        }
        for lost in &self.sightings {
            memory::record_lost(stage, viewer, lost);
            stage.emit(viewer, Happening::Lost(lost.who));
            // One that is removed as it dies has still died in plain sight.
            if lost.alive && stage.entity(lost.who).life != Life::Alive {
                self.died.push(lost.who);
            }
        }
        self.died.sort_unstable();
        raise(stage, viewer, Trigger::See, self.gained.drain(..));
        raise(stage, viewer, Trigger::SeeDie, self.died.drain(..));
        raise(stage, viewer, Trigger::Lose, self.sightings.iter().map(|lost| lost.who));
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

fn raise(
    stage: &mut Stage,
    viewer: EntityId,
    trigger: Trigger,
    subjects: impl ExactSizeIterator<Item = EntityId>,
) {
    if subjects.len() > 0 && stage.reader().handles(viewer, trigger) {
        subjects.for_each(|subject| stage.signal(viewer, trigger, [subject.into()]));
    }
}
