//! The worlds that a search has come to, and which of them to go on from.
//!
//! Worlds with the same signs make a *milestone*, which has a niche for each place. Every choice
//! favours the seldom tried, so that effort flows to whatever is new.

use std::collections::BTreeMap;
use std::ops::Range;

use super::niche::{Arrival, Merit, Niche};
use super::signs::{Sign, mix};
use glassmind_lang::base::{Dice, Sorting, Ticks};

/// A choice among more than this weighs the newest, and a sample of the others.
const MOST_WEIGHED: usize = 192;

#[derive(Default)]
pub struct Archive {
    /// From the start of the search to its deadline.
    time: Range<Ticks>,
    milestones: Shelf<u64, Milestone>,
    /// For each sign, and for each place, the milestones that have it.
    signs: Shelf<Sign, Sharers>,
    places: Shelf<u64, Sharers>,
    /// How many values of each feature are among the signs.
    values: BTreeMap<u64, u32>,
    pub bytes: usize,
    /// How many niches have been opened.
    pub discoveries: u64,
}

#[derive(Default)]
struct Milestone {
    signs: Vec<Sign>,
    tries: u32,
    /// The most that any of its worlds has had.
    leeway: f64,
    niches: Shelf<u64, Niche>,
}

#[derive(Default)]
struct Sharers {
    tries: u32,
    leeway: f64,
    milestones: Vec<usize>,
}

impl Sharers {
    fn promise(&self) -> f64 {
        freshness(self.tries) * self.leeway
    }
}

/// Where an arrival is kept, until the archive is next changed.
#[derive(Clone, Copy)]
pub struct Pick {
    milestone: usize,
    niche: usize,
    arrival: usize,
}

/// A map whose items also have numbers, in the order in which they came.
struct Shelf<K, T> {
    numbers: BTreeMap<K, usize>,
    items: Vec<(K, T)>,
}

impl<K, T> Default for Shelf<K, T> {
    fn default() -> Self {
        Self { numbers: BTreeMap::new(), items: Vec::new() }
    }
}

impl<K: Ord + Copy, T: Default> Shelf<K, T> {
    fn get(&self, key: K) -> Option<&T> {
        self.numbers.get(&key).map(|&number| &self.items[number].1)
    }

    /// With its number, and whether it is new.
    fn entry(&mut self, key: K) -> (&mut T, usize, bool) {
        let number = *self.numbers.entry(key).or_insert(self.items.len());
        let is_new = number == self.items.len();
        self.items.extend(is_new.then(|| (key, T::default())));
        (&mut self.items[number].1, number, is_new)
    }
}

fn key_of(signs: &[Sign]) -> u64 {
    signs.iter().fold(0, |sum, sign| mix(mix(sum, sign.feature), sign.value))
}

fn freshness(tries: u32) -> f64 {
    let tries = 1.0 + f64::from(tries);
    1.0 / (tries * tries)
}

/// One of the numbers below `count`, each as likely as its weight.
fn favour(dice: &Dice, count: usize, weight: impl Fn(usize) -> f64) -> usize {
    let sampled = if count > MOST_WEIGHED { MOST_WEIGHED * 2 / 3 } else { 0 };
    let newest = count.saturating_sub(MOST_WEIGHED - sampled);
    let candidates = (0..sampled).map(|_| dice.below(newest)).chain(newest..count);
    let mut total = 0.0;
    let running = Vec::from_iter(candidates.map(|number| {
        total += weight(number);
        (number, total)
    }));
    let roll = dice.unit() * total;
    running[running.partition_point(|it| it.1 < roll).min(running.len() - 1)].0
}

impl Archive {
    pub fn new(time: Range<Ticks>) -> Self {
        Self { time, ..Self::default() }
    }

    /// Little can be done from a world that is close to the deadline, however new it is.
    fn leeway(&self, tick: Ticks) -> f64 {
        let left = self.time.end.saturating_sub(tick) as f64
            / (1 + self.time.end - self.time.start) as f64;
        0.001 + left * left * left * left
    }

    fn milestones(&self) -> usize {
        self.milestones.items.len()
    }

    fn milestone(&self, number: usize) -> &Milestone {
        &self.milestones.items[number].1
    }

    fn niche(&self, signs: &[Sign], place: u64) -> Option<&Niche> {
        self.milestones.get(key_of(signs))?.niches.get(place)
    }

    pub fn has(&self, signs: &[Sign], place: u64) -> bool {
        self.niche(signs, place).is_some()
    }

    pub fn wants(&self, signs: &[Sign], place: u64, merit: Merit) -> bool {
        self.niche(signs, place).is_none_or(|niche| niche.wants(merit))
    }

    pub fn offer(&mut self, signs: &[Sign], place: u64, arrival: Arrival) {
        self.bytes += arrival.bytes;
        let dropped = self.open(signs, place, arrival.merit.tick).offer(arrival);
        self.bytes -= dropped.map_or(0, |it| it.bytes);
    }

