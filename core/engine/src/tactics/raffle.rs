//! What to do next: a draw in proportion to tickets, as the forecasts weigh them.

use super::forecast::Forecast;
use super::judging::{Appraisal, Judge, Mood, Objection};
use super::manoeuvres::{Manoeuvre, charges, errands};
use super::scene::known;
use crate::effects::actions::{self, Ability, Hindrance};
use crate::effects::deriving::wants;
use crate::effects::points_left;
use crate::effects::targets::{Stroke, wants_for};
use crate::effects::wants::Want;
use crate::eval::{Reader, Stage};
use crate::world::{Draw, Happening};
use glassmind_lang::base::EntityId;
use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::program::{EffectId, Value};

/// An action that the forecast finds good holds at least this many tickets.
pub const LEAST_TICKETS: f64 = 0.5;
/// An action takes a tenth of a second and leaves the rest for walking, so a walk holds this many.
pub const WALKING_TICKETS: f64 = 0.1;
/// Added to every gain, so that gains which are all next to nothing leave the tickets to decide.
const EVEN: f64 = 0.05;

/// One activated effect.
#[derive(Clone, Debug)]
pub struct Entry {
    pub ability: Ability,
    /// None if it is not allowed now.
    pub appraisal: Option<Appraisal>,
    /// From 0 to 1: the square of its gain's share of the best gain.
    pub merit: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeftOut {
    Hindered(Hindrance),
    /// Until the next second.
    OutOfPoints,
    Unwise(Objection),
}

impl Entry {
    pub fn left_out(&self) -> Option<LeftOut> {
        match (&self.ability.ways, &self.appraisal) {
            (Err(why), _) => Some(LeftOut::Hindered(*why)),
            (_, None) => Some(LeftOut::OutOfPoints),
            (_, Some(appraisal)) => appraisal.objection.map(LeftOut::Unwise),
        }
    }

    /// Leaving an action out first gives the same odds as drawing again whenever it comes up.
    pub fn stake(&self) -> f64 {
        self.ability.tickets.max(LEAST_TICKETS) * self.merit
    }
}

pub struct Raffle {
    pub wants: Vec<Want>,
    pub entries: Vec<Entry>,
    /// The best way to walk or stand, and what it expects of that.
    pub manoeuvre: Manoeuvre,
    pub forecast: Forecast,
    /// Where that takes it now, if anywhere.
    pub stop: Option<Value>,
}

impl Raffle {
    pub fn of(reader: Reader, me: EntityId, mood: Mood) -> Self {
        // The caller pays one price for it all.
        let (reader, wants) = (reader.aside(), wants(reader, me));
        let abilities = actions::abilities(reader, me, &wants);
        let judge = Judge::new(reader, me, &wants, &abilities, mood);
        let points = if mood.is_midway { points_left(reader, me) } else { f64::INFINITY };
        let appraise = |it: &Ability| (it.cost <= points + EPSILON).then(|| judge.appraise(it))?;
        let appraisals: Vec<_> = abilities.iter().map(appraise).collect();
        let gain = |it: &Appraisal| if it.objection.is_none() { it.gain + EVEN } else { 0.0 };
        let best = appraisals.iter().flatten().map(gain).fold(EVEN, f64::max);
        let entry = |(ability, appraisal): (Ability, Option<Appraisal>)| {
            let share = appraisal.as_ref().map_or(0.0, gain) / best;
            Entry { ability, appraisal, merit: share * share }
        };
        let ((manoeuvre, forecast), stop) = (judge.baseline.clone(), judge.stop());
        let entries = abilities.into_iter().zip(appraisals).map(entry).collect();
        Self { wants, entries, manoeuvre, forecast, stop }
    }

    pub fn walking_stake(&self) -> f64 {
        if self.stop.is_some() { WALKING_TICKETS } else { 0.0 }
    }

    pub fn total(&self) -> f64 {
        self.entries.iter().map(Entry::stake).sum::<f64>() + self.walking_stake()
    }
}

/// The holder of the ticket that lies `share` of the way through them all.
pub fn winner(tickets: &[f64], share: f64) -> Option<usize> {
    let (drawn, mut passed) = (share * tickets.iter().sum::<f64>(), 0.0);
    let holds_it = |&held: &f64| {
        passed += held;
        drawn < passed
    };
    // Rounding may put the very last ticket at the total.
    tickets.iter().position(holds_it).or_else(|| tickets.iter().rposition(|&held| held > 0.0))
}

/// An action, or else where to walk, if anywhere.
pub(crate) fn draw(stage: &mut Stage, me: EntityId, mood: Mood) -> Result<EffectId, Option<Value>> {
    let raffle = Raffle::of(stage.reader(), me, mood);
    stage.entity(me).powers.bound_for = raffle.manoeuvre.destination();
    let stakes: Vec<_> =
        raffle.entries.iter().map(Entry::stake).chain([raffle.walking_stake()]).collect();
    let (total, has_actions) = (raffle.total(), raffle.total() > raffle.walking_stake());
    let index = has_actions.then(|| winner(&stakes, stage.entity(me).dice.unit())).flatten();
    let entry = index.and_then(|index| raffle.entries.get(index)).ok_or(raffle.stop)?;
    let (effect, tickets) = (entry.ability.effect, entry.stake());
    let draw = Draw { effect, tickets, total, when: stage.state.clock };
    stage.entity(me).powers.last_draw = Some(draw);
    stage.emit(me, Happening::Drew(draw));
    Ok(effect)
}

pub(crate) fn next_stop(reader: Reader, me: EntityId) -> Option<Value> {
    let (reader, wants) = (reader.aside(), wants(reader, me));
    Judge::new(reader, me, &wants, &actions::abilities(reader, me, &wants), Mood::default()).stop()
}

/// The enemy that it would close in on, or else the item that it would pick up.
pub(crate) fn quarry(reader: Reader, me: EntityId) -> Option<EntityId> {
    let (reader, wants) = (reader.aside(), wants(reader, me));
    let charges = charges(reader, me, &known(reader, me));
    let foe = charges.iter().find(|charge| charge.1).or(charges.first()).map(|charge| charge.0);
    let item =
        || errands(reader, me, &[], &actions::abilities(reader, me, &wants)).first().copied();
    foe.or_else(item)?.target().filter(|&target| !reader.within_reach(me, target))
}

/// The best way to use an activated effect now, whether or not it is worth using.
pub(crate) fn strokes(
    reader: Reader,
    me: EntityId,
    effect: EffectId,
) -> Result<Vec<Stroke>, Hindrance> {
    let reader = reader.aside();
    let wants = wants_for(reader, me, &reader.program.effects[effect].rule.outputs);
    let (ways, mut chosen) = (actions::ways(reader, me, effect, &wants)?, 0);
    if ways.len() > 1 {
        let abilities = actions::abilities(reader, me, &wants);
        let mood = Mood { is_midway: true, ..Mood::default() };
        let judge = Judge::new(reader, me, &wants, &abilities, mood);
        let own = abilities.iter().find(|ability| ability.effect == effect);
        let best = own.and_then(|own| judge.appraise(own));
        chosen = best.map_or(0, |best| best.way);
    }
    Ok(ways[chosen].strokes(&|count| reader.entity(me).dice.below(count)))
}
