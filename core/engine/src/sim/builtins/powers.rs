//! The built-ins of effects.

use super::call::Call;
use crate::effects::actions::{Ability, abilities};
use crate::effects::deriving::wants;
use crate::eval::{Eval, Stage, fault, list, wrong_value};
use crate::tactics::judging::Mood;
use crate::tactics::raffle;
use crate::world::Limit;
use glassmind_lang::base::{EntityId, limits};
use glassmind_lang::program::{EffectId, Type, Value};

/// What weighing all of an entity's effects counts for, and what a forecast adds for each.
const STEPS_PER_WEIGHING: usize = 100;
const STEPS_PER_EFFECT: usize = 25;

impl Call<'_> {
    pub(super) fn effect(self, index: usize) -> Eval<EffectId> {
        if let Value::Effect(effect) = self.args[index] {
            Ok(effect)
        } else {
            wrong_value(Type::Effect, &self.args[index])
        }
    }

    /// Whose moves are about to be forecast, once that is paid for.
    pub(super) fn weigher(self) -> Eval<EntityId> {
        let effects = self.reader.sheet().effects(self.reader.entity(self.me()?)).count();
        self.reader.spend(STEPS_PER_WEIGHING + STEPS_PER_EFFECT * effects)?;
        self.me()
    }

    fn abilities(self) -> Eval<Vec<Ability>> {
        self.reader.spend(STEPS_PER_WEIGHING)?;
        Ok(abilities(self.reader, self.me()?, &wants(self.reader, self.me()?)))
    }
}

pub fn tickets(call: Call) -> Eval<Value> {
    let (effect, abilities) = (call.effect(0)?, call.abilities()?);
    Ok(abilities.iter().find(|it| it.effect == effect).map_or(0.0, |it| it.tickets).into())
}

pub fn usable(call: Call) -> Eval<Value> {
    list(call.abilities()?.iter().filter(|it| it.ways.is_ok()).map(|ability| ability.effect))
}

pub fn next_stop(call: Call) -> Eval<Value> {
    Ok(raffle::next_stop(call.reader, call.weigher()?).into())
}

pub fn quarry(call: Call) -> Eval<Value> {
    Ok(raffle::quarry(call.reader, call.weigher()?).into())
}

pub fn draw_move(stage: &mut Stage, me: EntityId, is_impatient: bool) -> Value {
    let drawn = raffle::draw(stage, me, Mood { is_midway: true, is_impatient });
    drawn.map_or_else(Value::from, Value::from)
}

/// Gives an entity an effect of its own, or takes one away.
pub fn grant(stage: &mut Stage, id: EntityId, effect: EffectId, has: bool) -> Eval<()> {
    let effects = &mut stage.entity(id).powers.effects;
    if !has {
        effects.retain(|&own| own != effect);
    } else if !effects.contains(&effect) {
        if effects.len() >= limits::EFFECTS {
            return fault(Limit::Effects);
        }
        effects.push(effect);
    }
    Ok(())
}
