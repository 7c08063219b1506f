//! Attacks.

use super::outcomes::{DONE, failed};
use super::turning::turn_toward;
use super::walking::step_toward;
use crate::crowding::Throng;
use crate::eval::{Eval, Reader, Stage, entity};
use crate::senses;
use crate::world::{Failure, Outcome, RunningAction};
use glassmind_lang::base::geometry::direction;
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::program::Stat;
use glassmind_lang::program::builtins::Action;

/// A striker keeps this far inside its reach, but goes no closer than the second.
const SLACK: f64 = 0.1;
const CLOSEST: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub by: EntityId,
    pub victim: EntityId,
    pub damage: f64,
}

/// Reach is judged before anyone moves, so a blow that was in reach when chosen lands.
pub(super) fn check(
    reader: Reader,
    actor: EntityId,
    action: &RunningAction,
) -> Eval<Option<Outcome>> {
    let victim = reader.entity(entity(&action.args[0])?);
    Ok(if !victim.is_alive() {
        failed(Failure::DeadOrGone(victim.name.clone()))
    } else if !reader.within_reach(actor, victim.id) {
        failed(Failure::OutOfReach(victim.name.clone()))
    } else {
        None
    })
}

pub(super) fn swing(
    stage: &mut Stage,
    throng: &Throng,
    by: EntityId,
    action: &RunningAction,
    blows: &mut Vec<Blow>,
) -> Eval<Option<Outcome>> {
    let victim = entity(&action.args[0])?;
    let at = stage.entity(victim).position;
    match heels(stage.reader(), by, victim) {
        Some(spot) => step_toward(stage, throng, by, spot)?,
        None => drop(turn_toward(stage, by, at)),
    }
    Ok(strike(stage, by, victim, blows))
}

pub(super) fn strike(
    stage: &mut Stage,
    by: EntityId,
    victim: EntityId,
    blows: &mut Vec<Blow>,
) -> Option<Outcome> {
    let now = stage.state.clock;
    if now < stage.entity(by).next_blow {
        return None;
    }
    stage.entity(by).next_blow = now + TICKS_PER_SECOND;
    blows.push(Blow {
        by,
        victim,
        damage: stage.reader().stat(&stage.state.entities[by], Stat::Damage),
    });
    DONE
}

/// Where to step so as to keep a victim that is walking off within reach.
fn heels(reader: Reader, by: EntityId, victim: EntityId) -> Option<Point> {
    let (striker, runner) = (reader.entity(by), reader.entity(victim));
    let action = runner.mind.running()?.action.as_ref()?.builtin;
    let is_walking =
        matches!(action, Action::Walk | Action::Move | Action::Forward | Action::Steer);
    let way = striker.sighting(victim)?.at - striker.position;
    let stride = reader.per_tick(runner, Stat::Speed);
    let excess = way.length() - (reader.reach(by) - SLACK - stride).max(CLOSEST);
    (is_walking && excess > 0.0 && way.dot(direction(runner.heading)) > 0.0)
        .then(|| striker.position + way * (excess / way.length()))
}

/// Lands a blow even if its striker has just been killed by another of the same tick.
pub fn land(stage: &mut Stage, Blow { by, victim, damage }: Blow) {
    if stage.entity(victim).is_alive() {
        let from = stage.entity(by).position;
        senses::feel_blow(stage, victim, by, from);
        stage.land_blow(by, victim, damage);
    }
}
