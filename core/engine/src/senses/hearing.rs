//! Who hears speech and noises, and what comes of it.

use super::acoustics::{Acoustics, Arrival, earshot};
use super::bodies::Bodies;
use crate::eval::{Fault, Reader, Stage};
use crate::memory;
use crate::social::talk;
use crate::world::{Happening, Limit, Muffling, Sense, Sound, SoundKind};
use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::base::{EntityId, Point, Sorting, limits};
use glassmind_lang::program::{Stat, Trigger, Value};

fn carries(reader: Reader, from: Point, to: Point, range: f64) -> bool {
    let arrival = || Acoustics::new(reader, from, range, |_, _| {}).arrival(reader, to, range);
    from.distance(to) <= range + EPSILON && arrival().is_some_and(|it| it.loudness.is_some())
}

/// Whether `listener` would hear speech from a point.
pub fn within_earshot(reader: Reader, listener: EntityId, from: Point) -> bool {
    let range = hearing(reader, listener);
    range > 0.0 && carries(reader, from, reader.entity(listener).position, range)
}

/// Whether `listener` would hear a noise from a point.
pub fn hears_noise(reader: Reader, listener: EntityId, from: Point, range: f64) -> bool {
    hearing(reader, listener) > 0.0
        && carries(reader, from, reader.entity(listener).position, range)
}

fn hearing(reader: Reader, id: EntityId) -> f64 {
    let can_hear = reader.entity(id).is_alive() && reader.kind(id).has_hearing;
    if can_hear { reader.stat(reader.entity(id), Stat::Hearing) } else { 0.0 }
}

pub(super) fn listen(stage: &mut Stage, bodies: &Bodies) {
    let mut heard = 0;
    for sound in std::mem::take(&mut stage.state.sounds) {
        if heard > limits::HEARINGS {
            return stage.report(sound.from, &Fault::new(Limit::Hearings));
        }
        for (listener, Arrival { loudness, muffling }) in arrivals(stage, &sound, bodies) {
            match (loudness, muffling) {
                (Some(loudness), muffling) => hear(stage, listener, &sound, loudness, muffling),
                (None, Some(muffling)) => {
                    stage.emit(listener, Happening::Missed { text: sound.text.clone(), muffling });
                }
                (None, None) => {}
            }
            heard += 1;
        }
    }
}

/// What comes of a sound for each listener in its range, by id.
fn arrivals(stage: &mut Stage, sound: &Sound, bodies: &Bodies) -> Vec<(EntityId, Arrival)> {
    let (own_range, deaf) = match sound.kind {
        SoundKind::Speech { .. } => (None, sound.from),
        SoundKind::Noise { range } => (Some(range), None),
        SoundKind::Footsteps { range } => (Some(range), sound.from),
    };
    let (reader, furthest) = (stage.reader(), own_range.unwrap_or(bodies.keenest_hearing));
    let nearby = bodies.around(earshot(sound.at, furthest)).flatten();
    let can_hear = |&id: &EntityId| Some(id) != deaf && hearing(reader, id) > 0.0;
    let mut listeners: Vec<_> =
        nearby.map(|place| bodies.sorted[place].id).filter(can_hear).collect();
    listeners.order();

    let mut faults = Vec::new();
    reader.begin_turn();
    let acoustics =
        Acoustics::new(reader, sound.at, furthest, |thing, fault| faults.push((thing, fault)));
    let arrival = |id| {
        let range = own_range.unwrap_or_else(|| hearing(reader, id));
        Some((id, acoustics.arrival(reader, reader.entity(id).position, range)?))
    };
    let arrivals = listeners.into_iter().filter_map(arrival).collect();
    faults.into_iter().for_each(|(thing, fault)| stage.report(thing, &fault));
    arrivals
}

fn hear(
    stage: &mut Stage,
    listener: EntityId,
    sound: &Sound,
    loudness: f64,
    muffling: Option<Box<Muffling>>,
) {
    let (from, text) = (sound.from, sound.text.clone());
    let raise = |stage: &mut Stage, trigger, args: &[Value]| {
        if stage.reader().handles(listener, trigger) {
            stage.signal(listener, trigger, args.iter().cloned());
        }
    };
    match &sound.kind {
        SoundKind::Noise { .. } | SoundKind::Footsteps { .. } => {
            let args = [sound.at.into(), text.clone().into(), from.into(), loudness.into()];
            raise(stage, Trigger::Noise, &args);
            stage.emit(listener, Happening::Heard { from: None, text, muffling });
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
            stage.emit(listener, Happening::Heard { from, text, muffling });
            if let (Some(speaker), Some(purport)) =
                (from.filter(|_| *to == Some(listener)), purport)
            {
                stage.budget.begin_turn();
                if let Err(fault) = talk::take_in(stage, listener, speaker, purport) {
                    stage.report(listener, &fault);
                }
            }
        }
    }
}
