//! Using an activated effect.

use super::outcomes::{DONE, failed};
use crate::effects::{Firing, actions, points_left};
use crate::eval::{Eval, Reader, Stage, fault, wrong_value};
use crate::tactics::raffle;
use crate::world::{Cause, Failure, Outcome, RunningAction};
use glassmind_lang::base::EntityId;
use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::program::Type;
use glassmind_lang::program::{EffectId, Timing, Value};

fn activated(reader: Reader, action: &RunningAction) -> Eval<(EffectId, f64)> {
    let Value::Effect(effect) = action.args[0] else {
        return wrong_value(Type::Effect, &action.args[0]);
    };
    match &reader.program.effects[effect] {
        declared if let Timing::For(cost) = declared.rule.timing => Ok((effect, cost)),
        declared => fault(Cause::NotActivated(declared.name.clone())),
    }
}

pub(super) fn check(
    reader: Reader,
    actor: EntityId,
    action: &RunningAction,
) -> Eval<Option<Outcome>> {
    let (effect, _) = activated(reader, action)?;
    if !reader.sheet().has(reader.entity(actor), effect) {
        return Ok(failed(Failure::LacksEffect(effect)));
    }
    let why_not = actions::ways(reader, actor, effect, &[]).err();
    Ok(why_not.and_then(|why| failed(why.failure(reader, effect))))
}

/// Waits until there are points enough, so that a dear action is not starved by cheap ones.
pub(super) fn activate(
    stage: &mut Stage,
    owner: EntityId,
    action: &RunningAction,
    firings: &mut Vec<Firing>,
) -> Eval<Option<Outcome>> {
    let reader = stage.reader();
    let (effect, cost) = activated(reader, action)?;
    if points_left(reader, owner) + EPSILON < cost {
        return Ok(None);
    }
    let strokes = match raffle::strokes(reader, owner, effect) {
        Ok(strokes) => strokes,
        Err(why) => return Ok(failed(why.failure(reader, effect))),
    };
    stage.entity(owner).powers.spent += cost;
    firings.push(Firing { owner, effect, strokes });
    Ok(DONE)
}
