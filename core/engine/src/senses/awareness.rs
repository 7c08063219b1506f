//! Noticing takes time: awareness of a creature rises while it is in view, and falls while it is not.

use super::bodies::Bodies;
use super::sieve::Places;
use super::{Eye, Figure};
use crate::eval::{Reader, Stage};
use crate::memory;
use crate::world::{Awareness, Entity, Happening, Sense};
use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::base::{EntityId, Point, Sorting, time};
use glassmind_lang::program::{Stat, Trigger};

/// From this awareness on, a viewer knows where the one in its view is.
pub const GLIMPSE: f64 = 0.3;
/// The share of `notice_time` that noticing takes at no distance.
const POINT_BLANK: f64 = 0.25;

/// How far a viewer has noticed someone, from 0 to 1.
pub fn awareness(viewer: &Entity, of: EntityId) -> f64 {
    match viewer.awareness.iter().find(|it| it.of == of) {
        _ if !viewer.is_alive() => 0.0,
        Some(awareness) => awareness.level,
        None => f64::from(u8::from(viewer.sighting(of).is_some())),
    }
}

/// The seconds from 0 to 1, for one who could be seen as far off as `reach`.
pub fn time_to_notice(notice_time: f64, distance: f64, reach: f64) -> f64 {
    let farness = if distance < reach { distance / reach } else { 1.0 };
    notice_time.max(0.0) * (POINT_BLANK + (1.0 - POINT_BLANK) * farness)
}

/// An awareness after one more tick in view, if all of the rise takes so many seconds.
pub fn risen(level: f64, seconds: f64) -> f64 {
    let level = level + time::seconds(1) / seconds;
    if level < 1.0 - EPSILON { level } else { 1.0 }
}

pub fn is_glimpse(level: f64) -> bool {
    level >= GLIMPSE - EPSILON
}

/// A blow tells its victim where the striker is, and leaves no doubt.
pub fn feel_blow(stage: &mut Stage, victim: EntityId, by: EntityId, from: Point) {
    memory::record(stage, victim, by, from, Sense::Blow);
    let reader = stage.reader();
    if reader.caches.optics.may_notice_slowly()
        && reader.stat(reader.entity(victim), Stat::NoticeTime) > 0.0
        && reader.kind(victim).has_sight
        && reader.kind(by).is_creature()
        && by != victim
    {
        let all = &mut stage.entity(victim).awareness;
        match all.binary_search_by_key(&by, |it| it.of) {
            Ok(index) => all[index].level = 1.0,
            Err(index) => all.insert(index, Awareness { of: by, level: 1.0, is_in_view: false }),
        }
    }
}

/// One who is in view with an awareness of at least [`GLIMPSE`].
#[derive(Clone, Copy, Debug)]
struct Glimpse {
    viewer: EntityId,
    who: EntityId,
    is_new: bool,
}

#[derive(Debug, Default)]
pub struct Noticing {
    glimpses: Vec<Glimpse>,
}

impl Noticing {
    /// Moves a viewer's awarenesses on by a tick, and leaves of those `in_view` the ones that it sees.
    #[inline(never)]
    pub fn weigh(
        &mut self,
        stage: &mut Stage,
        id: EntityId,
        in_view: &mut Places,
        bodies: &Bodies,
    ) {
        let mut all = std::mem::take(&mut stage.entity(id).awareness);
        let (reader, known) = (stage.reader(), all.len());
        let viewer = reader.entity(id);
        let notice_time = reader.stat(viewer, Stat::NoticeTime);
        all.iter_mut().for_each(|it| it.is_in_view = false);
        if (notice_time > 0.0 || known > 0) && !in_view.as_slice().is_empty() {
            let eye = Eye::of(reader, viewer);
            in_view.retain(|place| {
                let body: &Figure = &bodies.sorted[place as usize];
                let index = match all[..known].binary_search_by_key(&body.id, |it| it.of) {
                    Ok(index) => index,
                    Err(_) if notice_time <= 0.0 || !reader.kind(body.id).is_creature() => {
                        return true;
                    }
                    Err(_) => {
                        let level = awareness(viewer, body.id);
                        all.push(Awareness { of: body.id, level, is_in_view: true });
                        all.len() - 1
                    }
                };
                let seconds =
                    time_to_notice(notice_time, eye.at.distance(body.at), eye.reach(body));
                let (before, level) = (all[index].level, risen(all[index].level, seconds));
                all[index] = Awareness { of: body.id, level, is_in_view: true };
                let is_new = !is_glimpse(before) && notice_time > 0.0;
                if is_glimpse(level) && (is_new || level < 1.0) {
                    self.glimpses.push(Glimpse { viewer: id, who: body.id, is_new });
                }
                level == 1.0
            });
        }
        if all.len() > known {
            all.order_by_key(|it| it.of);
        }
        calm(reader, viewer, &mut all);
        stage.entity(id).awareness = all;
    }

    /// Viewers and their subjects go by age, which keeps events independent of the spatial index.
    pub fn announce(&mut self, stage: &mut Stage) {
        self.glimpses.order_by_key(|it| (it.viewer, it.who));
        for Glimpse { viewer, who, is_new } in self.glimpses.drain(..) {
            let at = stage.entity(who).position;
            memory::record(stage, viewer, who, at, Sense::Glimpse);
            if is_new {
                stage.emit(viewer, Happening::Glimpsed(who));
                if stage.reader().handles(viewer, Trigger::Glimpse) {
                    stage.signal(viewer, Trigger::Glimpse, [who.into()]);
                }
            }
        }
    }
}

fn calm(reader: Reader, viewer: &Entity, all: &mut Vec<Awareness>) {
    if all.iter().any(|it| !it.is_in_view) {
        let calm_time = reader.stat(viewer, Stat::CalmTime).max(0.0);
        let fall = time::seconds(1 + reader.state.skipped) / calm_time;
        all.iter_mut().filter(|it| !it.is_in_view).for_each(|it| it.level -= fall);
        all.retain(|it| it.is_in_view || it.level > EPSILON);
    }
}
