//! The whole search: it explores a little, then rehearses, and then explores for as long as it may.

use super::aim::Aim;
use super::effort::Effort;
use super::explorer::Explorer;
use super::rehearsal::Rehearsal;
use super::tidier::{Finding, Tidier};
use super::tried::Tried;
use super::way::Way;
use glassmind::World;
use glassmind_lang::base::Ticks;

/// Exploring goes first, since it wins a small level sooner than a rehearsal can begin.
const OPENING_TICKS: Ticks = 5_000;
/// Rehearsals may have a third of the least effort, up to the second of these. With less than the first
/// they would come to nothing.
const REHEARSING_TICKS: [Ticks; 2] = [30_000, 300_000];

pub struct Seeker {
    explorer: Explorer,
    rehearsal: Option<Rehearsal>,
}

impl Seeker {
    /// The search draws from the world's seed.
    pub fn new(start: &World, aim: Aim, effort: Effort) -> Self {
        let allowance = REHEARSING_TICKS[1].min(effort.least / 3);
        let is_worthwhile = allowance >= REHEARSING_TICKS[0];
        Self {
            explorer: Explorer::new(start, aim, effort, start.state().seed),
            rehearsal: is_worthwhile.then(|| Rehearsal::new(start, allowance)).flatten(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.explorer.is_over() || self.rehearsal.as_ref().is_some_and(Rehearsal::has_plan)
    }

    pub fn tried(&self) -> &Tried {
        &self.explorer.tried
    }

    /// Goes on until it is over, or has simulated so many ticks in all.
    pub fn search_until(&mut self, ticks: Ticks) {
        while !self.is_over() && self.tried().ticks < ticks {
            let Self { explorer, rehearsal } = self;
            match rehearsal.as_mut().filter(|_| explorer.tried.ticks >= OPENING_TICKS) {
                Some(it) => {
                    let ticks = it.round(&explorer.terms, &explorer.start, &mut explorer.tried);
                    explorer.cede(ticks);
                }
                None => explorer.round(),
            }
            rehearsal.take_if(|it| it.has_failed());
        }
    }

    /// What the player did before the first run-time error that an attempt ran into.
    pub fn mishap(&self) -> Option<(Way, World)> {
        let Explorer { terms, start, mishap, .. } = &self.explorer;
        mishap.as_ref().map(|moves| Way::of(&terms.aim, start, moves))
    }

    /// Ends the search where it stands. Gives what will tidy its way, if it has found one.
    pub fn conclude(self) -> Result<Tidier, Box<Finding>> {
        let Explorer { start, terms, tried, effort, found, .. } = self.explorer;
        let planner = self.rehearsal.and_then(Rehearsal::into_planner);
        let planned = planner.as_ref().and_then(|it| Some(it.best.as_ref()?.moves.clone()));
        match planned.or(found) {
            Some(moves) => Ok(Tidier::new(start, terms, tried, effort.most, moves, planner)),
            None => Err(Finding { way: None, world: start, tried }.into()),
        }
    }

    /// Searches to the end, and makes any way that it found simple and forgiving.
    pub fn finish(mut self) -> Finding {
        self.search_until(Ticks::MAX);
        self.conclude().map_or_else(|nothing| *nothing, Tidier::finish)
    }

    /// The same for a way that no person is to follow, which is shrunk a little and not graded.
    pub fn finish_roughly(mut self) -> Finding {
        self.search_until(Ticks::MAX);
        self.conclude().map_or_else(|nothing| *nothing, Tidier::finish_roughly)
    }
}
