//! The lines by which an entity and its factions judge and answer others.

use crate::eval::{Eval, Reader, Scope};
use crate::world::{Cause, Expected};
use glassmind_lang::base::EntityId;
use glassmind_lang::program::{Culture, Expr, FactionId, Value};

/// An entity's own culture, then that of each of its factions.
pub fn cultures(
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
pub fn about(
    reader: Reader,
    expr: &Expr,
    me: Option<EntityId>,
    other: Option<EntityId>,
) -> Eval<Option<Value>> {
    match reader.nested(|| reader.eval(expr, &Scope { me, locals: &[other.into()], frame: None })) {
        Err(fault) if matches!(fault.cause, Cause::Absent { .. }) || me.and(other).is_none() => {
            Ok(None)
        }
        result => result.map(Some),
    }
}

pub fn passes(
    reader: Reader,
    gate: &Option<Expr>,
    me: Option<EntityId>,
    other: EntityId,
) -> Eval<bool> {
    let Some(gate) = gate else { return Ok(true) };
    match about(reader, gate, me, Some(other))? {
        Some(Value::Bool(holds)) => Ok(holds),
        Some(other) => Err(reader.wrong_type(gate, Expected::Truth, &other)),
        None => Ok(false),
    }
}
