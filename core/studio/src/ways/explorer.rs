//! Exploring, in rounds. The attempts of a round all read the same archive, and what they bring is
//! taken in their order, so the number of threads changes nothing.

use super::aim::{Aim, End, players};
use super::archive::Archive;
use super::attempt::{ATTEMPT_BYTES, Attempted, Terms};
use super::effort::Effort;
use super::moves::{Move, Play, Verb};
use super::repertoire::Repertoire;
use super::scales::Scales;
use super::signs::{Ordinary, mix};
use super::threads::each;
use super::tried::Tried;
use glassmind::{EntityId, World};
use glassmind_lang::base::{Dice, Ticks, limits};

/// For how long the world is left alone at first, to learn what happens anyway.
const IDLE_TICKS: Ticks = 600;
const ROUND: std::ops::RangeInclusive<u64> = 8..=64;

pub struct Explorer {
    pub start: World,
    pub terms: Terms,
    pub effort: Effort,
    pub tried: Tried,
    pub found: Option<Vec<Move>>,
    /// What led to the first run-time error.
    pub mishap: Option<Vec<Move>>,
    seed: u64,
    /// Its own, without the planner's.
    attempts: u64,
    archive: Archive,
    /// The ticks that it had explored for at the last discovery.
    discovered: Ticks,
    /// The ticks of its effort that others have had.
    ceded: Ticks,
    /// Whether there is nothing more that it could try.
    is_exhausted: bool,
}

impl Explorer {
    pub fn new(start: &World, aim: Aim, effort: Effort, seed: u64) -> Self {
        let (repertoire, ordinary) = (Repertoire::of(start), Ordinary::starting_from(start));
        let unreadable = start.reader().holds(&aim.until, &aim.scope()).err();
        let mut explorer = Self {
            start: start.clone(),
            tried: Tried::new(unreadable.map(|fault| fault.to_string())),
            archive: Archive::new(start.tick()..aim.deadline),
            terms: Terms { aim, repertoire, ordinary, scales: Scales::starting_from(start) },
            effort,
            found: None,
            mishap: None,
            seed,
            attempts: 0,
            discovered: 0,
            ceded: 0,
            is_exhausted: false,
        };
        explorer.begin();
        explorer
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
        let has_stalled = self.explored() >= self.effort.least.max(3 * self.discovered);
        self.found.is_some() || self.is_exhausted || self.left() == 0 || has_stalled
    }

    fn explored(&self) -> Ticks {
        self.tried.ticks - self.ceded
    }

    /// Counts ticks that were spent on something other than exploring.
    pub fn cede(&mut self, ticks: Ticks) {
        self.tried.ticks += ticks;
        self.ceded += ticks;
    }

    pub fn round(&mut self) {
        let (done, seed) = (self.attempts, self.seed);
        // Each attempt holds worlds of its own until the round ends.
        let room =
            limits::SEARCH_BYTES / 2 / (ATTEMPT_BYTES + 2 * self.terms.scales.weigh(&self.start));
        let count = (done / 16).clamp(*ROUND.start(), *ROUND.end()).min(room.max(1) as u64);
        let count = count.min(self.left().div_ceil(1000));
        let (allowance, terms, archive) = (self.left() / count, &self.terms, &self.archive);
        let (picks, attempts): (Vec<_>, Vec<_>) = each(count, |number| {
            let dice = Dice::new(mix(seed, done + number), "ways");
            let pick = archive.pick(&dice);
            (pick, terms.attempt(archive, archive.arrival(pick), allowance, &dice))
        })
        .into_iter()
        .unzip();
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
        self.attempts += 1;
        self.tried.count(&attempt);
        for new in attempt.candidates {
            self.archive.offer(&new.signs, new.place, new.arrival);
        }
        if self.archive.discoveries > discoveries {
            self.discovered = self.explored();
        }
        match attempt.end {
            Some(End::Reached) => _ = self.found.get_or_insert(attempt.moves),
            Some(End::Erred(_)) => _ = self.mishap.get_or_insert(attempt.moves),
            _ => {}
        }
    }
}
