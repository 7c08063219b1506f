//! Using an activated effect.

use super::{DONE, failed};
use crate::base::EntityId;
use crate::base::geometry::EPSILON;
use crate::effects::{Firing, english, points_left, raffle};
use crate::eval::{Eval, Reader, Stage, fault};
use crate::program::{EffectId, Timing, Value};
use crate::world::{Deed, Outcome};

fn activated(reader: Reader, deed: &Deed) -> Eval<(EffectId, f64)> {
    let Value::Effect(effect) = deed.args[0] else { return fault("expected an effect") };
    match &reader.program.effects[effect] {
        declared if let Timing::For(cost) = declared.rule.timing => Ok((effect, cost)),
        declared => fault(format!(
            "`{}` works by itself; only an effect with `for N ap` can be used",
            declared.name
        )),
    }
}

pub(super) fn check(reader: Reader, actor: EntityId, deed: &Deed) -> Eval<Option<Outcome>> {
    let (effect, _) = activated(reader, deed)?;
    if !reader.sheet().has(reader.entity(actor), effect) {
        return Ok(failed(format!("it does not have {}", reader.program.effects[effect].name)));
    }
    let why_not = raffle::hindrance(reader, actor, effect);
    Ok(why_not.and_then(|why| failed(english::why_left_out(reader.describe(), effect, why))))
}

/// Waits until there are points enough, so that a dear action is not starved by cheap ones.
pub(super) fn activate(
    stage: &mut Stage,
    owner: EntityId,
    deed: &Deed,
    firings: &mut Vec<Firing>,
) -> Eval<Option<Outcome>> {
    let reader = stage.reader();
    let (effect, cost) = activated(reader, deed)?;
    if points_left(reader, owner) + EPSILON < cost {
        return Ok(None);
    }
    let strokes = match raffle::strokes(reader, owner, effect) {
        Ok(strokes) => strokes,
        Err(why) => return Ok(failed(english::why_left_out(reader.describe(), effect, why))),
    };
    stage.entity(owner).powers.spent += cost;
    firings.push(Firing { owner, effect, strokes });
    Ok(DONE)
}
