//! The search, in rounds. The attempts of a round all read the same archive, and what they bring is
//! taken in their order, so the number of threads changes nothing.

use super::aim::{Aim, End, players};
use super::archive::Archive;
use super::attempt::{ATTEMPT_BYTES, Attempted, Terms, weight};
use super::grade::Grader;
use super::moves::{Move, Play, Verb};
use super::repertoire::Repertoire;
use super::shrink::shrink;
use super::signs::{Ordinary, mix};
use super::tried::Tried;
use super::way::Way;
use glassmind::{EntityId, World};
use glassmind_lang::base::{Dice, Ticks, limits};

/// The usual effort for a world of up to `USUAL_CAST` creatures. A larger one's ticks cost more.
const USUAL_EFFORT: Ticks = 3_000_000;
const USUAL_CAST: usize = 12;
const LEAST_EFFORT: Ticks = 50_000;
/// For how long the world is left alone at first, to learn what happens anyway.
const IDLE_TICKS: Ticks = 600;
const SHRINKING_TICKS: Ticks = 200_000;
const ROUGH_SHRINKING_TICKS: Ticks = 25_000;
const EASING_TICKS: Ticks = 40_000;
const ROUND: std::ops::RangeInclusive<u64> = 8..=64;

/// How many ticks a search may simulate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// After this many, it stops once two thirds of its ticks have gone by without a discovery.
    least: Ticks,
    pub most: Ticks,
}

impl Effort {
    pub fn exactly(ticks: Ticks) -> Self {
        Self { least: ticks, most: ticks }
    }

    pub fn usual(world: &World) -> Self {
        let cast = world.entities().filter(|body| body.is_creature()).count().max(USUAL_CAST);
        Self::exactly((USUAL_EFFORT * USUAL_CAST as u64 / cast as u64).max(LEAST_EFFORT))
    }

    /// The same, but it may give up sooner where there is little ground and little time.
    pub fn fitting(world: &World, within: Ticks) -> Self {
        let (grid, most) = (&world.state().grid, Self::usual(world).most);
        let cells = grid.area().cells().filter(|&cell| grid.is_walkable(cell)).count() as u64;
        Self { least: within.saturating_mul(10 * cells).clamp(LEAST_EFFORT, most), most }
    }
}

/// How a search came out.
pub struct Finding {
    pub way: Option<Way>,
    /// At the end of the way, or else as it was.
    pub world: World,
    pub tried: Tried,
}

pub struct Seeker {
    start: World,
    terms: Terms,
    effort: Effort,
    archive: Archive,
    tried: Tried,
    /// The ticks that had been simulated at the last discovery.
    discovered: Ticks,
    found: Option<Vec<Move>>,
    /// What led to the first run-time error.
    mishap: Option<Vec<Move>>,
    /// Whether there is nothing more that it could try.
    is_exhausted: bool,
}

impl Seeker {
    /// The search draws from the world's seed.
    pub fn new(start: &World, aim: Aim, effort: Effort) -> Self {
        let (repertoire, ordinary) = (Repertoire::of(start), Ordinary::starting_from(start));
        let unreadable = start.reader().holds(&aim.until, &aim.scope()).err();
        let mut seeker = Self {
            start: start.clone(),
            tried: Tried::new(unreadable.map(|fault| fault.to_string())),
            archive: Archive::new(start.tick()..aim.deadline),
            terms: Terms { aim, repertoire, ordinary },
            effort,
            discovered: 0,
            found: None,
            mishap: None,
            is_exhausted: false,
        };
        seeker.begin();
        seeker
    }

    fn begin(&mut self) {
        let (start, Terms { aim, ordinary, .. }) = (&self.start, &mut self.terms);
        if aim.judge(start) == Err(End::Reached) {
            return self.found = Some(Vec::new());
        }
        let has_player = players(start.reader()).any(|player| player.is_alive());
        let wait = |ticks| Move::lasting(EntityId::NOBODY, Verb::Wait, ticks);
        let (mut play, idle) = (Play::new(aim, start), wait(IDLE_TICKS.min(self.effort.most / 2)));
        ordinary.admit(start, aim);
        _ = play.make_watched(&idle, |world, _| ordinary.admit(world, aim));
        self.tried.ticks += play.world.tick() - start.tick();

        let Some(first) = self.terms.candidate(&self.archive, start, Vec::new) else { return };
        let mut moves = Some(vec![if has_player { idle } else { wait(Ticks::MAX) }]);
        let attempt =
            self.terms.follow(&self.archive, &first.arrival, self.left(), |_| moves.take());
        self.archive.offer(&first.signs, first.place, first.arrival);
        self.take(attempt);
        self.is_exhausted =
            !has_player || self.start.state().ending.as_ref().is_some_and(|it| !it.won);
    }