    fn open(&mut self, signs: &[Sign], place: u64, tick: Ticks) -> &mut Niche {
        let leeway = self.leeway(tick);
        let (milestone, number, is_new) = self.milestones.entry(key_of(signs));
        if is_new {
            milestone.signs = signs.into();
            for &sign in signs {
                let (sharers, _, is_new) = self.signs.entry(sign);
                sharers.milestones.push(number);
                *self.values.entry(sign.feature).or_default() += u32::from(is_new);
            }
        }
        if leeway > milestone.leeway {
            milestone.leeway = leeway;
            for &sign in signs {
                let sharers = self.signs.entry(sign).0;
                sharers.leeway = sharers.leeway.max(leeway);
            }
        }
        let ((niche, _, is_new), sharers) =
            (milestone.niches.entry(place), self.places.entry(place).0);
        sharers.leeway = sharers.leeway.max(leeway);
        if is_new {
            self.discoveries += 1;
            sharers.milestones.push(number);
        }
        niche
    }

    /// Starts from a sign, a place or a milestone. Going by signs keeps a key that has just been
    /// found from being lost among all the mixtures of things that do not matter.
    pub fn pick(&self, dice: &Dice) -> Pick {
        let among = |numbers: &[usize]| {
            numbers[favour(dice, numbers.len(), |at| self.promise(numbers[at]))]
        };
        let (roll, signs, places) = (dice.unit(), &self.signs.items, &self.places.items);
        let (milestone, place) = if roll < 0.45 && !signs.is_empty() {
            let weight =
                |at: usize| signs[at].1.promise() / f64::from(self.values[&signs[at].0.feature]);
            (among(&signs[favour(dice, signs.len(), weight)].1.milestones), None)
        } else if roll < 0.65 {
            let (place, sharers) = &places[favour(dice, places.len(), |at| places[at].1.promise())];
            (among(&sharers.milestones), Some(place))
        } else if roll < 0.7 {
            (0, None)
        } else {
            (favour(dice, self.milestones(), |number| self.promise(number)), None)
        };
        let niches = &self.milestone(milestone).niches;
        let promise =
            |niche: &Niche| freshness(niche.tries) * self.leeway(niche.arrivals[0].merit.tick);
        let niche = place.map_or_else(
            || favour(dice, niches.items.len(), |at| promise(&niches.items[at].1)),
            |place| niches.numbers[place],
        );
        Pick { milestone, niche, arrival: niches.items[niche].1.pick(dice) }
    }

    /// Of two milestones that are tried alike, the one with fewer signs has less that is needless.
    fn promise(&self, number: usize) -> f64 {
        let milestone = self.milestone(number);
        freshness(milestone.tries) * milestone.leeway * freshness(milestone.signs.len() as u32)
    }

    pub fn arrival(&self, pick: Pick) -> (&[Sign], &Arrival) {
        let milestone = self.milestone(pick.milestone);
        (&milestone.signs, &milestone.niches.items[pick.niche].1.arrivals[pick.arrival])
    }

    pub fn count_try(&mut self, pick: Pick, wear: f64) {
        let milestone = &mut self.milestones.items[pick.milestone].1;
        let (place, niche) = &mut milestone.niches.items[pick.niche];
        milestone.tries += 1;
        niche.tries += 1;
        niche.arrivals[pick.arrival].merit.wear += wear;
        self.places.entry(*place).0.tries += 1;
        milestone.signs.iter().for_each(|&sign| self.signs.entry(sign).0.tries += 1);
    }

    /// Drops the least promising worlds until the rest take no more than `bytes`. The first stays.
    pub fn thin(&mut self, bytes: usize, dice: &Dice) {
        let (old, mut ranked) = (std::mem::replace(self, Self::new(self.time.clone())), Vec::new());
        for (number, (_, milestone)) in old.milestones.items.iter().enumerate() {
            let sharers = milestone.signs.iter().filter_map(|&sign| old.signs.get(sign));
            let commonness = sharers.map(|it| it.milestones.len()).min().unwrap_or(1) as f64;
            for (index, (_, niche)) in milestone.niches.items.iter().enumerate() {
                let staleness = commonness * f64::from(2 + niche.tries) * (0.5 + dice.unit());
                let staleness = if (number, index) == (0, 0) { 0.0 } else { staleness };
                let arrivals = (1u32..).zip(&niche.arrivals);
                ranked.extend(arrivals.map(|(rank, it)| {
                    (staleness * f64::from(rank * rank), it.bytes, number, index)
                }));
            }
        }
        ranked.order_by(|a, b| a.0.total_cmp(&b.0));
        let mut kept = BTreeMap::<_, usize>::new();
        for (_, size, number, index) in ranked {
            if self.bytes + size > bytes && !kept.is_empty() {
                break;
            }
            self.bytes += size;
            *kept.entry((number, index)).or_default() += 1;
        }
        for (number, (key, milestone)) in old.milestones.items.into_iter().enumerate() {
            for (index, (place, mut niche)) in milestone.niches.items.into_iter().enumerate() {
                let Some(&count) = kept.get(&(number, index)) else { continue };
                niche.arrivals.truncate(count);
                let quickest = niche.arrivals[0].merit.tick;
                *self.open(&milestone.signs, place, quickest) = niche;
                self.milestones.entry(key).0.tries = milestone.tries;
            }
        }
        let tries = |old: Option<&Sharers>| old.map_or(0, |it| it.tries);
        self.signs.items.iter_mut().for_each(|(key, it)| it.tries = tries(old.signs.get(*key)));
        self.places.items.iter_mut().for_each(|(key, it)| it.tries = tries(old.places.get(*key)));
        self.discoveries = old.discoveries;
    }
}
