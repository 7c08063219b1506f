//! An entity's activated effects: their tickets, and how the rules let them be used now.

use super::pressure::{Casting, Matcher};
use super::targets::{Aim, Aimed, Miss};
use super::wants::Want;
use super::weighing::{Scales, Weight};
use crate::eval::Reader;
use crate::world::Failure;
use glassmind_lang::base::EntityId;
use glassmind_lang::program::{EffectId, Stat, Timing, Who};

/// One activated effect.
#[derive(Clone, Debug)]
pub struct Ability {
    pub effect: EffectId,
    pub cost: f64,
    pub weight: Weight,
    /// Never negative, and none while its predicate fails.
    pub tickets: f64,
    /// The likeliest ways to aim it, if the rules let it be used, wise or not.
    pub ways: Result<Vec<Aimed>, Hindrance>,
}

/// Why the rules do not let an activated effect be used now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    Inactive,
    /// It costs more than all the action points that its owner has in a second.
    TooDear,
    NoTarget(Miss),
}

impl Hindrance {
    /// What comes of using the effect all the same.
    pub fn failure(self, reader: Reader, effect: EffectId) -> Failure {
        match self {
            Self::Inactive => Failure::Inactive(effect),
            Self::TooDear => Failure::TooDear,
            Self::NoTarget(Miss::OutOfReach(target)) => {
                Failure::OutOfReach(reader.entity(target).name.clone())
            }
            Self::NoTarget(Miss::NothingToDrop) => Failure::NothingToDrop,
            Self::NoTarget(Miss::Unsensed(Who::Any(class) | Who::Closest(class))) => {
                Failure::Unsensed(class)
            }
            Self::NoTarget(Miss::Unsensed(_)) => Failure::SourceGone,
        }
    }
}

pub fn abilities(reader: Reader, me: EntityId, wants: &[Want]) -> Vec<Ability> {
    let (scales, mut found) = (Scales::new(Matcher { reader, me }, wants), Vec::<Ability>::new());
    for (effect, _) in reader.sheet().effects(reader.entity(me)) {
        let rule = &reader.program.effects[effect].rule;
        if let Timing::For(cost) = rule.timing
            && found.iter().all(|ability| ability.effect != effect)
        {
            let weight = scales.as_written(&rule.outputs, Casting::own(rule.timing));
            let ways = ways(reader, me, effect, wants);
            let is_off = matches!(ways, Err(Hindrance::Inactive));
            let tickets = if is_off { 0.0 } else { weight.total().max(0.0) };
            found.push(Ability { effect, cost, weight, tickets, ways });
        }
    }
    found
}

pub(crate) fn ways(
    reader: Reader,
    me: EntityId,
    effect: EffectId,
    wants: &[Want],
) -> Result<Vec<Aimed>, Hindrance> {
    let (rule, owner) = (&reader.program.effects[effect].rule, reader.entity(me));
    if !reader.sheet().is_active(owner, effect, None) {
        return Err(Hindrance::Inactive);
    } else if matches!(rule.timing, Timing::For(cost) if cost > reader.stat(owner, Stat::Ap)) {
        return Err(Hindrance::TooDear);
    }
    let aim = Aim { scales: Scales::new(Matcher { reader, me }, wants), source: None };
    aim.ways(&rule.outputs).map_err(Hindrance::NoTarget)
}
