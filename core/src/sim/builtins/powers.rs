//! The built-ins of effects.

use super::Call;
use crate::base::{EntityId, limits};
use crate::effects::raffle::{self, Raffle};
use crate::eval::{Eval, Stage, fault, list};
use crate::program::{EffectId, Value};

/// What weighing all of an entity's effects counts for.
const STEPS_PER_RAFFLE: usize = 100;

impl Call<'_> {
    pub(super) fn effect(self, index: usize) -> Eval<EffectId> {
        if let Value::Effect(effect) = self.args[index] {
            Ok(effect)
        } else {
            fault("expected an effect")
        }
    }

    /// Whose effects are about to be weighed, once that is paid for.
    pub(super) fn weigher(self) -> Eval<EntityId> {
        self.reader.spend(STEPS_PER_RAFFLE)?;
        self.me()
    }
}

pub fn tickets(call: Call) -> Eval<Value> {
    let (effect, entries) = (call.effect(0)?, Raffle::of(call.reader, call.weigher()?).entries);
    Ok(entries
        .iter()
        .find(|entry| entry.effect == effect)
        .map_or(0.0, |entry| entry.tickets)
        .into())
}

pub fn usable(call: Call) -> Eval<Value> {
    let entries = Raffle::of(call.reader, call.weigher()?).entries;
    list(entries.iter().filter(|entry| entry.is_legal()).map(|entry| entry.effect))
}

pub fn next_stop(call: Call) -> Eval<Value> {
    Ok(raffle::next_stop(call.reader, call.weigher()?).into())
}

pub fn quarry(call: Call) -> Eval<Value> {
    Ok(Raffle::of(call.reader, call.weigher()?).quarry().into())
}

/// Gives an entity an effect of its own, or takes one away.
pub fn grant(stage: &mut Stage, id: EntityId, effect: EffectId, has: bool) -> Eval<()> {
    let effects = &mut stage.entity(id).powers.effects;
    if !has {
        effects.retain(|&own| own != effect);
    } else if !effects.contains(&effect) {
        if effects.len() >= limits::EFFECTS {
            return fault(format!("an entity may have at most {} effects", limits::EFFECTS));
        }
        effects.push(effect);
    }
    Ok(())
}
