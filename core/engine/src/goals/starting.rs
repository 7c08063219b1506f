//! Starting goals: the `pursue` lines in a body.

use super::settle;
use crate::eval::{Scope, Stage};
use crate::world::{Reason, Stack};
use glassmind_lang::base::EntityId;

/// Gives an actor with no stacks its starting goals again, and keeps each `pursue … while` in
/// step with its condition.
#[inline]
pub fn renew(stage: &mut Stage, actor: EntityId) {
    let entity = &stage.state.entities[actor];
    if entity.mind.live().next().is_none()
        || !stage.state.unsettled.is_empty()
        || stage.program.kinds[entity.kind].starters.iter().any(|starter| starter.during.is_some())
    {
        start_what_is_due(stage, actor);
    }
}

#[inline(never)]
fn start_what_is_due(stage: &mut Stage, actor: EntityId) {
    let starters = &stage.program.kinds[stage.entity(actor).kind].starters;
    stage.budget.begin_turn();
    let mut due = Vec::new();
    for starter in starters {
        let Some(during) = &starter.during else { continue };
        let is_its = |stack: &Stack| stack.reason == Reason::Starter(starter.fingerprint);
        match stage.reader().holds(during, &Scope::of(actor)) {
            Ok(true) if stage.entity(actor).mind.live().any(is_its) => {}
            Ok(true) => due.push(starter),
            Ok(false) => stage.drop_stacks(actor, is_its),
            Err(fault) => stage.report(actor, &fault),
        }
    }
    settle(stage);
    if stage.entity(actor).mind.live().next().is_none() {
        let again = starters.iter().filter(|starter| starter.during.is_none() && !starter.once);
        again.for_each(|starter| stage.start(actor, starter));
    }
    due.into_iter().for_each(|starter| stage.start(actor, starter));
}
