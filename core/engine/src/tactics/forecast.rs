//! Plays a plan on a sketch for ten seconds, and counts what comes of it.

use smallvec::SmallVec;

use super::blows::Opening;
use super::combos::Link;
use super::manoeuvres::Manoeuvre;
use super::scene::{ME, Scene};
use super::sketch::Sketch;
use super::surroundings::Surroundings;
use crate::world::{Life, Side};
use glassmind_lang::base::time::{self, TICKS_PER_SECOND};
use glassmind_lang::base::{EntityId, Id};

pub const SECONDS: u32 = 10;
/// What is a second further off counts for this share.
const DISCOUNT: f64 = 0.95;
/// The worth, in an enemy's points of health, of a second with one more good modifier,
const PER_BOON: f64 = 0.25;
/// and of ending a cell closer to an enemy that it is after.
const PER_CELL: f64 = 0.02;
/// A death counts as this share of the victim's full health on top of what it lost, and its own as
/// this many times that.
const DEATH: f64 = 0.5;
const OWN_DEATH: f64 = 2.0;
/// Differences below this are none.
pub(super) const SLIGHT: f64 = 1e-3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// For each of those in the scene, itself first.
    pub fates: SmallVec<[Fate; 6]>,
    /// Seconds of good modifiers, less those of bad ones.
    pub boons: f64,
    /// The worth of all the health that is won and lost.
    pub(super) fight: f64,
    /// The worth of its modifiers and of where it ends up.
    pub(super) comfort: f64,
    /// The second in which it dies.
    pub(super) end: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fate {
    pub who: EntityId,
    pub side: Option<Side>,
    /// Health won, or lost if negative.
    pub change: f64,
    /// The chance that it dies.
    pub death: f64,
}

impl Forecast {
    fn total(&self, is_enemy: bool, of: fn(&Fate) -> f64) -> f64 {
        self.fates.iter().filter(|it| (it.side == Some(Side::Enemy)) == is_enemy).map(of).sum()
    }

    /// The health that it, its friends and bystanders lose.
    pub(super) fn suffered(&self) -> f64 {
        -self.total(false, |fate| fate.change)
    }

    pub(super) fn dealt(&self) -> f64 {
        -self.total(true, |fate| fate.change)
    }

    pub(super) fn kills(&self) -> bool {
        self.total(true, |fate| fate.death) > 0.0
    }

    /// Whether it pays more health than another, and the fight goes no better for that. A quicker
    /// kill is no reason to take more from its friends than from its enemies.
    pub(super) fn is_dearer_than(&self, other: &Self) -> bool {
        let paid = self.suffered() - other.suffered();
        let by_friends = paid + self.fates[0].change - other.fates[0].change;
        let deaths = |forecast: &Self| forecast.total(false, |fate| fate.death);
        let is_callous = by_friends > SLIGHT
            && paid > self.dealt() - other.dealt()
            && deaths(self) >= deaths(other);
        paid > SLIGHT && (is_callous || self.fight <= other.fight + SLIGHT)
    }

    /// In an enemy's points of health. Comfort never pays for wounds.
    pub(super) fn gain_over(&self, other: &Self) -> f64 {
        let fight = self.fight - other.fight;
        if self.is_dearer_than(other) {
            fight.min(-2.0 * SLIGHT)
        } else {
            fight + self.comfort - other.comfort
        }
    }

    /// Of the outcomes of a gamble. It ends as early as any of them does.
    pub(super) fn mean(mut outcomes: Vec<Self>) -> Self {
        let (count, mut mean) = (outcomes.len() as f64, outcomes.pop().unwrap_or_default());
        let blend = |own: &mut f64, of: &dyn Fn(&Self) -> f64| {
            *own = (*own + outcomes.iter().map(of).sum::<f64>()) / count;
        };
        blend(&mut mean.boons, &|it| it.boons);
        blend(&mut mean.fight, &|it| it.fight);
        blend(&mut mean.comfort, &|it| it.comfort);
        for (index, fate) in mean.fates.iter_mut().enumerate() {
            blend(&mut fate.change, &|it| it.fates[index].change);
            blend(&mut fate.death, &|it| it.fates[index].death);
        }
        mean.end = outcomes.iter().filter_map(|it| it.end).chain(mean.end).min();
        mean
    }
}

