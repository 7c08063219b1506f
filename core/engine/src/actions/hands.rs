//! Taking, putting down and giving.

use super::outcomes::failed;
use super::rivals::quicker_taker;
use crate::eval::{Eval, Reader, Stage, entity};
use crate::world::{Failure, Outcome, RunningAction};
use glassmind_lang::base::EntityId;
use glassmind_lang::program::Root;
use glassmind_lang::program::builtins::Action;

/// An item, and whose hands it goes to.
type Transfer = (EntityId, Option<EntityId>);

/// What an action would pass to whom, or why it cannot.
pub(super) fn plan(
    reader: Reader,
    actor: EntityId,
    action: &RunningAction,
) -> Eval<Result<Transfer, Failure>> {
    let name = |id| reader.entity(id).name.clone();
    let in_reach = |id: EntityId| match reader.entity(id) {
        other if !other.is_present() => Err(Failure::Gone),
        _ if !reader.within_arms_length(actor, id) => Err(Failure::OutOfReach(name(id))),
        _ => Ok(()),
    };
    let held = || {
        let held = reader
            .entity(actor)
            .carried
            .iter()
            .find(|&&item| reader.matches(item, &action.args[0]));
        held.copied()
            .ok_or_else(|| Failure::NotCarried(reader.describe().plain(&action.args[0]).into()))
    };
    Ok(match action.builtin {
        Action::Take => {
            let item = entity(&action.args[0])?;
            in_reach(item).and_then(|()| match reader.entity(item).carrier {
                Some(carrier) if carrier != actor => Err(Failure::CarriedBy(name(carrier))),
                _ if reader.kind(item).root != Root::Item => Err(Failure::NotPortable(name(item))),
                _ => Ok((item, Some(actor))),
            })
        }
        Action::Give => {
            let to = entity(&action.args[1])?;
            let can_hold = reader.entity(to).is_alive() && reader.kind(to).root != Root::Item;
            let taker = if can_hold { Ok(to) } else { Err(Failure::CannotTake(name(to))) };
            held().and_then(|item| in_reach(to).and(taker).map(|to| (item, Some(to))))
        }
        _ => held().map(|item| (item, None)),
    })
}

/// Plans again, since someone earlier in the tick may have been quicker.
pub(super) fn pass(
    stage: &mut Stage,
    actor: EntityId,
    action: &RunningAction,
) -> Eval<Option<Outcome>> {
    let (item, to) = match plan(stage.reader(), actor, action)? {
        Ok(transfer) => transfer,
        Err(why) => return Ok(failed(why)),
    };
    if action.builtin == Action::Take
        && stage.entity(item).carrier.is_none()
        && let Some(rival) = quicker_taker(stage.reader(), actor, item)
    {
        return Ok(failed(Failure::CarriedBy(stage.entity(rival).name.clone())));
    } else if stage.entity(item).carrier != to {
        match to {
            Some(to) if to == actor => stage.pick_up(actor, item),
            Some(to) => stage.give(actor, item, to),
            None => stage.put_down(actor, item),
        }
    }
    Ok(Some(Ok(item.into())))
}
