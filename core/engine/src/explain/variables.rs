//! The variables that exist at a place in the code.

use crate::world::Frame;
use glassmind_lang::base::{Span, Text};
use glassmind_lang::program::{Compiled, Slot, Value};

/// Those that the statement at a span can name. One whose block has ended is left out, though its
/// slot still holds what it last did.
pub fn at_statement(program: &Compiled, span: Span, locals: &[Value]) -> Vec<(Text, Value)> {
    with_values(program.variables_at(span), locals)
}

/// Those of a paused goal, without the goal's own parameters.
pub fn of_frame(program: &Compiled, frame: &Frame) -> Vec<(Text, Value)> {
    let goal = &program.goals[frame.goal];
    let section = &goal.sections[frame.state];
    let mut named = match section.ops.get(frame.op) {
        Some(op) => program.variables_at(op.span),
        None => (goal.plan_variables().chain(section.slots.clone().take(section.params)))
            .map(|slot| (goal.locals[slot].name.clone(), slot))
            .collect(),
    };
    named.retain(|(_, slot)| *slot >= goal.params.len());
    with_values(named, &frame.locals)
}

fn with_values(named: Vec<(Text, Slot)>, locals: &[Value]) -> Vec<(Text, Value)> {
    let value = |slot: Slot| locals.get(slot).filter(|value| **value != Value::Unset).cloned();
    named.into_iter().filter_map(|(name, slot)| Some((name, value(slot)?))).collect()
}