/// What is the same in all of one creature's forecasts.
pub(super) struct Situation<'a> {
    pub scene: Scene<'a>,
    pub surroundings: Surroundings<'a>,
    /// The points that it has used in this second, and the ticks that are left of it.
    pub spent: f64,
    pub ticks: u64,
    /// It no longer counts on an enemy that is standing still to come to it.
    pub is_impatient: bool,
    /// What it does once an errand is done.
    pub charge: Manoeuvre,
}

/// An action to begin with, a combination to keep up, and a manoeuvre.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub opening: Option<&'a Opening>,
    /// Whether the opening waits for the next second.
    pub is_put_off: bool,
    pub combo: &'a [Link],
    pub manoeuvre: Manoeuvre,
    /// Whether nobody strikes after the opening, itself included.
    pub is_truce: bool,
}

impl Plan<'_> {
    pub fn on(manoeuvre: Manoeuvre) -> Self {
        Self { opening: None, is_put_off: false, combo: &[], manoeuvre, is_truce: false }
    }
}

impl<'p> Situation<'p> {
    pub fn sketch(&self) -> Sketch<'_, 'p> {
        let mut sketch = Sketch::new(&self.scene, &self.surroundings);
        sketch.entities[ME].powers.spent = self.spent;
        sketch
    }

    pub fn play(&self, plan: Plan) -> Forecast {
        let sketch = self.sketch();
        let cast: SmallVec<_> = self.scene.played().map(|id| (id, sketch.hp(id))).collect();
        let fate = |&(id, _): &(EntityId, f64)| {
            let figure = self.scene.figure(id);
            Fate { who: figure.real, side: figure.side, change: 0.0, death: 0.0 }
        };
        let forecast = Forecast { fates: cast.iter().map(fate).collect(), ..Forecast::default() };
        Play { situation: self, sketch, plan, cast, forecast }.run()
    }
}

struct Play<'a, 'p> {
    situation: &'a Situation<'p>,
    sketch: Sketch<'a, 'p>,
    plan: Plan<'a>,
    /// Who is played, and the health that each had when it was last counted.
    cast: SmallVec<[(EntityId, f64); 8]>,
    forecast: Forecast,
}

impl Play<'_, '_> {
    fn run(mut self) -> Forecast {
        let had_enemies = self.sketch.opponent(ME).is_some();
        let (mut share, mut is_over, mut boons) = (1.0, false, 0.0);
        for second in 0..SECONDS {
            if !is_over {
                self.sketch.has_changed = second == 0;
                self.play_second(second);
                self.count(second, share, &|sketch, id| sketch.hp(id));
                if self.sketch.is_alive(ME) {
                    boons = self.sketch.form(ME).boons;
                }
                is_over = !self.sketch.has_changed
                    || !self.sketch.is_alive(ME)
                    || (had_enemies && self.sketch.opponent(ME).is_none());
            }
            self.forecast.boons += boons;
            self.forecast.comfort +=
                if self.situation.is_impatient { 0.0 } else { share * boons * PER_BOON };
            share *= DISCOUNT;
        }
        self.count(SECONDS, share, &|sketch, id| (sketch.hp(id) - sketch.aftermath(id)).max(0.0));
        if let (Manoeuvre::Charge { .. }, Some(foe)) =
            (self.situation.charge, self.sketch.opponent(ME))
        {
            let gap = self.sketch.at(ME).distance(self.sketch.at(foe)) - self.sketch.form(ME).reach;
            self.forecast.comfort -= PER_CELL * gap.max(0.0);
        }
        self.situation.scene.spare.set(Some(self.sketch.entities));
        self.forecast
    }