    fn left(&self) -> Ticks {
        self.effort.most.saturating_sub(self.tried.ticks)
    }

    pub fn is_over(&self) -> bool {
        let has_stalled = self.tried.ticks >= self.effort.least.max(3 * self.discovered);
        self.found.is_some() || self.is_exhausted || self.left() == 0 || has_stalled
    }

    pub fn tried(&self) -> &Tried {
        &self.tried
    }

    /// Goes on until it is over, or has simulated so many ticks in all.
    pub fn search_until(&mut self, ticks: Ticks) {
        while !self.is_over() && self.tried.ticks < ticks {
            self.round();
        }
    }

    fn round(&mut self) {
        let (done, seed) = (self.tried.attempts, self.start.state().seed);
        // Each attempt holds worlds of its own until the round ends.
        let room = limits::SEARCH_BYTES / 2 / (ATTEMPT_BYTES + 2 * weight(&self.start));
        let count = (done / 16).clamp(*ROUND.start(), *ROUND.end()).min(room.max(1) as u64);
        let count = count.min(self.left().div_ceil(1000));
        let (allowance, terms, archive) = (self.left() / count, &self.terms, &self.archive);
        let (picks, attempts): (Vec<_>, Vec<_>) = each(count, |number| {
            let dice = Dice::new(mix(seed, done + number), "ways");
            let pick = archive.pick(&dice);
            (pick, terms.attempt(archive, archive.arrival(pick), allowance, &dice))
        });
        for (&pick, attempt) in picks.iter().zip(&attempts) {
            let is_doomed = attempt.end == Some(End::Lost) && attempt.candidates.is_empty();
            self.archive.count_try(pick, if is_doomed { 2.0 } else { 1.0 });
        }
        attempts.into_iter().for_each(|attempt| self.take(attempt));
        if self.archive.bytes > limits::SEARCH_BYTES {
            self.archive
                .thin(limits::SEARCH_BYTES / 4 * 3, &Dice::new(mix(seed, done), "thinning"));
        }
    }

    fn take(&mut self, attempt: Attempted) {
        let discoveries = self.archive.discoveries;
        self.tried.count(&attempt);
        for new in attempt.candidates {
            self.archive.offer(&new.signs, new.place, new.arrival);
        }
        if self.archive.discoveries > discoveries {
            self.discovered = self.tried.ticks;
        }
        match attempt.end {
            Some(End::Reached) => _ = self.found.get_or_insert(attempt.moves),
            Some(End::Erred(_)) => _ = self.mishap.get_or_insert(attempt.moves),
            _ => {}
        }
    }

    /// What the player did before the first run-time error that an attempt ran into.
    pub fn mishap(&self) -> Option<(Way, World)> {
        self.mishap.as_ref().map(|moves| Way::of(&self.terms.aim, &self.start, moves))
    }

    /// Searches to the end, and makes any way that it found simple, and then forgiving.
    pub fn finish(self) -> Finding {
        self.conclude(true)
    }

    /// The same for a way that no person is to follow, which is shrunk less, and neither eased nor graded.
    pub fn finish_roughly(self) -> Finding {
        self.conclude(false)
    }

    fn conclude(mut self, is_graded: bool) -> Finding {
        self.search_until(Ticks::MAX);
        let Self { start, mut tried, found, archive, terms: Terms { aim, .. }, effort, .. } = self;
        drop(archive);
        let Some(moves) = found else { return Finding { way: None, world: start, tried } };
        let left = |spent| effort.most.saturating_sub(spent);
        let allowance =
            left(tried.ticks).min(if is_graded { SHRINKING_TICKS } else { ROUGH_SHRINKING_TICKS });
        let mut moves = shrink(&aim, &start, moves, allowance, &mut tried.ticks);
        let mut grader = Grader { aim: &aim, start: &start, spent: 0 };
        let forgives =
            is_graded.then(|| grader.ease(&mut moves, left(tried.ticks).min(EASING_TICKS)));
        let (mut way, world) = Way::of(&aim, &start, &moves);
        way.forgives = forgives.unwrap_or(0);
        tried.ticks += grader.spent + way.ticks;
        Finding { way: Some(way), world, tried }
    }
}

#[cfg(not(target_family = "wasm"))]
fn each<A: Send, B: Send>(
    count: u64,
    work: impl Fn(u64) -> (A, B) + Send + Sync,
) -> (Vec<A>, Vec<B>) {
    use rayon::prelude::*;
    (0..count as usize).into_par_iter().map(|number| work(number as u64)).unzip()
}

#[cfg(target_family = "wasm")]
fn each<A, B>(count: u64, work: impl Fn(u64) -> (A, B)) -> (Vec<A>, Vec<B>) {
    (0..count).map(work).unzip()
}
