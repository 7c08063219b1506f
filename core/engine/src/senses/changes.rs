//! What has come into sight or left it, on its way to memories, events and handlers.

use super::bodies::Bodies;
use crate::eval::Stage;
use crate::memory;
use crate::world::{Happening, Life, Sighting};
use glassmind_lang::base::{EntityId, Id, Sorting};
use glassmind_lang::program::Trigger;

#[derive(Debug, Default)]
pub struct SightChanges {
    /// What the viewer at hand has found, until it is filed.
    pub gained: Vec<EntityId>,
    pub lost: Vec<Sighting>,
    pub died: Vec<EntityId>,
    /// By the viewer's rank.
    reports: Vec<Option<Report>>,
    subjects: Vec<EntityId>,
}

#[derive(Clone, Copy, Debug)]
struct Report {
    viewer: EntityId,
    /// In `subjects`: where those gained, those lost and those who died begin, and where they end.
    marks: [u32; 4],
}

impl SightChanges {
    #[inline]
    pub fn begin(&mut self, bodies: usize) {
        self.reports.resize(bodies, None);
        self.subjects.clear();
    }

    #[inline]
    pub fn is_pending(&self) -> bool {
        self.gained.len() + self.lost.len() + self.died.len() > 0
    }

    /// Does what concerns the viewer alone, and keeps the rest for [`Self::announce`].
    #[inline(never)]
    pub fn file(&mut self, stage: &mut Stage, id: EntityId, rank: usize, bodies: &Bodies) {
        sort_few(&mut self.gained, |&who| who);
        sort_few(&mut self.lost, |lost| lost.who);
        memory::record_gained(stage, id, &self.gained);
        memory::record_lost(stage, id, &self.lost, &bodies.living_extras);
        let mut marks = [self.subjects.len() as u32; 4];
        self.gained.drain(..).for_each(|who| self.subjects.push(who));
        marks[1] = self.subjects.len() as u32;
        for Sighting { who, alive, .. } in self.lost.drain(..) {
            self.subjects.push(who);
            // One that is removed as it dies has still died in plain sight.
            if alive && !bodies.living_extras[who.index()] && stage.entity(who).life != Life::Alive
            {
                self.died.push(who);
            }
        }
        marks[2] = self.subjects.len() as u32;
        sort_few(&mut self.died, |&who| who);
        self.died.drain(..).for_each(|who| self.subjects.push(who));
        marks[3] = self.subjects.len() as u32;
        self.reports[rank] = Some(Report { viewer: id, marks });
    }

    /// Viewers and their subjects go by age, which keeps events independent of the spatial index.
    #[inline(never)]
    pub fn announce(&mut self, stage: &mut Stage) {
        for Report { viewer, marks } in self.reports.iter_mut().filter_map(Option::take) {
            let part = |at: usize| &self.subjects[marks[at] as usize..marks[at + 1] as usize];
            part(0).iter().for_each(|&who| stage.emit(viewer, Happening::Saw(who)));
            part(1).iter().for_each(|&who| stage.emit(viewer, Happening::Lost(who)));

            memory::share_sightings(stage, viewer);
            raise(stage, viewer, Trigger::See, part(0));
            raise(stage, viewer, Trigger::SeeDie, part(2));
            raise(stage, viewer, Trigger::Lose, part(1));
        }
    }
}

/// Sorts by id. There are nearly always only a few, and then inserting each in turn is quickest.
#[inline]
fn sort_few<T: Copy>(items: &mut [T], id: fn(&T) -> EntityId) {
    if items.len() > 16 {
        return sort_many(items, id);
    }
    for next in 1..items.len() {
        let (item, mut place) = (items[next], next);
        while place > 0 && id(&items[place - 1]) > id(&item) {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}

#[cold]
fn sort_many<T>(items: &mut [T], id: fn(&T) -> EntityId) {
    items.order_by_key(id);
}

fn raise(stage: &mut Stage, viewer: EntityId, trigger: Trigger, subjects: &[EntityId]) {
    if !subjects.is_empty() && stage.reader().handles(viewer, trigger) {
        subjects.iter().for_each(|&subject| stage.signal(viewer, trigger, [subject.into()]));
    }
}
