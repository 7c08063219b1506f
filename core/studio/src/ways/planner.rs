//! Plans a way afresh from its [outline](super::outline), as a person would: with few orders, each
//! given when there is time to spare. Shrinking cannot do that where NPCs react, since there any
//! change to a way spoils all that follows.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::attempt::Terms;
use super::draft::{Brief, Draft};
use super::grade::EASY;
use super::outline::Objective;
use super::signs::{block, mix};
use super::threads::each;
use super::tried::Tried;
use glassmind::World;
use glassmind_lang::base::{Dice, Ticks, limits};

/// How many drafts are gone on from at once.
const ROUND: u64 = 4;
/// For one objective.
const MOST_DRAFTS: usize = 120;
/// An easy plan is kept once it has stood for this long.
const SETTLING_TICKS: Ticks = 15_000;

/// What counts against a draft, in orders: each NPC that it has stirred, each try of it or of
/// another in its place, a try that led nowhere, and the way that it still has to go.
const STIRRED: f64 = 3.0;
const TRIED: f64 = 0.3;
const DOOMED: f64 = 2.0;
const CELLS_PER_ORDER: f64 = 5.0;

/// A draft, and what decides when it is next gone on from.
struct Lead {
    draft: Arc<Draft>,
    place: u64,
    /// What is against it besides its burden, in orders.
    handicap: f64,
}

/// The drafts that are on one objective.
#[derive(Default)]
struct Leads {
    all: Vec<Lead>,
    /// By place.
    tries: BTreeMap<u64, f64>,
}

pub struct Planner {
    objectives: Arc<[Objective]>,
    by_objective: Vec<Leads>,
    pub best: Option<Draft>,
    /// The burden that a plan must be below.
    bound: f64,
    pub spent: Ticks,
    /// What had been spent when the best was found.
    improved: Ticks,
    /// That of the next round's dice.
    seed: u64,
}

impl Leads {
    fn rank(&self, brief: &Brief, lead: &Lead) -> f64 {
        brief.burden(&lead.draft) + lead.handicap + self.tries.get(&lead.place).unwrap_or(&0.0)
    }

    /// The indices of the best and the worst.
    fn by_rank(&self, brief: &Brief, jitter: impl Fn() -> f64) -> Option<(usize, usize)> {
        let ranks = Vec::from_iter(self.all.iter().map(|it| self.rank(brief, it) + jitter()));
        let compare = |a: &usize, b: &usize| ranks[*a].total_cmp(&ranks[*b]);
        (0..ranks.len()).min_by(compare).zip((0..ranks.len()).max_by(compare))
    }
}

impl Planner {
    /// Needs at least one objective. Planners of one world that have different numbers draw differently.
    pub fn new(
        terms: &Terms,
        start: &World,
        objectives: Vec<Objective>,
        bound: f64,
        number: u64,
    ) -> Self {
        let by_objective = objectives.iter().map(|_| Leads::default()).collect();
        let (objectives, seed) =
            (Arc::<[Objective]>::from(objectives), mix(start.state().seed, number));
        let brief = Brief { terms, start, objectives: &objectives.clone() };
        let mut planner =
            Self { objectives, by_objective, best: None, bound, spent: 0, improved: 0, seed };
        planner.offer(&brief, brief.blank());
        planner
    }

    pub fn is_over(&self) -> bool {
        let is_easy = self.best.as_ref().is_some_and(|best| best.margin >= EASY);
        (is_easy && self.spent >= self.improved + SETTLING_TICKS)
            || self.by_objective.iter().all(|leads| leads.all.is_empty())
    }

    /// Counts its trials as attempts, and gives the ticks that it simulated. What the drafts bring is
    /// taken in their order, so the number of threads changes nothing.
    pub fn round(&mut self, terms: &Terms, start: &World, tried: &mut Tried) -> Ticks {
        let brief = &Brief { terms, start, objectives: &self.objectives.clone() };
        let (seed, before) = (self.seed, self.spent);
        self.seed = mix(seed, ROUND);
        let dice = Dice::new(seed, "planning");
        let leads = Vec::from_iter((0..ROUND).filter_map(|_| self.pick(brief, &dice)));
        let results = each(leads.len() as u64, |number| {
            let (Lead { draft: old, .. }, mut spent) = (&leads[number as usize], 0);
            let draft =
                if old.is_tried() { old.clone() } else { brief.try_late(old, &mut spent).into() };
            let dice = Dice::new(mix(seed, number), "drafting");
            // One that has turned out to be pressed for time must wait for its turn again.
            let is_as_hoped = draft.margin == old.margin;
            let drafts = is_as_hoped.then(|| brief.extend(&draft, &dice, &mut spent));
            (draft, drafts, spent)
        });
        for (lead, (draft, drafts, spent)) in leads.into_iter().zip(results) {
            self.spent += spent;
            let (drafts, trials) = drafts.unzip();
            trials.iter().flatten().for_each(|tracks| tried.trace(tracks));
            let wear = |drafts: &Vec<_>| if drafts.is_empty() { DOOMED } else { TRIED };
            let handicap = lead.handicap + drafts.as_ref().map_or(0.0, wear);
            self.by_objective[draft.objective].all.push(Lead { draft, handicap, ..lead });
            drafts.into_iter().flatten().for_each(|draft| self.offer(brief, draft));
        }
        let bound = self.bound;
        for leads in &mut self.by_objective {
            leads.all.retain(|lead| least_burden(brief, &lead.draft) < bound);
        }
        self.spent - before
    }

    /// Takes out the best lead of one objective. Until there is a plan, the furthest is favoured.
    fn pick(&mut self, brief: &Brief, dice: &Dice) -> Option<Lead> {
        let mut open = Vec::from_iter(self.by_objective.iter_mut().filter(|it| !it.all.is_empty()));
        let is_furthest = self.best.is_none() && dice.unit() < 0.25;
        let last = open.len().checked_sub(1)?;
        let leads = open.swap_remove(if is_furthest { last } else { dice.below(last + 1) });
        let lead = leads.all.swap_remove(leads.by_rank(brief, || 0.7 * dice.unit())?.0);
        *leads.tries.entry(lead.place).or_default() += TRIED;
        Some(lead)
    }

    fn offer(&mut self, brief: &Brief, draft: Draft) {
        if least_burden(brief, &draft) >= self.bound {
            return;
        }
        let Some(leads) = self.by_objective.get_mut(draft.objective) else {
            let plan = brief.try_late(&draft, &mut self.spent);
            if brief.burden(&plan) >= self.bound {
                return;
            }
            let plan = brief.grade(plan, &mut self.spent);
            if brief.burden(&plan) < self.bound {
                (self.bound, self.improved) = (brief.burden(&plan), self.spent);
                self.best = Some(plan);
            }
            return;
        };
        let (cell, distance) = brief.bearings(&draft);
        let handicap = distance / CELLS_PER_ORDER + STIRRED * draft.stir() as f64;
        // A lead holds its own world and a late one, or else those of the draft before it.
        let room = limits::SEARCH_BYTES
            / brief.objectives.len()
            / (3 * brief.terms.scales.weigh(&draft.world));
        leads.all.push(Lead { draft: draft.into(), place: block(cell.centre(), 3), handicap });
        if leads.all.len() > room.clamp(1, MOST_DRAFTS) {
            let worst = leads.by_rank(brief, || 0.0).map_or(0, |ends| ends.1);
            leads.all.swap_remove(worst);
        }
    }
}

/// Each objective that is left takes an order.
fn least_burden(brief: &Brief, draft: &Draft) -> f64 {
    brief.burden(draft) + (brief.objectives.len() - draft.objective) as f64
}
