//! Events as lines of a log, and as cues to draw on the map.

use glassmind::eval::Reader;
use glassmind::senses::Acoustics;
use glassmind::world::{Event, Happening, Topic};
use glassmind_lang::base::{EntityId, Point, Span, Text};
use glassmind_lang::program::{PLAN, Root};

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub entity: Option<EntityId>,
    pub topic: Topic,
    pub sentence: String,
    /// The code at fault, for an error.
    pub span: Option<Span>,
    /// For a sound that came its way, whether it heard it.
    pub is_heard: Option<bool>,
    pub sway: Option<Sway>,
}

/// What an event has to do with an actor's changes of mind.
#[derive(Clone, Debug, PartialEq)]
pub enum Sway {
    /// It is one. That of a change of state quotes the line that was taken.
    Turn(Option<String>),
    /// It may bring one about.
    Prompt,
}

pub fn log_line(reader: Reader, event: &Event) -> LogLine {
    let span = if let Happening::Error(fault) = event.happening() { fault.span } else { None };
    // Every torch and door would otherwise come and go in the log as the actor walks by.
    let is_scenery = matches!(*event.happening(),
        Happening::Saw(it) | Happening::Lost(it) if reader.kind(it).root == Root::Furniture);
    let topic = if is_scenery { Topic::Step } else { event.topic() };
    let sway = match *event.happening() {
        // Its caller's `else` may lead to another state.
        Happening::Ended { outcome: Some(Err(_)), depth: 1, .. } => Some(Sway::Prompt),
        _ if topic == Topic::Step => None,
        // The first state follows from the start.
        Happening::Entered { from: PLAN, by: None, .. } => None,
        Happening::Started { .. } | Happening::Resumed(_) => Some(Sway::Turn(None)),
        Happening::Entered { by, .. } => {
            Some(Sway::Turn(by.map(|line| reader.program.quote(line))))
        }
        Happening::Saw(_)
        | Happening::Glimpsed(_)
        | Happening::Lost(_)
        | Happening::Heard { .. }
        | Happening::Hurt { .. }
        | Happening::Ended { .. } => Some(Sway::Prompt),
        _ => None,
    };
    LogLine {
        entity: event.entity(),
        topic,
        sway,
        sentence: reader.describe().sentence(event),
        span,
        is_heard: match event.happening() {
            Happening::Heard { .. } => Some(true),
            Happening::Missed { .. } => Some(false),
            _ => None,
        },
    }
}

/// What is drawn for a moment after an event.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Speech { by: EntityId, at: Point, text: Text, range: f64, acoustics: Acoustics },
    Noise { at: Point, what: Text, range: f64, acoustics: Acoustics },
    Hit { victim: EntityId, by: Option<EntityId>, amount: f64 },
    Effect { by: EntityId, target: Option<EntityId>, name: Text },
}

pub fn cue(reader: Reader, event: &Event) -> Option<Cue> {
    let acoustics = |at, range| Acoustics::new(reader, at, range, |_, _| {});
    Some(match (event.happening(), event.entity()) {
        (Happening::Said { text, .. }, Some(by)) => {
            // How far speech carries depends on the listener, so this shows it for a usual one.
            let range = glassmind_lang::program::Stat::Hearing.default();
            let at = reader.entity(by).position;
            Cue::Speech { by, at, text: text.clone(), range, acoustics: acoustics(at, range) }
        }
        (&Happening::Noise { ref what, at, range }, _) => {
            Cue::Noise { at, what: what.clone(), range, acoustics: acoustics(at, range) }
        }
        (&Happening::Hurt { by, amount }, Some(victim)) => Cue::Hit { victim, by, amount },
        (&Happening::Fired { effect, target }, Some(by)) => {
            Cue::Effect { by, target, name: reader.program.effects[effect].name.clone() }
        }
        _ => return None,
    })
}
