//! Carries effects out, at the end of a tick.

use super::moving;
use super::pressure::Matcher;
use super::targets::{Aim, Stroke, wants_for};
use super::weighing::Scales;
use crate::eval::{Reader, Stage};
use crate::world::{Boon, Happening, Provocation};
use glassmind_lang::base::time::{self, TICKS_PER_SECOND};
use glassmind_lang::base::{EntityId, limits};
use glassmind_lang::program::{EffectId, Modifier, Output, Root, Stat, Timing, Trigger};

/// An effect that is aimed, and about to happen.
#[derive(Debug)]
pub struct Firing {
    pub owner: EntityId,
    pub effect: EffectId,
    pub strokes: Vec<Stroke>,
}

pub fn points_left(reader: Reader, id: EntityId) -> f64 {
    (reader.stat(reader.entity(id), Stat::Ap) - reader.entity(id).powers.spent).max(0.0)
}

/// Runs in the first tick of each second.
pub fn refill_points(stage: &mut Stage) {
    if stage.state.step % TICKS_PER_SECOND == 1 {
        stage.state.entities.all_mut().iter_mut().for_each(|entity| entity.powers.spent = 0.0);
    }
}

/// The actions of this tick happen together, then the standing effects, then all that they provoke.
pub fn resolve(stage: &mut Stage, used: impl Iterator<Item = Firing>) {
    if stage.program.effects.is_empty() {
        return;
    }
    used.for_each(|firing| fire(stage, firing));
    for index in 0..stage.state.entities.all().len() {
        let id = stage.state.entities.all()[index].id;
        if stage.entity(id).is_alive() {
            keep_up(stage, id);
        }
    }
    for first in std::mem::take(&mut stage.state.provocations) {
        chain(stage, first);
    }
}

fn keep_up(stage: &mut Stage, id: EntityId) {
    if stage.state.step.is_multiple_of(TICKS_PER_SECOND) {
        let is_standing = |timing, outputs: &[Output]| {
            timing == Timing::Static
                && outputs.iter().any(|output| !matches!(output, Output::Modify(..)))
        };
        for effect in effects_where(stage.reader(), id, is_standing) {
            aim(stage.reader(), id, effect, None)
                .into_iter()
                .for_each(|firing| fire(stage, firing));
        }
    }
    // It may have lived only by an effect that has now lapsed.
    let base = stage.entity(id).stats[Stat::Hp];
    stage.set_hp(id, base, None);
}

fn effects_where(
    reader: Reader,
    id: EntityId,
    fits: impl Fn(Timing, &[Output]) -> bool,
) -> Vec<EffectId> {
    let effects = reader.sheet().effects(reader.entity(id)).map(|(effect, _)| effect);
    effects
        .filter(|&effect| {
            fits(
                reader.program.effects[effect].rule.timing,
                &reader.program.effects[effect].rule.outputs,
            )
        })
        .collect()
}

fn aim(
    reader: Reader,
    owner: EntityId,
    effect: EffectId,
    source: Option<EntityId>,
) -> Option<Firing> {
    reader.sheet().is_active(reader.entity(owner), effect, source).then_some(())?;
    let outputs = &reader.program.effects[effect].rule.outputs;
    let wants = wants_for(reader, owner, outputs);
    let aim = Aim { scales: Scales::new(Matcher { reader, me: owner }, &wants), source };
    let strokes =
        aim.ways(outputs).ok()?[0].strokes(&|count| reader.entity(owner).dice.below(count));
    Some(Firing { owner, effect, strokes })
}

