//! Attacks.

use super::motion::turn_toward;
use super::{DONE, failed};
use crate::base::EntityId;
use crate::base::time::TICKS_PER_SECOND;
use crate::eval::{Eval, Reader, Stage, entity};
use crate::memory;
use crate::program::Stat;
use crate::world::{Deed, Outcome, Sense};

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub by: EntityId,
    pub victim: EntityId,
    pub damage: f64,
}

/// Reach is judged before anyone moves, so a blow that was in reach when chosen lands.
pub(super) fn check(reader: Reader, actor: EntityId, deed: &Deed) -> Eval<Option<Outcome>> {
    let victim = reader.entity(entity(&deed.args[0])?);
    Ok(if !victim.is_alive() {
        failed(format!("{} is dead or gone", victim.name))
    } else if !reader.within_reach(actor, victim.id) {
        failed(format!("{} is out of reach", victim.name))
    } else {
        None
    })
}

pub(super) fn swing(
    stage: &mut Stage,
    by: EntityId,
    deed: &Deed,
    blows: &mut Vec<Blow>,
) -> Eval<Option<Outcome>> {
    let (victim, now) = (entity(&deed.args[0])?, stage.state.clock);
    let at = stage.entity(victim).position;
    turn_toward(stage, by, at);
    if now < stage.entity(by).next_blow {
        return Ok(None);
    }
    stage.entity(by).next_blow = now + TICKS_PER_SECOND;
    blows.push(Blow {
        by,
        victim,
        damage: stage.reader().stat(&stage.state.entities[by], Stat::Damage),
    });
    Ok(DONE)
}

/// Lands a blow even if its striker has just been killed by another of the same tick.
pub fn land(stage: &mut Stage, Blow { by, victim, damage }: Blow) {
    if stage.entity(victim).is_alive() {
        let from = stage.entity(by).position;
        memory::record(stage, victim, by, from, Sense::Blow);
        stage.land_blow(by, victim, damage);
    }
}
