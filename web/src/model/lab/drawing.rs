//! What the Playtest panel has the page draw on the world.

use glassmind::Point;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WayDrawing {
    /// The page tells the panel which it has, so that none is sent twice. That of nothing is 0.
    pub stamp: u64,
    pub trails: Vec<Trail>,
    pub chosen: usize,
    /// Where each line of the chosen way ends.
    pub stops: Vec<Point>,
    pub shading: Shading,
    /// Each with a value from 0 to 1.
    pub tiles: Vec<(Point, f64)>,
    /// How many attempts a value of 1 stands for.
    pub hottest: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    /// The index of its way.
    pub way: usize,
    pub points: Vec<Point>,
    /// Where its letter stands.
    pub label: Point,
}

impl Trail {
    pub fn letter(way: usize) -> &'static str {
        ["A", "B", "C"][way % 3]
    }
}

/// Which heat map of the attempts is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Shading {
    #[default]
    None,
    Seen,
    Lost,
    Unreached,
}
