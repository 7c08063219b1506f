//! How one belief spreads, and is cleared.

use super::flood::Flood;
use crate::eval::{Eval, Reader};
use crate::routes::{STEPS, is_open};
use crate::senses::{self, Outlook};
use crate::world::{Belief, Patch, Track};
use glassmind_lang::base::{EntityId, limits, time};
use glassmind_lang::map::{Area, Cell, Grid};
use glassmind_lang::program::Stat;

/// Hidden cells count as the nearest if they are at most this many steps further than the first.
/// The quarry may be at the far edge of its cell, and the belief spreads in whole steps.
const HEAD_START: u32 = 1;
/// So many steps of spreading make one of a patch's lateness.
const STEPS_PER_LATENESS: u64 = 4;
/// After more steps than this in one tick, a belief has been everywhere that it usefully can.
const MOST_STEPS_AT_ONCE: u64 = 400;

/// Whether the seeker would have noticed the quarry in a cell.
type Watched<'a> = &'a dyn Fn(Cell) -> bool;

impl Belief {
    pub(super) fn new(reader: Reader, seeker: EntityId, track: &Track) -> Self {
        let stat = |stat| reader.stat(reader.entity(track.who), stat);
        Self {
            seeker,
            quarry: track.who,
            origin: track.at,
            since: track.when,
            speed: stat(Stat::Speed).max(0.0),
            // One who turns invisible has vanished in plain view, as far as a seeker can tell.
            visibility: Some(stat(Stat::Visibility).min(1.0)).filter(|&it| it > 0.0).unwrap_or(1.0),
            steps: 0,
            is_second_sweep: false,
            wanted: reader.state.clock,
            claim: None,
            glances: Vec::new(),
            area: Area::around(reader.state.grid.area().closest(Cell::of(track.at)), 0),
            patches: Vec::new(),
            front: Vec::new(),
        }
    }

    pub(super) fn starts_at(&self, track: &Track) -> bool {
        (self.origin, self.since) == (track.at, track.when)
    }

    /// Brings it up to the present, with what the seeker has in view now.
    pub(super) fn advance(&mut self, reader: Reader) -> Eval<()> {
        let (age, seeker) = (reader.state.age(self.since), reader.entity(self.seeker));
        if age == 0 || seeker.sighting(self.quarry).is_some() {
            return Ok(());
        }
        let (outlook, is_new) = (Outlook::of(reader, seeker)?, self.patches.is_empty());
        let is_slow = self.glance(reader, outlook.as_ref());
        let (glances, visibility) = (self.glances.clone(), self.visibility);
        let watched = |cell: Cell| match &outlook {
            Some(_) if is_slow => senses::is_glimpse(glance_at(&glances, cell)),
            Some(outlook) => outlook.reach_to(cell.centre(), visibility).is_some(),
            None => false,
        };
        // What it has in view now says nothing of what the quarry did long before.
        let is_late = is_new && age > time::TICKS_PER_SECOND;
        let barrier: Watched = if is_late { &|_| false } else { &watched };
        if is_new {
            self.patches = vec![Patch(0)];
            self.seed(reader, barrier)?;
        }
        let due = (self.speed * time::seconds(age)) as u64;
        if due > self.steps {
            let closed = reader.closed_cells(self.quarry, self.bounds(&reader.state.grid))?;
            let mut idle = 0;
            // After a step of each sort that gets nowhere, no other would.
            for _ in 0..(due - self.steps).min(MOST_STEPS_AT_ONCE) {
                idle = if self.spread(&reader.state.grid, &closed, barrier) { 0 } else { idle + 1 };
                if idle == 2 {
                    break;
                }
            }
            self.steps = due;
        }
        let mut has_cleared = false;
        let mut clear = |belief: &mut Self, cell| {
            belief.change(cell, Patch::CLEARED, Patch::POSSIBLE);
            belief.queue(&reader.state.grid, cell);
            has_cleared = true;
        };
        if is_slow {
            for &(cell, level) in &glances {
                if senses::is_glimpse(level) && self.patch(cell).has(Patch::POSSIBLE) {
                    clear(self, cell);
                }
            }
        } else if let Some(outlook) = &outlook {
            for cell in outlook.eye.bounds.within(self.area).cells() {
                if self.patch(cell).has(Patch::POSSIBLE) && watched(cell) {
                    clear(self, cell);
                }
            }
        }
        if has_cleared { self.renew(reader, &watched) } else { Ok(()) }
    }

    /// With no fresh cell left, the quarry must have got further than was thought, or doubled back.
    pub(super) fn renew(&mut self, reader: Reader, watched: Watched) -> Eval<()> {
        let is_spent = |belief: &Self| !belief.patches.iter().any(|patch| patch.is_fresh());
        if is_spent(self) {
            self.seed(reader, watched)?;
        }
        if is_spent(self) && !std::mem::replace(&mut self.is_second_sweep, true) {
            let possible = self.patches.iter_mut().filter(|patch| patch.has(Patch::POSSIBLE));
            possible.for_each(|patch| patch.0 &= !Patch::CLEARED);
        }
        Ok(())
    }

