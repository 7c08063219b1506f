//! What a recording notes, in the order in which it happened.

use serde::{Deserialize, Serialize};

use crate::sim::Value;
use crate::world::State;
use glassmind_lang::base::{EntityId, Point};

pub type Moves = Vec<(EntityId, Point, Option<f64>)>;

/// Files hold these in postcard's form, which numbers the variants. So add new ones at the end.
#[derive(Serialize, Deserialize)]
pub enum LogEntry<'a> {
    /// A tick ran, and perhaps left this [`pulse`].
    Tick(Option<u64>),
    /// As JSON, which goes by names and so leaves [`Input`](crate::sim::Input) free to grow.
    Input(&'a str),
    /// Where the game left the bodies that it moved.
    Moves(Moves),
    /// A game may make one of these two for every body at every tick, and JSON would cost too much.
    Supply(Option<EntityId>, &'a str, Scalar),
    Set(Option<EntityId>, &'a str, Scalar),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Scalar {
    Bool(bool),
    Number(f64),
    Point(Point),
}

impl Scalar {
    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Bool(holds) => Some(Self::Bool(holds)),
            Value::Number(number) => Some(Self::Number(number)),
            Value::Point(point) => Some(Self::Point(point)),
            _ => None,
        }
    }

    pub fn value(self) -> Value {
        match self {
            Self::Bool(holds) => holds.into(),
            Self::Number(number) => number.into(),
            Self::Point(point) => point.into(),
        }
    }
}

/// Writes at the end of a file or a log.
pub fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).expect("plain data serialises");
}

/// A digest of where everyone is, faces and which stack it runs, by which a replay tells when it has
/// parted from the game. It costs far less than the state's hash. Files hold it, so it must not change.
pub fn pulse(state: &State) -> u64 {
    let mix = |digest: u64, part: u64| {
        (digest.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    state.entities.present().fold(state.clock, |digest, entity| {
        let stack = entity.mind.spender.map_or(u32::MAX, |stack| stack.0);
        let who = u64::from(entity.id.0) << 32 | u64::from(stack);
        let pose = [entity.position.x, entity.position.y, entity.heading].map(f64::to_bits);
        mix(digest, pose.into_iter().fold(who, mix))
    })
}
