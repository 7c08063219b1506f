//! Regions that a search has failed to leave, so that the same failure is not searched for again.

use std::collections::VecDeque;

use super::steps::{STEPS, is_open};
use glassmind_lang::map::{Cell, Grid};

/// How many are remembered.
const MOST: usize = 16;

#[derive(Debug, Default)]
pub struct Islands(VecDeque<Island>);

#[derive(Debug)]
struct Island {
    closed: Vec<Cell>,
    /// By index in the grid.
    holds: Vec<bool>,
}

impl Islands {
    /// Whether `start` is known to be cut off from all the `targets`.
    pub fn part(
        &self,
        closed: &[Cell],
        start: usize,
        targets: impl Iterator<Item = usize> + Clone,
    ) -> bool {
        self.0.iter().any(|island| {
            island.closed == closed
                && island.holds[start]
                && !targets.clone().any(|target| island.holds[target])
        })
    }

    /// Remembers all that can be reached from a cell. No route cuts a corner, so straight steps
    /// reach as much as diagonal ones.
    pub fn add(&mut self, grid: &Grid, closed: &[Cell], from: Cell) {
        let (mut holds, mut shore) = (vec![false; grid.width() * grid.height()], vec![from]);
        while let Some(cell) = shore.pop() {
            if let Some(index) = grid.index(cell)
                && !holds[index]
                && is_open(grid, closed, cell)
            {
                holds[index] = true;
                shore.extend(STEPS[..4].iter().map(|&(dx, dy)| cell.step(dx, dy)));
            }
        }
        self.0.truncate(MOST - 1);
        self.0.push_front(Island { closed: closed.into(), holds });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
