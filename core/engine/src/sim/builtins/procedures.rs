//! The built-ins that change the world.

use super::call::Call;
use super::society;
use crate::eval::{Eval, Stage, fault};
use crate::memory;
use crate::sim::order::{built_in, check_call, replace_order};
use crate::social::{factions, talk};
use crate::world::{Cause, Ending, Feeling, Happening, Sense, Side};
use glassmind_lang::base::geometry::turn_between;
use glassmind_lang::program::Value;
use glassmind_lang::program::builtins::Procedure;

pub fn perform(
    stage: &mut Stage,
    procedure: Procedure,
    of: Option<&Value>,
    args: &[Value],
) -> Eval<Value> {
    let call = Call { reader: stage.reader(), of, args };
    match (procedure, args) {
        (Procedure::AddStatus, [Value::Status(status), lasting @ ..]) => {
            let me = call.me()?;
            let lasting =
                lasting.first().map(|time| call.reader.duration(time, Some(me))).transpose()?;
            stage.add_status(me, *status, lasting);
        }
        (Procedure::RemoveStatus, [Value::Status(status)]) => {
            stage.remove_status(call.me()?, *status);
        }
        (Procedure::AddStatus | Procedure::RemoveStatus, _) => {}
        (Procedure::Look, _) => {
            let (me, degrees) = (call.me()?, call.number(0)?);
            stage.entity(me).head.wanted = turn_between(0.0, degrees);
            let companions =
                stage.entity(me).mind.stacks.iter_mut().filter_map(|it| it.companion_mut());
            companions.for_each(|companion| companion.holds_head = false);
        }
        (Procedure::Remember, _) => {
            memory::remember(
                stage,
                call.holder()?,
                call.subject(0)?,
                &call.owned_text(1),
                args[2].clone(),
            );
        }
        (Procedure::RecallOr, _) => {
            let (holder, subject, key) = (call.holder()?, call.subject(0)?, call.owned_text(1));
            return Ok(memory::recall(call.reader, holder, subject, &key).unwrap_or_else(|| {
                memory::remember(stage, holder, subject, &key, args[2].clone());
                args[2].clone()
            }));
        }
        (Procedure::Erase, _) => {
            let id = call.entity(0)?;
            stage.remove(id);
            stage.entity(id).is_erased = true;
        }
        (Procedure::ChangeLike, _) => society::change_opinion(stage, Feeling::Like, of, args)?,
        (Procedure::ChangeTrust, _) => society::change_opinion(stage, Feeling::Trust, of, args)?,
        (Procedure::MarkEnemy, _) => {
            society::mark(stage, call.me()?, call.entity(0)?, Some(Side::Enemy));
        }
        (Procedure::MarkAlly, _) => {
            society::mark(stage, call.me()?, call.entity(0)?, Some(Side::Ally));
        }
        (Procedure::Unmark, _) => society::mark(stage, call.me()?, call.entity(0)?, None),
        (Procedure::ChangeReputation, _) => society::change_reputation(stage, of, args)?,
        (Procedure::Join | Procedure::Leave, _) => {
            factions::set_membership(
                stage,
                call.me()?,
                call.faction(0)?,
                procedure == Procedure::Join,
            );
        }
        (Procedure::Announce, _) => {
            let value = args.get(2).cloned().unwrap_or_default();
            call.reader.spend(call.reader.caches.census.members(call.faction(0)?).len())?;
            factions::announce(stage, call.me().ok(), call.faction(0)?, call.owned_text(1), &value);
        }
        (Procedure::Ask, _) => talk::ask(stage, call.me()?, call.entity(0)?, call.owned_text(1))?,
        (Procedure::PassOn, _) => {
            return talk::pass_on(stage, call.me()?, call.entity(1)?, call.owned_text(0))
                .map(Value::from);
        }
        (Procedure::Learn, _) => {
            talk::learn(stage, call.me()?, call.owned_text(0), call.owned_text(1), None);
        }
        (Procedure::Forget, [_, Value::Text(key)]) => {
            memory::forget_fact(stage, call.holder()?, call.subject(0)?, key);
        }
        (Procedure::Forget, _) => memory::forget(stage, call.holder()?, call.subject(0)?),
        (Procedure::Spot, _) => {
            let (me, who, at) = (call.me()?, call.entity(0)?, call.point(args.len() - 1)?);
            memory::record(stage, me, who, at, Sense::Report);
        }
        (Procedure::ClaimSpot, _) => {
            let (me, quarry) = (call.me()?, call.entity(0)?);
            return crate::search::claim_spot(stage, me, quarry).map(Value::from);
        }
        (Procedure::Grant | Procedure::Revoke, _) => {
            super::powers::grant(
                stage,
                call.me()?,
                call.effect(0)?,
                procedure == Procedure::Grant,
            )?;
        }
        (Procedure::Draw, _) => {
            let me = call.weigher()?;
            return Ok(crate::tactics::raffle::draw(stage, me, Default::default()).ok().into());
        }
        (Procedure::DrawMove, _) => {
            let (me, is_impatient) = (call.weigher()?, args.first() == Some(&true.into()));
            return Ok(super::powers::draw_move(stage, me, is_impatient));
        }
        (Procedure::Order, []) => replace_order(stage, call.me()?, None)?,
        (Procedure::Order, [goal, args @ ..]) => {
            let (me, &Value::Goal(callee)) = (call.me()?, goal) else {
                return fault(Cause::StateAsOrder);
            };
            check_call(call.reader, callee, args)?;
            replace_order(stage, me, Some((callee, args.into())))?;
        }
        (Procedure::OrderBuiltIn, _) => {
            let (me, callee) = (call.me()?, built_in(call.reader, call.text(0))?);
            check_call(call.reader, callee, &args[1..])?;
            replace_order(stage, me, Some((callee, args[1..].into())))?;
        }
        (Procedure::Win | Procedure::Lose, _) => {
            let ending = Ending { won: procedure == Procedure::Win, why: call.text(0).into() };
            if stage.state.ending.is_none() {
                stage.state.ending = Some(ending.clone());
                stage.emit(None, Happening::GameOver(ending));
            }
        }
    }
    Ok(Value::None)
}