    /// Works out how aware the seeker would be of the quarry in each cell. Says whether that takes time.
    fn glance(&mut self, reader: Reader, outlook: Option<&Outlook>) -> bool {
        let seeker = reader.entity(self.seeker);
        let (notice_time, before) =
            (reader.stat(seeker, Stat::NoticeTime), std::mem::take(&mut self.glances));
        let Some(outlook) = outlook.filter(|_| notice_time > 0.0) else { return false };
        let least =
            if self.patches.is_empty() { 1.0 } else { senses::awareness(seeker, self.quarry) };
        self.glances.reserve(before.len() + 8);
        for cell in outlook.eye.bounds.within(self.bounds(&reader.state.grid)).cells() {
            if let Some(reach) = outlook.reach_to(cell.centre(), self.visibility) {
                let distance = seeker.position.distance(cell.centre());
                let seconds = senses::time_to_notice(notice_time, distance, reach);
                let level = senses::risen(glance_at(&before, cell).max(least), seconds);
                self.glances.push((cell, level));
            }
        }
        true
    }

    /// Takes the quarry to be in the hidden cells nearest its origin, of those not yet thought of.
    fn seed(&mut self, reader: Reader, watched: Watched) -> Eval<()> {
        let grid = &reader.state.grid;
        let (bounds, mut nearest) = (self.bounds(grid), None);
        let closed = reader.closed_cells(self.quarry, bounds)?;
        for (cell, steps) in Flood::new(grid, bounds, &closed, self.home(grid)) {
            if nearest.is_some_and(|nearest| steps > nearest + HEAD_START) {
                break;
            } else if is_open(grid, &closed, cell)
                && !self.patch(cell).has(Patch::REACHED)
                && !watched(cell)
            {
                nearest.get_or_insert(steps);
                self.fill(grid, cell);
            }
        }
        Ok(())
    }

    /// By one cell. Every other step is diagonal too, which keeps the front close to a circle.
    /// Says whether it got anywhere.
    fn spread(&mut self, grid: &Grid, closed: &[Cell], watched: Watched) -> bool {
        self.steps += 1;
        let (mut front, mut filled) = (std::mem::take(&mut self.front), Vec::new());
        front.retain(|&cell| {
            let is_free = |dx, dy| is_open(grid, closed, cell.step(dx, dy));
            let leads_here = |&(dx, dy): &(i32, i32)| {
                self.patch(cell.step(dx, dy)).has(Patch::POSSIBLE)
                    && (dx * dy == 0 || (is_free(dx, 0) && is_free(0, dy)))
            };
            let way = STEPS.iter().position(leads_here);
            let Some(way) = way.filter(|_| !self.patch(cell).has(Patch::POSSIBLE)) else {
                self.change(cell, 0, Patch::QUEUED);
                return false;
            };
            if (way < 4 || self.steps.is_multiple_of(2)) && is_free(0, 0) && !watched(cell) {
                filled.push(cell);
            }
            true
        });
        self.front = front;
        filled.iter().for_each(|&cell| self.fill(grid, cell));
        !filled.is_empty()
    }

    fn fill(&mut self, grid: &Grid, cell: Cell) {
        self.make_room(grid, cell);
        let lateness = (self.steps / STEPS_PER_LATENESS).min(Patch::LATEST.into()) as u8;
        let first = if self.patch(cell).has(Patch::REACHED) { 0 } else { lateness << 4 };
        self.change(cell, first | Patch::REACHED | Patch::POSSIBLE, 0);
        self.queue_around(grid, cell);
    }

    pub(super) fn queue_around(&mut self, grid: &Grid, cell: Cell) {
        STEPS.into_iter().for_each(|(dx, dy)| self.queue(grid, cell.step(dx, dy)));
    }

    pub(super) fn queue(&mut self, grid: &Grid, cell: Cell) {
        if !self.patch(cell).has(Patch::POSSIBLE | Patch::QUEUED)
            && grid.is_walkable(cell)
            && self.make_room(grid, cell)
        {
            self.change(cell, Patch::QUEUED, 0);
            self.front.push(cell);
        }
    }

    pub(super) fn change(&mut self, cell: Cell, set: u8, unset: u8) {
        if let Some(index) = self.index(cell) {
            self.patches[index].0 = self.patches[index].0 & !unset | set;
        }
    }

    /// Grows the area to hold a cell, unless that is out of bounds. The sizes are fixed, so that the
    /// outcome does not depend on which cell asks first.
    pub(super) fn make_room(&mut self, grid: &Grid, cell: Cell) -> bool {
        if self.area.contains(cell) {
            return true;
        }
        let around = |share| Area::around(self.home(grid), limits::SEARCH_REACH / share);
        let Some(area) = [8, 4, 2, 1].map(around).into_iter().find(|it| it.contains(cell)) else {
            return false;
        };
        let area = area.within(grid.area()).joined(self.area);
        (self.patches, self.area) = (area.cells().map(|cell| self.patch(cell)).collect(), area);
        true
    }

    fn home(&self, grid: &Grid) -> Cell {
        grid.area().closest(Cell::of(self.origin))
    }

    /// Holds every cell that it may ever reach.
    pub(super) fn bounds(&self, grid: &Grid) -> Area {
        Area::around(self.home(grid), limits::SEARCH_REACH).within(grid.area())
    }
}

fn glance_at(glances: &[(Cell, f64)], cell: Cell) -> f64 {
    let found = glances.binary_search_by_key(&(cell.y, cell.x), |(it, _)| (it.y, it.x));
    found.map_or(0.0, |index| glances[index].1)
}
