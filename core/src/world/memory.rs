//! What an entity remembers.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use crate::base::{EntityId, Point, Text, Ticks};
use crate::program::{KindId, RoomId, Value};

#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// Where those not in sight were last sensed, oldest first.
    pub tracks: VecDeque<Track>,
    pub dossiers: BTreeMap<Subject, Dossier>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pub who: EntityId,
    pub at: Point,
    pub when: Ticks,
    pub how: Sense,
    /// Whether it is of a player or of someone named in the text, and so is never dropped.
    pub pinned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sense {
    Sight,
    Speech,
    Blow,
    /// Told by `spot`, or pointed out by the user.
    Report,
}

/// What facts can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Entity(EntityId),
    Room(RoomId),
    Kind(KindId),
}

impl Subject {
    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Entity(id) => Some(Self::Entity(id)),
            Value::Room(id) => Some(Self::Room(id)),
            Value::Kind(id) => Some(Self::Kind(id)),
            _ => None,
        }
    }

    pub fn value(self) -> Value {
        match self {
            Self::Entity(id) => Value::Entity(id),
            Self::Room(id) => Value::Room(id),
            Self::Kind(id) => Value::Kind(id),
        }
    }
}

/// All that is remembered about one subject.
#[derive(Clone, Debug, Default)]
pub struct Dossier {
    pub opened: Ticks,
    /// The least recently written come first.
    pub facts: VecDeque<Fact>,
}

#[derive(Clone, Debug)]
pub struct Fact {
    /// In lower case.
    pub key: Text,
    pub value: Value,
    pub written: Ticks,
}