    /// All strike, then walk, then strike with the points that they have left. Those who fall in a
    /// round of blows still land their own.
    fn play_second(&mut self, second: u32) {
        let is_first = second == 0;
        let (scene, ticks) =
            (&self.situation.scene, if is_first { self.situation.ticks } else { TICKS_PER_SECOND });
        let is_fighter = |&id: &EntityId| {
            scene.figure(id).fights && self.sketch.is_alive(id) && !self.plan.is_truce
        };
        let others: SmallVec<[_; 8]> = scene.played().filter(is_fighter).collect();
        let used = match self.plan.opening {
            Some(opening) if second == u32::from(self.plan.is_put_off) => {
                self.sketch.fire(ME, &opening.salvo());
                1 + self.act(ticks - 1)
            }
            // To walk when it could strike is to let the points go.
            None if is_first => {
                if self.sketch.hardest_blow(ME).is_some() {
                    self.sketch.entities[ME].powers.spent = f64::INFINITY;
                }
                0
            }
            _ => self.act(ticks),
        };
        let busy: SmallVec<[_; 8]> =
            others.iter().map(|&id| self.sketch.fight(id, ticks)).collect();
        let was_changed = std::mem::take(&mut self.sketch.has_changed);
        if self.sketch.is_alive(ME) {
            let (left, then) = (time::seconds(ticks.saturating_sub(used)), self.situation.charge);
            self.plan.manoeuvre = self.sketch.follow(self.plan.manoeuvre, left, then);
        }
        for (&id, busy) in others.iter().zip(busy) {
            let comes = !self.situation.is_impatient || scene.figure(id).is_walking;
            if comes && self.sketch.is_alive(id) {
                self.sketch.close_in(id, time::seconds(ticks.saturating_sub(busy)));
            }
        }
        if self.sketch.has_changed {
            let standing: SmallVec<[_; 8]> =
                others.into_iter().filter(|&id| self.sketch.is_alive(id)).collect();
            self.act(ticks.saturating_sub(used));
            standing.into_iter().for_each(|id| _ = self.sketch.fight(id, ticks));
        }
        self.sketch.has_changed |= was_changed;
        for &(id, _) in &self.cast {
            if self.sketch.is_alive(id) {
                self.sketch.keep_up(id);
            }
        }
        self.sketch.pass(ticks);
    }

    /// Its combination comes before its blows. Gives the ticks that they take.
    fn act(&mut self, ticks: u64) -> u64 {
        if self.plan.is_truce || !self.sketch.is_alive(ME) {
            return 0;
        }
        let mut used = 0;
        while self.sketch.opponent(ME).is_some() {
            let mut due =
                self.plan.combo.iter().filter(|link| used < ticks && link.is_due(&self.sketch));
            let Some(salvo) = due.find_map(|link| self.sketch.salvo(ME, link.effect)) else {
                return used + self.sketch.fight(ME, ticks - used);
            };
            self.sketch.fire(ME, &salvo);
            used += 1;
        }
        used
    }

    fn count(&mut self, second: u32, share: f64, health: &dyn Fn(&Sketch, EntityId) -> f64) {
        for ((id, before), fate) in self.cast.iter_mut().zip(&mut self.forecast.fates) {
            let weight = self.situation.scene.figures[id.index()].weight;
            if weight == 0.0 || fate.death > 0.0 {
                continue;
            }
            let now = health(&self.sketch, *id);
            let mut change = now - std::mem::replace(before, now);
            fate.change += change;
            if now <= 0.0 {
                let body = &mut self.sketch.entities[*id];
                change -= body.powers.full_hp * DEATH * if *id == ME { OWN_DEATH } else { 1.0 };
                (body.life, fate.death) = (Life::Dead, 1.0);
                self.forecast.end = self.forecast.end.or((*id == ME).then_some(second));
            }
            self.forecast.fight += share * weight * change;
        }
    }
}
