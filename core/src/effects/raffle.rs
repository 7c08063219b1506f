//! Which action to take: a draw in proportion to tickets.

use super::pressure::{Aspect, Casting, Matcher, Party, Pressure};
use super::targets::{Aim, Miss, Plan, Stroke, candidates, wants_for};
use super::wants::{Want, wants};
use super::weighing::{Scales, Weight};
use crate::base::{Dice, EntityId};
use crate::eval::{Reader, Stage};
use crate::program::{Check, Class, EffectId, Stat, Timing, Value, Who};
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

    /// The target of an action that has tickets, and lacks only the reach.
    pub fn quarry(&self) -> Option<EntityId> {
        self.entries.iter().find_map(|entry| match entry.left_out {
            Some(LeftOut::NoTarget(Miss::OutOfReach(target))) if entry.tickets > 0.0 => {
                Some(target)
            }
            _ => None,
        })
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
pub fn strokes(reader: Reader, me: EntityId, effect: EffectId) -> Result<Vec<Stroke>, LeftOut> {
    let wants = wants_for(reader, me, &reader.program.effects[effect].rule.outputs);
    let scales = Scales::new(Matcher { reader, me }, &wants);
    aim(scales, effect, Some(&reader.entity(me).dice)).map(|plan| plan.strokes)
}

/// Why the rules do not let an activated effect be used now, if they do not.
pub fn hindrance(reader: Reader, me: EntityId, effect: EffectId) -> Option<LeftOut> {
    aim(Scales::new(Matcher { reader, me }, &[]), effect, None).err()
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

/// Where walking would help when there is nothing to draw: out of a place that it avoids, to an item
/// that it wants to carry, or else, unless it would be giving up a place that it wants to be in,
/// toward such a place or a target.
pub fn next_stop(reader: Reader, me: EntityId) -> Option<Value> {
    let (raffle, entity) = (Raffle::of(reader, me), reader.entity(me));
    let places = || raffle.wants.iter().filter_map(Want::place);
    let unmet = |sought| {
        let mut found = places().filter(|&(_, is_sought, is_met)| is_sought == sought && !is_met);
        found.find_map(|(place, ..)| match place {
            Check::In(room) => Some(Value::Room(room)),
            Check::Within(_, who) => candidates(reader, me, who, None).first().map(|&id| id.into()),
            _ => None,
        })
    };
    let prize =
        raffle.wants.iter().find_map(|want| match (want.pressure, want.derived.as_ref()?) {
            (
                Pressure { of: Party::Me, aspect: Aspect::Holding(Some(kind)), rises: true },
                derived,
            ) if !derived.is_met => {
                candidates(reader, me, Who::Closest(Class { kind, status: None }), None).pop()
            }
            _ => None,
        });
    if let Some(avoided) = unmet(false) {
        let away = reader.point(&avoided).ok()?.heading_to(entity.position);
        Some(entity.position.offset(away.unwrap_or(entity.heading), 2.0).into())
    } else if let Some(prize) = prize {
        Some(prize.into())
    } else if places().any(|(_, is_sought, is_met)| is_sought && is_met) {
        None
    } else {
        unmet(true).or_else(|| raffle.quarry().map(Value::from))
    }
}
