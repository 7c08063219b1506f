//! Beliefs in their saved form, in both directions.

use super::model as saved;
use crate::world::{Belief, Patch};
use glassmind_lang::base::{Point, limits};
use glassmind_lang::map::{Area, Cell};

pub fn write(belief: &Belief) -> saved::Belief {
    let mut patches: Vec<(u8, u32)> = Vec::new();
    for patch in &belief.patches {
        match patches.last_mut() {
            Some((last, count)) if *last == patch.0 => *count += 1,
            _ => patches.push((patch.0, 1)),
        }
    }
    saved::Belief {
        seeker: belief.seeker,
        quarry: belief.quarry,
        origin: belief.origin,
        since: belief.since,
        speed: belief.speed,
        visibility: belief.visibility,
        steps: belief.steps,
        is_second_sweep: belief.is_second_sweep,
        wanted: belief.wanted,
        claim: belief.claim,
        glances: belief.glances.iter().map(|&(cell, level)| (cell.centre(), level)).collect(),
        area: (belief.area.min.centre(), belief.area.max.centre()),
        patches,
    }
}

/// None for one that does not fit the map, as after an edit. It then starts again from its track.
pub fn read(saved: &saved::Belief, map: Area) -> Option<Belief> {
    let area = Area::between(Cell::of(saved.area.0), Cell::of(saved.area.1));
    let count: u64 = saved.patches.iter().map(|run| u64::from(run.1)).sum();
    let fits = area.within(map) == area
        && area.width().max(area.height()) <= 2 * limits::SEARCH_REACH as usize + 1
        && [0, (area.width() * area.height()) as u64].contains(&count);
    let runs = fits.then_some(&saved.patches)?.iter();
    let glance = |&(at, level): &(Point, f64)| (Cell::of(at), level);
    let mut belief = Belief {
        seeker: saved.seeker,
        quarry: saved.quarry,
        origin: saved.origin,
        since: saved.since,
        speed: saved.speed,
        visibility: saved.visibility,
        steps: saved.steps,
        is_second_sweep: saved.is_second_sweep,
        wanted: saved.wanted,
        claim: saved.claim,
        glances: saved.glances.iter().map(glance).collect(),
        area,
        patches: runs.flat_map(|&(patch, count)| (0..count).map(move |_| Patch(patch))).collect(),
        front: Vec::new(),
    };
    belief.front = belief.cells().filter(|it| it.1.has(Patch::QUEUED)).map(|it| it.0).collect();
    Some(belief)
}
