//! Where a walker is going.

use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::program::Value;
use glassmind_lang::program::builtins::Action;

use crate::eval::Reader;

/// The points that an actor's running stack is about to walk through.
pub fn route(reader: Reader, actor: EntityId) -> Vec<Point> {
    let Some(stack) = reader.entity(actor).mind.running() else { return Vec::new() };
    let Some(walk) = stack.action.as_ref().filter(|action| action.builtin == Action::Walk) else {
        return Vec::new();
    };
    let rest_of_loop = stack.frames.last().and_then(|frame| {
        let stops = &reader.program.goals[frame.goal].sections[frame.state].stops;
        let (items, item) = stops.iter().find(|stop| stop.op == frame.op)?.in_loop?;
        match (&frame.locals[items], &frame.locals[items + 1]) {
            (Value::List(list), Value::Number(next)) if frame.locals[item] == walk.args[0] => {
                list.get(*next as usize..)
            }
            _ => None,
        }
    });
    walk.args
        .iter()
        .chain(rest_of_loop.unwrap_or_default())
        .filter_map(|stop| reader.point(stop).ok())
        .collect()
}
