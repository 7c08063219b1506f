//! Speech and noises, which go round walls.

use super::bodies::Bodies;
use crate::base::geometry::EPSILON;
use crate::base::{EntityId, Point, Sorting, limits};
use crate::eval::{Cause, Fault, Reader, Stage};
use crate::map::{Area, Cell, Terrain, line};
use crate::memory;
use crate::program::{Stat, Trigger, Value};
use crate::social::talk;
use crate::world::{Happening, Sense, Sound, SoundKind};

/// Whether the shortest open way between two points is within `range`.
pub fn carries(reader: Reader, from: Point, to: Point, range: f64) -> bool {
    let grid = &reader.state.grid;
    let (start, end) = (Cell::of(from), Cell::of(to));
    // A noise may be made against a wall, so the cells at the ends do not count.
    let is_wall = |cell| cell != start && cell != end && grid.at(cell) == Terrain::Wall;
    from.distance(to) <= range + EPSILON
        && (line::obstacle(from, to, is_wall).is_none()
            || reader.state.router.borrow_mut().sound_way(grid, start, end, range).is_some())
}

/// Whether `listener` would hear speech from a point.
pub fn within_earshot(reader: Reader, listener: EntityId, from: Point) -> bool {
    let range = hearing(reader, listener);
    range > 0.0 && carries(reader, from, reader.entity(listener).position, range)
}

fn hearing(reader: Reader, id: EntityId) -> f64 {
    let can_hear = reader.entity(id).is_alive() && reader.kind(id).has_hearing;
    if can_hear { reader.stat(reader.entity(id), Stat::Hearing) } else { 0.0 }
}

pub(super) fn listen(stage: &mut Stage, bodies: &Bodies) {
    let mut heard = 0;
    for sound in std::mem::take(&mut stage.state.sounds) {
        if heard > limits::HEARINGS {
            let message =
                format!("sounds may be heard at most {} times in one tick", limits::HEARINGS);
            return stage.report(sound.from, &Fault::new(Cause::Mistake, message));
        }
        for listener in listeners(stage.reader(), &sound, bodies) {
            hear(stage, listener, &sound);
            heard += 1;
        }
    }
}

fn listeners(reader: Reader, sound: &Sound, bodies: &Bodies) -> Vec<EntityId> {
    let hears = |&id: &EntityId| match sound.kind {
        SoundKind::Speech { .. } => Some(id) != sound.from && within_earshot(reader, id, sound.at),
        SoundKind::Noise { range } => {
            hearing(reader, id) > 0.0
                && carries(reader, sound.at, reader.entity(id).position, range)
        }
    };
    let range =
        if let SoundKind::Noise { range } = sound.kind { range } else { bodies.keenest_hearing };
    let area = Area::around(Cell::of(sound.at), range.clamp(0.0, 1e4) as i32 + 1);
    let mut listeners: Vec<_> =
        bodies.around(area).flatten().map(|place| bodies.sorted[place].id).filter(hears).collect();
    listeners.order();
    listeners
}

fn hear(stage: &mut Stage, listener: EntityId, sound: &Sound) {
    let (from, text) = (sound.from, sound.text.clone());
    let raise = |stage: &mut Stage, trigger, args: &[Value]| {
        if stage.reader().handles(listener, trigger) {
            stage.signal(listener, trigger, args.iter().cloned());
        }
    };
    match &sound.kind {
        SoundKind::Noise { .. } => {
            raise(stage, Trigger::Noise, &[sound.at.into(), text.clone().into()]);
            stage.emit(listener, Happening::Heard { from: None, text });
        }
        SoundKind::Speech { to, value, purport } => {
            let args = [from.into(), text.clone().into(), value.clone()];
            raise(stage, Trigger::Hear, &args);
            if *to == Some(listener) {
                raise(stage, Trigger::SpokenTo, &args);
            }
            from.inspect(|&speaker| {
                memory::record(stage, listener, speaker, sound.at, Sense::Speech);
            });
            stage.emit(listener, Happening::Heard { from, text });
            if let (Some(speaker), Some(purport)) =
                (from.filter(|_| *to == Some(listener)), purport)
            {
                stage.state.budget.begin_turn();
                if let Err(fault) = talk::take_in(stage, listener, speaker, purport) {
                    stage.report(listener, &fault);
                }
            }
        }
    }
}
