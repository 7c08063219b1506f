//! The state of effects in its saved form, in both directions.

use super::capture::Capture;
use super::model as saved;
use super::restore::Binder;
use crate::world::{Boon, Draw, Powers, Provocation};
use glassmind_lang::base::words::fold;
use glassmind_lang::program::{Compiled, EffectId, Output, Trigger, Value};

fn plain_outputs(program: &Compiled, effect: EffectId) -> impl Iterator<Item = &Output> {
    program.effects[effect].rule.outputs.iter().flat_map(Output::leaves)
}

impl Capture<'_> {
    pub fn powers(self, powers: &Powers) -> saved::Powers {
        let effect = |effect: EffectId| self.value(&effect.into());
        let boon = |boon: &Boon| {
            let is_it = |output: &Output| matches!(output, Output::Modify(modifier, _) if *modifier == boon.modifier);
            let output = plain_outputs(self.0, boon.effect).position(is_it).unwrap_or(0) as u32;
            saved::Boon { effect: effect(boon.effect), output, until: boon.until }
        };
        saved::Powers {
            effects: powers.effects.iter().copied().map(effect).collect(),
            full_hp: powers.full_hp,
            spent: powers.spent,
            uses: powers
                .uses
                .iter()
                .map(|(&effect, &count)| (fold(&self.0.effects[effect].name), count))
                .collect(),
            boons: powers.boons.iter().map(boon).collect(),
            last_draw: powers
                .last_draw
                .map(|draw| (effect(draw.effect), draw.tickets, draw.total, draw.when)),
            bound_for: (powers.bound_for != Value::None).then(|| self.value(&powers.bound_for)),
        }
    }

    pub fn provocation(
        self,
        &Provocation { owner, trigger, source, status }: &Provocation,
    ) -> saved::Signal {
        let args = [source.into(), status.map(Value::Status).into()].map(|arg| self.value(&arg));
        saved::Signal { to: owner, event: trigger.name().into(), args: args.into() }
    }
}

impl Binder<'_> {
    fn effect(&self, saved: &saved::Value) -> Option<EffectId> {
        if let Value::Effect(effect) = self.value(saved) { Some(effect) } else { None }
    }

    pub fn powers(&self, saved: &saved::Powers) -> Powers {
        let boon = |boon: &saved::Boon| {
            let effect = self.effect(&boon.effect)?;
            let &Output::Modify(modifier, _) =
                plain_outputs(self.program, effect).nth(boon.output as usize)?
            else {
                return None;
            };
            Some(Boon { effect, modifier, until: boon.until })
        };
        let uses = |(name, &count): (&String, _)| {
            Some((self.effect(&saved::Value::Declared(format!("effect {name}").into()))?, count))
        };
        let draw = |&(ref effect, tickets, total, when): &_| {
            Some(Draw { effect: self.effect(effect)?, tickets, total, when })
        };
        Powers {
            effects: saved.effects.iter().filter_map(|effect| self.effect(effect)).collect(),
            full_hp: saved.full_hp,
            spent: saved.spent,
            uses: saved.uses.iter().filter_map(uses).collect(),
            boons: saved.boons.iter().filter_map(boon).collect(),
            last_draw: saved.last_draw.as_ref().and_then(draw),
            bound_for: saved.bound_for.as_ref().map_or(Value::None, |it| self.value(it)),
        }
    }

    pub fn provocation(&self, saved: &saved::Signal) -> Option<Provocation> {
        let source = crate::eval::entity(&self.value(saved.args.first()?)).ok();
        let status = if let Value::Status(status) = self.value(saved.args.get(1)?) {
            Some(status)
        } else {
            None
        };
        Some(Provocation {
            owner: saved.to,
            trigger: Trigger::named(&saved.event)?,
            source,
            status,
        })
    }
}
