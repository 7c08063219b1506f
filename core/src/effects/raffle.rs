//! Which action to take: a draw in proportion to tickets.

use super::pressure::{Casting, Matcher};
use super::targets::{Aim, Miss, Plan, candidates};
use super::wants::{Want, wants};
use super::weighing::{Scales, Weight};
use crate::base::{Dice, EntityId};
use crate::eval::{Reader, Stage};
use crate::program::{Check, EffectId, Stat, Timing, Value, Who};
use crate::world::{Draw, Happening};

/// One activated effect.
#[derive(Clone, Debug)]
pub struct Entry {
    pub effect: EffectId,
    pub cost: f64,
    pub weight: Weight,
    /// Never negative, and none while its predicate fails.
    pub tickets: f64,
    pub left_out: Option<LeftOut>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeftOut {
    Inactive,
    /// It costs more than all the action points that its owner has in a second.
    TooDear,
    NoTarget(Miss),
    NoTickets,
    /// With the targets at hand it would do nothing, or no more good than harm.
    NotWorthIt,
}

impl Entry {
    /// Whether the rules let it be used, wise or not.
    pub fn is_legal(&self) -> bool {
        !matches!(self.left_out, Some(LeftOut::Inactive | LeftOut::TooDear | LeftOut::NoTarget(_)))
    }

    /// Leaving an action out first gives the same odds as drawing again whenever it comes up.
    pub fn stake(&self) -> f64 {
        if self.left_out.is_some() { 0.0 } else { self.tickets }
    }
}

pub struct Raffle {
    pub wants: Vec<Want>,
    pub entries: Vec<Entry>,
}

impl Raffle {
    pub fn of(reader: Reader, me: EntityId) -> Self {
        let (wants, mut entries) = (wants(reader, me), Vec::<Entry>::new());
        let scales = Scales::new(Matcher { reader, me }, &wants);
        for (effect, _) in reader.sheet().effects(reader.entity(me)) {
            let rule = &reader.program.effects[effect].rule;
            if let Timing::For(cost) = rule.timing
                && entries.iter().all(|entry| entry.effect != effect)
            {
                let (weight, plan) = (
                    scales.as_written(&rule.outputs, Casting::own(rule.timing)),
                    aim(scales, effect, None),
                );
                let tickets = if matches!(plan, Err(LeftOut::Inactive)) {
                    0.0
                } else {
                    weight.total().max(0.0)
                };
                let left_out = match plan {
                    Err(why) => Some(why),
                    Ok(_) if tickets == 0.0 => Some(LeftOut::NoTickets),
                    Ok(plan) => (plan.worth <= 0.0).then_some(LeftOut::NotWorthIt),
                };
                entries.push(Entry { effect, cost, weight, tickets, left_out });
            }
        }
        Self { wants, entries }
    }
}

fn aim(scales: Scales, effect: EffectId, dice: Option<&Dice>) -> Result<Plan, LeftOut> {
    let Matcher { reader, me } = scales.matcher;
    let (rule, owner) = (&reader.program.effects[effect].rule, reader.entity(me));
    if !reader.sheet().is_active(owner, effect, None) {
        return Err(LeftOut::Inactive);
    } else if matches!(rule.timing, Timing::For(cost) if cost > reader.stat(owner, Stat::Ap)) {
        return Err(LeftOut::TooDear);
    }
    Aim { scales, source: None, dice }.plan(&rule.outputs).map_err(LeftOut::NoTarget)
}

/// The best way to use an activated effect now, whether or not it is worth using.
pub fn plan(
    reader: Reader,
    me: EntityId,
    effect: EffectId,
    dice: Option<&Dice>,
) -> Result<Plan, LeftOut> {
    aim(Scales::new(Matcher { reader, me }, &wants(reader, me)), effect, dice)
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

pub fn draw(stage: &mut Stage, me: EntityId) -> Option<EffectId> {
    let entries = Raffle::of(stage.reader(), me).entries;
    let stakes: Vec<_> = entries.iter().map(Entry::stake).collect();
    let total: f64 = stakes.iter().sum();
    let share = (total > 0.0).then(|| stage.entity(me).dice.unit())?;
    let Entry { effect, tickets, .. } = entries[winner(&stakes, share)?];
    let draw = Draw { effect, tickets, total, when: stage.state.clock };
    stage.entity(me).powers.last_draw = Some(draw);
    stage.emit(me, Happening::Drew(draw));
    Some(effect)
}

/// Where walking would help when there is nothing to draw: toward a place that it wants to be in,
/// out of one that it does not, or else, unless it would be giving up its place, toward a target.
pub fn next_stop(reader: Reader, me: EntityId) -> Option<Value> {
    let (Raffle { wants, entries }, at) = (Raffle::of(reader, me), reader.entity(me).position);
    let mut is_in_place = false;
    for derived in wants.iter().filter_map(|want| want.derived.as_ref()) {
        let Some(atom) = derived.atom.filter(|atom| atom.who == Who::Me) else { continue };
        let place = match atom.check {
            Check::In(room) => Value::Room(room),
            Check::Within(_, other)
                if let Some(&closest) = candidates(reader, me, other, None).first() =>
            {
                closest.into()
            }
            _ => continue,
        };
        match (derived.is_met, derived.should_hold == atom.passes) {
            (true, wants_to_be_there) => is_in_place |= wants_to_be_there,
            (false, true) => return Some(place),
            (false, false) => {
                let away =
                    reader.point(&place).ok()?.heading_to(at).unwrap_or(reader.entity(me).heading);
                return Some(at.offset(away, 2.0).into());
            }
        }
    }
    let out_of_reach = |entry: &Entry| match entry.left_out {
        Some(LeftOut::NoTarget(Miss::OutOfReach(target)))
            if entry.tickets > 0.0 && !is_in_place =>
        {
            Some(target.into())
        }
        _ => None,
    };
    entries.iter().find_map(out_of_reach)
}
