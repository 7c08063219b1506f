//! The actions of what runs `meanwhile`. It has the head and the hands, but not the feet.

use super::outcomes::{CLOSE, DONE, failed};
use super::{Impacts, blows};
use crate::crowding::Throng;
use crate::eval::{Eval, Reader, Stage, entity};
use crate::world::{Failure, Outcome, RunningAction};
use glassmind_lang::base::EntityId;
use glassmind_lang::base::geometry::{tidy, turn_between};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Output, Stat, Value, Who};

pub fn turns_head(action: Action) -> bool {
    matches!(action, Action::Face | Action::Turn | Action::Attack)
}

pub fn check(reader: Reader, actor: EntityId, action: &RunningAction) -> Eval<Option<Outcome>> {
    let usual = super::check(reader, actor, action)?;
    Ok(match action.builtin {
        Action::Walk | Action::Move | Action::Forward | Action::Steer => {
            usual.or(failed(Failure::BodyInUse))
        }
        Action::Use if moves_its_owner(reader, &action.args[0]) => failed(Failure::BodyInUse),
        Action::Face if !matches!(usual, Some(Err(_))) => {
            let turn = turn_to(reader, actor, &action.args[0])?;
            DONE.filter(|_| turn.abs() < CLOSE)
        }
        _ => usual,
    })
}

pub fn advance(
    stage: &mut Stage,
    actor: EntityId,
    action: &mut RunningAction,
    throng: &Throng,
    impacts: &mut Impacts,
) -> Eval<Option<Outcome>> {
    if !turns_head(action.builtin) {
        return super::advance(stage, actor, action, throng, impacts);
    }
    let wanted = match action.builtin {
        Action::Turn => action.left,
        _ => turn_to(stage.reader(), actor, &action.args[0])?,
    };
    let most = stage.reader().per_tick(&stage.state.entities[actor], Stat::Turn);
    let (turn, head) = (wanted.clamp(-most, most), &mut stage.entity(actor).head);
    head.turned = turn_between(0.0, tidy(head.turned + turn));
    Ok(match action.builtin {
        Action::Attack => blows::strike(stage, actor, entity(&action.args[0])?, &mut impacts.blows),
        Action::Turn => {
            action.left -= turn;
            DONE.filter(|_| action.left.abs() < CLOSE)
        }
        _ => DONE.filter(|_| turn == wanted),
    })
}

/// The turn of the head that would look at a place.
fn turn_to(reader: Reader, actor: EntityId, place: &Value) -> Eval<f64> {
    let body = reader.entity(actor);
    let heading = body.position.heading_to(reader.point(place)?);
    Ok(heading.map_or(0.0, |heading| turn_between(body.gaze(), heading)))
}

fn moves_its_owner(reader: Reader, effect: &Value) -> bool {
    let &Value::Effect(effect) = effect else { return false };
    let mut outputs = reader.program.effects[effect].rule.outputs.iter().flat_map(Output::leaves);
    outputs.any(|it| matches!(it, Output::Move { who: Who::Me, .. } | Output::Teleport(Who::Me, _)))
}
