//! Doors open for those who walk into them, and close by themselves.

use glassmind_lang::base::geometry::direction;
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::base::{EntityId, Point, Ticks};
use glassmind_lang::map::line;

use super::gait::Gait;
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
    door_on_the_way(reader, actor, Gait::of(action)?, action.left)
}

fn door_on_the_way(reader: Reader<'_>, actor: EntityId, gait: Gait, left: f64) -> Option<Door<'_>> {
    let body = reader.entity(actor);
    let way = match gait {
        Gait::Walk(to) => to - body.position,
        Gait::Move(heading) => direction(heading) * left,
        Gait::Forward => direction(body.heading) * left,
        Gait::Steer { .. } => return None,
    };
    let hand: Point = body.position + way * (ARM / way.length().max(ARM));
    let stops = |cell| !reader.state.grid.is_walkable(cell) || reader.is_doorway(cell);
    reader.door_in(line::cast(body.position, hand, stops)?.cell)
}

/// Says whether the walker spends this tick on opening a door. The door keeps the progress, so a
/// walker that keeps planning afresh still gets through.
pub(super) fn open_the_way(stage: &mut Stage, actor: EntityId, gait: Gait, left: f64) -> bool {
    let Some(door) = door_on_the_way(stage.reader(), actor, gait, left) else { return false };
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
    if gait != Gait::Forward {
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
    let mut open = std::mem::take(&mut stage.caches.open_doors);
    let (reader, now) = (stage.reader(), stage.state.clock);
    // One that is being carried is no door for the while, and may be put down open.
    let is_shut =
        |id| !reader.entity(id).is_alive() || reader.door(id).is_some_and(|it| !it.is_open());
    open.retain(|&id| !is_shut(id));
    let (mut swings, mut due) = (Vec::new(), Vec::new());
    for door in open.iter().filter_map(|&id| reader.door(id)) {
        match (reader.state.doors.get(&door.id), reader.is_held_open(door.id), door.closes_after())
        {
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
    stage.caches.open_doors = open;
    // One that was left half opened falls to again.
    let doors = &mut stage.state.doors;
    doors.retain(|_, swing| matches!(*swing, Swing::Opening(began) if now.saturating_sub(began) < 2 * OPENING));
    doors.extend(swings);
    due.into_iter().for_each(|door| stage.swing(door, false, None));
}
