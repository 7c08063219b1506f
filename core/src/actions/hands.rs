//! Taking, putting down and giving.

use super::failed;
use crate::base::EntityId;
use crate::eval::{Eval, Reader, Stage, entity};
use crate::program::Root;
use crate::program::builtins::Action;
use crate::world::{Deed, Outcome};

/// An item, and whose hands it goes to.
type Transfer = (EntityId, Option<EntityId>);

/// What a deed would pass to whom, or why it cannot.
pub(super) fn plan(reader: Reader, actor: EntityId, deed: &Deed) -> Eval<Result<Transfer, String>> {
    let name = |id| reader.describe().name(id);
    let in_reach = |id: EntityId| match reader.entity(id) {
        other if !other.is_present() => Err("it is gone".to_owned()),
        _ if !reader.within_arms_length(actor, id) => Err(format!("{} is out of reach", name(id))),
        _ => Ok(()),
    };
    let held = || {
        let held =
            reader.entity(actor).carried.iter().find(|&&item| reader.matches(item, &deed.args[0]));
        held.copied()
            .ok_or_else(|| format!("it does not carry {}", reader.describe().plain(&deed.args[0])))
    };
    Ok(match deed.action {
        Action::Take => {
            let item = entity(&deed.args[0])?;
            in_reach(item).and_then(|()| match reader.entity(item).carrier {
                Some(carrier) if carrier != actor => Err(format!("{} has it", name(carrier))),
                _ if reader.kind(item).root != Root::Item => {
                    Err(format!("{} cannot be carried", name(item)))
                }
                _ => Ok((item, Some(actor))),
            })
        }
        Action::Give => {
            let to = entity(&deed.args[1])?;
            let can_hold = reader.entity(to).is_alive() && reader.kind(to).root != Root::Item;
            let taker = if can_hold { Ok(to) } else { Err(format!("{} cannot take it", name(to))) };
            held().and_then(|item| in_reach(to).and(taker).map(|to| (item, Some(to))))
        }
        _ => held().map(|item| (item, None)),
    })
}

/// Plans again, since someone earlier in the tick may have been quicker.
pub(super) fn pass(stage: &mut Stage, actor: EntityId, deed: &Deed) -> Eval<Option<Outcome>> {
    let (item, to) = match plan(stage.reader(), actor, deed)? {
        Ok(transfer) => transfer,
        Err(why) => return Ok(failed(why)),
    };
    if stage.entity(item).carrier != to {
        match to {
            Some(to) if to == actor => stage.pick_up(actor, item),
            Some(to) => stage.give(actor, item, to),
            None => stage.put_down(actor, item),
        }
    }
    Ok(Some(Ok(item.into())))
}
