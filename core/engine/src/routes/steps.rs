//! The steps that a route is made of.

use glassmind_lang::map::{Cell, Grid};

/// Straight, then diagonal. Each diagonal lies between two straight steps that follow each other.
pub const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)];

/// `closed` is sorted.
#[inline]
pub fn is_open(grid: &Grid, closed: &[Cell], cell: Cell) -> bool {
    grid.is_walkable(cell) && closed.binary_search(&cell).is_err()
}
