//! What a search gives.

use glassmind_lang::map::Cell;

use super::frontier::UNIT;

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The cells where the route turns, and its last. Empty if the walker is already there.
    pub corners: Vec<Cell>,
    /// In cells of floor.
    pub cost: f64,
    /// How many cells the search visited.
    pub effort: usize,
}

/// A cost in cells of floor.
pub fn cells(units: u64) -> f64 {
    units as f64 / UNIT as f64
}
