//! The built-ins that change the world.

use super::Call;
use crate::base::geometry::turn_between;
use crate::eval::{Eval, Stage};
use crate::memory;
use crate::program::Value;
use crate::program::builtins::Procedure;
use crate::world::{Ending, Happening, Sense};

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
        }
        (Procedure::Remember, _) => {
            let (me, subject, key) = (call.me()?, call.subject(0)?, call.text(1).to_owned());
            memory::remember(stage, me, subject, &key, args[2].clone());
        }
        (Procedure::Forget, [_, Value::Text(key)]) => {
            memory::forget_fact(stage, call.me()?, call.subject(0)?, key);
        }
        (Procedure::Forget, _) => memory::forget(stage, call.me()?, call.subject(0)?),
        (Procedure::Spot, _) => {
            let (me, who, at) = (call.me()?, call.entity(0)?, call.point(args.len() - 1)?);
            memory::record(stage, me, who, at, Sense::Report);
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
