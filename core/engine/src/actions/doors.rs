//! Doors open for those who walk into them, and close by themselves.

use glassmind_lang::base::geometry::direction;
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::base::{EntityId, Point, SortedMap, Ticks};
use glassmind_lang::map::{Cell, line};
use glassmind_lang::program::Value;
use glassmind_lang::program::builtins::Action;

use super::turning::turn_toward;
use crate::eval::{Door, Reader, Stage};
use crate::world::{RunningAction, Swing};

const OPENING: Ticks = TICKS_PER_SECOND / 2;
/// How far from a door's cell a walker stops to open it. A game's widest body gets this close.
const ARM: f64 = 0.6;

/// The door that an action is about to take a body into.
pub fn door_ahead<'a>(
    reader: Reader<'a>,
    actor: EntityId,
    action: &RunningAction,
) -> Option<Door<'a>> {
    if reader.caches.blockers.is_empty() {
        return None;
    }
    let body = reader.entity(actor);
    let way = match (action.builtin, action.args.first()?) {
        (Action::Walk, &Value::Point(to)) => to - body.position,
        (Action::Move, &Value::Number(heading)) => direction(heading) * action.left,
        (Action::Forward, _) => direction(body.heading) * action.left,
        _ => return None,
    };
    let hand: Point = body.position + way * (ARM / way.length().max(ARM));
    let stops = |cell| !reader.state.grid.is_walkable(cell) || reader.is_doorway(cell);
    reader.door_in(line::cast(body.position, hand, stops)?.cell)
}

/// Says whether the walker spends this tick on opening a door. The door keeps the progress, so a
/// walker that keeps planning afresh still gets through.
pub(super) fn open_the_way(stage: &mut Stage, actor: EntityId, action: &RunningAction) -> bool {
    let Some(door) = door_ahead(stage.reader(), actor, action) else { return false };
    let (id, now, yields) = (door.id, stage.state.clock, door.yields_to(actor));
    let began = match stage.state.doors.get(&id) {
        // It must not close in the face of one who is about to step in.
        Some(Swing::Idle(_)) => {
            stage.state.doors.remove(&id);
            return false;
        }
        _ if !yields => return false,
        Some(&Swing::Opening(began)) => began,
        _ => now,
    };
    if action.builtin != Action::Forward {
        turn_toward(stage, actor, stage.state.entities[id].position);
    }
    if now.saturating_sub(began) + 1 >= OPENING {
        stage.swing(id, true, Some(actor));
    } else {
        stage.state.doors.insert(id, Swing::Opening(began));
    }
    true
}

/// Closes each door whose time has come, once all have moved.
pub fn close_doors(stage: &mut Stage) {
    let (reader, now) = (stage.reader(), stage.state.clock);
    let doors =
        reader.caches.blockers.iter().filter_map(|&(cell, id)| Some((cell, reader.door(id)?)));
    let open: Vec<_> = doors.filter(|(_, door)| door.is_open()).collect();
    let mut taken =
        SortedMap::from(open.iter().map(|open| (open.0, false)).collect::<Vec<(Cell, _)>>());
    if !open.is_empty() {
        for cell in reader.cells_with_bodies() {
            taken.get_mut(&cell).into_iter().for_each(|is_taken| *is_taken = true);
        }
    }
    let (mut swings, mut due) = (Vec::new(), Vec::new());
    for (cell, door) in open {
        match (reader.state.doors.get(&door.id), taken[&cell], door.closes_after()) {
            (Some(&held @ Swing::Held), true, _) => swings.push((door.id, held)),
            (Some(Swing::Held), false, _) => due.push(door.id),
            (_, true, _) => {}
            (Some(&Swing::Idle(since)), _, Some(after)) if now.saturating_sub(since) >= after => {
                due.push(door.id);
            }
            (Some(&idle @ Swing::Idle(_)), ..) => swings.push((door.id, idle)),
            _ => swings.push((door.id, Swing::Idle(now))),
        }
    }
    // One that was left half opened falls to again.
    let doors = &mut stage.state.doors;
    doors.retain(|_, swing| matches!(*swing, Swing::Opening(began) if now.saturating_sub(began) < 2 * OPENING));
    doors.extend(swings);
    due.into_iter().for_each(|door| stage.swing(door, false, None));
}