/// Follows one event through all that it sets off. Each owner's effect fires at most once in it.
fn chain(stage: &mut Stage, first: Provocation) {
    let (mut queue, mut fired) = (std::collections::VecDeque::from([first]), Vec::new());
    while let Some(Provocation { owner, trigger, source, status }) = queue.pop_front() {
        let answers = |timing, _: &[Output]| matches!(timing, Timing::On(event, with) if event == trigger && (with.is_none() || with == status));
        // The last blow is answered too.
        let can_answer = stage.entity(owner).is_alive()
            || (stage.entity(owner).is_present()
                && matches!(trigger, Trigger::Hurt | Trigger::Die));
        for effect in
            effects_where(stage.reader(), owner, answers).into_iter().filter(|_| can_answer)
        {
            let Some(firing) = aim(stage.reader(), owner, effect, source) else { continue };
            let name = &stage.program.effects[effect].name;
            if fired.len() >= limits::EFFECT_CHAIN {
                let note = format!(
                    "`{name}` is cut off: one chain may fire at most {} effects",
                    limits::EFFECT_CHAIN
                );
                return stage.emit(owner, Happening::Noted(note.into()));
            } else if fired.contains(&(owner, effect)) {
                let note = format!(
                    "`{name}` is cut off: it has already fired in this chain, which might never end"
                );
                stage.emit(owner, Happening::Noted(note.into()));
            } else {
                fired.push((owner, effect));
                fire(stage, firing);
                queue.extend(stage.state.provocations.drain(..));
            }
        }
    }
}

fn fire(stage: &mut Stage, Firing { owner, effect, strokes }: Firing) {
    let uses = stage.entity(owner).powers.uses.entry(effect).or_default();
    *uses = uses.saturating_add(1);
    let target = strokes
        .iter()
        .flat_map(|stroke| [Some(stroke.on), stroke.other])
        .flatten()
        .find(|&id| id != owner);
    stage.emit(owner, Happening::Fired { effect, target });
    stage.budget.begin_turn();
    strokes.into_iter().for_each(|stroke| strike(stage, owner, effect, stroke));
}

fn strike(
    stage: &mut Stage,
    owner: EntityId,
    effect: EffectId,
    Stroke { output, on, other }: Stroke,
) {
    if !stage.entity(on).is_alive() {
        return;
    }
    let from = stage.entity(owner).position;
    if on != owner && matches!(output, Output::Attack(_) | Output::Harm(..)) {
        crate::senses::feel_blow(stage, on, owner, from);
    }
    match output {
        // A static modifier is read where it is needed, and never written.
        Output::Modify(..) if stage.program.effects[effect].rule.timing == Timing::Static => {}
        Output::Modify(modifier, lasting) => modify(stage, owner, effect, modifier, lasting),
        Output::Attack(_) => {
            let damage = stage.reader().stat(&stage.state.entities[owner], Stat::Damage);
            stage.land_blow(owner, on, damage);
        }
        Output::Harm(_, amount, with) => stage.harm(on, amount, Some(owner), with),
        Output::Heal(_, amount) => stage.heal(on, amount, owner),
        Output::Apply(status, _, lasting) => stage.add_status(on, status, lasting.map(time::ticks)),
        Output::Clear(status, _) => stage.remove_status(on, status),
        Output::Take(_)
            if stage.reader().kind(on).root == Root::Item && stage.entity(on).is_on_map() =>
        {
            stage.pick_up(owner, on);
        }
        Output::Drop(kind) => {
            let reader = stage.reader();
            if let Some(&item) =
                reader.entity(on).carried.iter().find(|&&item| reader.kind(item).is(kind))
            {
                stage.put_down(on, item);
            }
        }
        Output::Move { cells, is_away, .. } => {
            moving::push(stage, on, other.unwrap_or(on), cells, is_away);
        }
        Output::Teleport(..) => moving::teleport(stage, on, other.unwrap_or(on)),
        Output::Take(_) | Output::Either(_) | Output::AtRandom(_) => {}
    }
}

/// For a time, it is a boon that firing again only renews. For good, it changes the base value.
fn modify(
    stage: &mut Stage,
    id: EntityId,
    effect: EffectId,
    modifier: Modifier,
    lasting: Option<f64>,
) {
    if let Some(lasting) = lasting {
        let (until, boons) =
            (stage.state.clock + time::ticks(lasting), &mut stage.state.entities[id].powers.boons);
        boons.retain(|boon| (boon.effect, boon.modifier) != (effect, modifier));
        boons.push(Boon { effect, modifier, until });
    } else if let Some(base) =
        stage.reader().sheet().base(&stage.state.entities[id], modifier.attribute)
    {
        let result = stage.set(id, modifier.attribute, modifier.applied_to(base).into());
        result.err().inspect(|fault| stage.report(id, fault));
    }
}
