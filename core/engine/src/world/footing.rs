//! How a body stands among others.

use glassmind_lang::base::Point;
use serde::{Deserialize, Serialize};

/// What a walker keeps from one step to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Footing {
    pub last_step: Point,
    /// The share of the room between bodies that it will give up to get past, from 0 to 1.
    pub impatience: f64,
    /// The side on which it is going round those who stand in its way.
    pub hand: Option<Hand>,
    /// Whether others have put it off the line of its route.
    pub has_swerved: bool,
    /// Whether its last walk ended short for them. It counts as standing until it gets further.
    pub is_beside: bool,
    /// The ticks since its last step, until it has a spot of its own.
    pub pause: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hand {
    Left,
    Right,
}
