//! Events as lines of a log, and as cues to draw on the map.

use crate::base::{EntityId, Point, Span, Text};
use crate::eval::Reader;
use crate::map::Cell;
use crate::world::{Event, Happening, Topic};

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub entity: Option<EntityId>,
    pub topic: Topic,
    pub sentence: String,
    /// The code at fault, for an error.
    pub span: Option<Span>,
}

pub fn log_line(reader: Reader, event: &Event) -> LogLine {
    let span = if let Happening::Error { span, .. } = event.happening { Some(span) } else { None };
    LogLine {
        entity: event.entity,
        topic: event.topic(),
        sentence: reader.describe().sentence(event),
        span,
    }
}

/// What is drawn for a moment after an event.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Speech { by: EntityId, at: Point, text: Text, range: f64 },
    Noise { at: Point, what: Text, range: f64 },
    Hit { victim: EntityId, by: Option<EntityId>, amount: f64 },
    Effect { by: EntityId, target: Option<EntityId>, name: Text },
}

pub fn cue(reader: Reader, event: &Event) -> Option<Cue> {
    Some(match (&event.happening, event.entity) {
        (Happening::Said { text, .. }, Some(by)) => {
            // How far speech carries depends on the listener, so this shows it for a usual one.
            let range = crate::program::Stat::Hearing.default();
            Cue::Speech { by, at: reader.entity(by).position, text: text.clone(), range }
        }
        (&Happening::Noise { ref what, at, range }, _) => {
            Cue::Noise { at, what: what.clone(), range }
        }
        (&Happening::Hurt { by, amount }, Some(victim)) => Cue::Hit { victim, by, amount },
        (&Happening::Fired { effect, target }, Some(by)) => {
            Cue::Effect { by, target, name: reader.program.effects[effect].name.clone() }
        }
        _ => return None,
    })
}

/// The cells that a sound reaches, each with the length of its way there.
pub fn sound_spread(reader: Reader, from: Point, range: f64) -> Vec<(Cell, f64)> {
    reader.state.router.borrow_mut().sound_spread(&reader.state.grid, Cell::of(from), range)
}
