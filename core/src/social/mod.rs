//! Factions, opinion, the judging of deeds, and talk.

pub mod conduct;
pub mod factions;
pub mod opinion;
pub mod scripts;
pub mod talk;

use crate::base::EntityId;
use crate::eval::{Cause, Eval, Reader, Scope};
use crate::program::{Culture, Expr, FactionId, Value};

/// An entity's own culture, then that of each of its factions.
fn cultures(
    reader: Reader<'_>,
    id: EntityId,
) -> impl Iterator<Item = (Option<FactionId>, &Culture)> {
    let shared = reader
        .entity(id)
        .factions
        .iter()
        .map(move |&faction| (Some(faction), &reader.program.factions[faction].culture));
    std::iter::once((None, &reader.kind(id).culture)).chain(shared)
}

/// Works out a line about `other`. One that asks for a variable which `other` lacks, such as a
/// skill, simply does not apply.
fn about(
    reader: Reader,
    expr: &Expr,
    me: Option<EntityId>,
    other: Option<EntityId>,
) -> Eval<Option<Value>> {
    match reader.nested(|| reader.eval(expr, &Scope { me, locals: &[other.into()], frame: None })) {
        Err(fault) if fault.cause == Cause::Absent || me.and(other).is_none() => Ok(None),
        result => result.map(Some),
    }
}

fn passes(
    reader: Reader,
    gate: &Option<Expr>,
    me: Option<EntityId>,
    other: EntityId,
) -> Eval<bool> {
    let Some(gate) = gate else { return Ok(true) };
    match about(reader, gate, me, Some(other))? {
        Some(Value::Bool(holds)) => Ok(holds),
        Some(other) => Err(reader.wrong_type(gate, "true or false", &other)),
        None => Ok(false),
    }
}
