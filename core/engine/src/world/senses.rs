//! What the senses keep from one tick to the next.

use glassmind_lang::base::{EntityId, Point, Text, Ticks};
use glassmind_lang::program::Value;
use serde::{Deserialize, Serialize};

/// How someone was sensed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sense {
    Sight,
    Speech,
    Blow,
    /// Told by `spot`, or pointed out by the user.
    Report,
    /// Seen lying dead, or seen to be killed.
    Corpse,
    /// In view, but not for long enough to be seen.
    Glimpse,
}

/// How far the head is turned to the left of the body, and how far it is turning to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Head {
    pub turned: f64,
    pub wanted: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub who: EntityId,
    pub at: Point,
    pub when: Ticks,
    pub alive: bool,
}

/// How far a viewer with a `notice_time` has noticed a creature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Awareness {
    pub of: EntityId,
    /// Above 0, and at most 1.
    pub level: f64,
    /// At the last sensing.
    pub is_in_view: bool,
}

#[derive(Clone, Debug)]
pub struct Sound {
    pub from: Option<EntityId>,
    pub at: Point,
    pub text: Text,
    pub kind: SoundKind,
}

#[derive(Clone, Debug)]
pub enum SoundKind {
    Speech {
        to: Option<EntityId>,
        value: Value,
        purport: Option<Purport>,
    },
    Noise {
        range: f64,
    },
    /// A noise that its maker does not hear.
    Footsteps {
        range: f64,
    },
}

/// What things did to a sound on its way to one listener.
#[derive(Clone, Debug, PartialEq)]
pub struct Muffling {
    pub by: Vec<EntityId>,
    /// The length of its way, in cells.
    pub length: f64,
    /// The same with what they add.
    pub total: f64,
    /// How far it can be heard.
    pub range: f64,
}

/// What speech is meant to do to the one that it is for.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purport {
    /// About a topic.
    Question(Text),
    News {
        topic: Text,
        text: Text,
    },
}
