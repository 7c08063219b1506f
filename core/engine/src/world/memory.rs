//! What an entity or a faction remembers.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::{Moment, Tracks};
use glassmind_lang::base::{EntityId, SortedSet, Text};
use glassmind_lang::program::{Conduct, FactionId, KindId, RoomId, Value};

/// Who has a memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Entity(EntityId),
    Faction(FactionId),
    /// What everyone has heard: the named reputations.
    Public,
}

impl From<EntityId> for Holder {
    fn from(id: EntityId) -> Self {
        Self::Entity(id)
    }
}

impl Holder {
    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Entity(id) => Some(Self::Entity(id)),
            Value::Faction(id) => Some(Self::Faction(id)),
            _ => None,
        }
    }

    pub fn value(self) -> Value {
        match self {
            Self::Entity(id) => Value::Entity(id),
            Self::Faction(id) => Value::Faction(id),
            Self::Public => Value::None,
        }
    }

    pub fn entity(self) -> Option<EntityId> {
        if let Self::Entity(id) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// Where those not in sight were last sensed, oldest first.
    pub tracks: Tracks,
    pub dossiers: BTreeMap<Subject, Dossier>,
    /// What it has been told or has found out, oldest first.
    pub news: Vec<News>,
    /// The deeds that it has witnessed and that bear on later ones, oldest first.
    pub deeds: Vec<(Deed, Moment)>,
}

/// A gift, theft, harm or killing, which its witnesses judge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deed {
    pub conduct: Conduct,
    pub by: EntityId,
    /// Who was given to, robbed or hurt.
    pub to: Holder,
    pub item: Option<EntityId>,
}

/// What facts and opinions can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Entity(EntityId),
    Faction(FactionId),
    Room(RoomId),
    Kind(KindId),
}

impl Subject {
    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Entity(id) => Some(Self::Entity(id)),
            Value::Faction(id) => Some(Self::Faction(id)),
            Value::Room(id) => Some(Self::Room(id)),
            Value::Kind(id) => Some(Self::Kind(id)),
            _ => None,
        }
    }

    pub fn value(self) -> Value {
        match self {
            Self::Entity(id) => Value::Entity(id),
            Self::Faction(id) => Value::Faction(id),
            Self::Room(id) => Value::Room(id),
            Self::Kind(id) => Value::Kind(id),
        }
    }
}

/// All that is remembered about one subject.
#[derive(Clone, Debug, Default)]
pub struct Dossier {
    pub opened: Moment,
    /// The least recently written come first.
    pub facts: VecDeque<Fact>,
    /// By [`Feeling`].
    pub records: [Record; 2],
    pub side: Option<Side>,
    /// The topics that the subject has been told about, in lower case.
    pub told: SortedSet<Text>,
    /// The topics by which the subject has already stirred the holder.
    pub stirred: SortedSet<Text>,
}

#[derive(Clone, Debug)]
pub struct Fact {
    /// In lower case.
    pub key: Text,
    pub value: Value,
    pub written: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feeling {
    Like,
    Trust,
}

impl Feeling {
    pub const ALL: [Self; 2] = [Self::Like, Self::Trust];

    pub fn name(self) -> &'static str {
        ["like", "trust"][self as usize]
    }
}

/// An opinion as it stood at one time. It has been fading since.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub value: f64,
    pub at: Moment,
    /// The last few things that moved it, oldest first.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub amount: f64,
    pub why: Text,
    pub when: Moment,
}

/// Which side someone is on in a fight. It is apart from liking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Enemy,
    Ally,
}

#[derive(Clone, Debug)]
pub struct News {
    pub topic: Text,
    pub text: Text,
    /// None if it found out by itself.
    pub source: Option<EntityId>,
    /// When it was first found out, by anyone, so that stale news cannot replace fresh.
    pub when: Moment,
}
