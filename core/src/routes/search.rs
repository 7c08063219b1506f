//! A* over eight directions, with whole-number costs so that ties break alike everywhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::map::{Area, Cell, Grid};

/// The cost of one straight step on floor. It and `DIAGONAL` are even, so halves are exact.
pub const UNIT: u64 = 20_000_000;
const DIAGONAL: u64 = 28_284_272;

const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)];

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The run that wrote this, so that the table needs no clearing between runs.
    run: u32,
    /// Which of `STEPS` led here; none for the start.
    step: Option<u8>,
    cost: u64,
}

#[derive(Debug, Default)]
pub struct Search {
    visits: Vec<Visit>,
    run: u32,
    /// How many visits the last run made.
    pub effort: usize,
    /// Estimated total, estimated remainder, cell.
    frontier: BinaryHeap<Reverse<(u64, u64, u32)>>,
}

impl Search {
    /// Gives the cheapest cell of `goal` and its cost. With no goal it floods up to `limit`.
    /// `slowness` is `None` for a cell that cannot be entered.
    pub fn run(
        &mut self,
        grid: &Grid,
        from: Cell,
        goal: Option<Area>,
        limit: u64,
        slowness: impl Fn(Cell) -> Option<u32>,
    ) -> Option<(Cell, u64)> {
        self.reset(grid);
        let estimate = |cell| goal.map_or(0, |goal| octile(cell, goal.closest(cell)));
        self.visit(grid.index(from)?, None, 0, estimate(from));
        while let Some(Reverse((total, remainder, index))) = self.frontier.pop() {
            let (cell, cost) = (grid.cell(index as usize), self.visits[index as usize].cost);
            if total - remainder > cost {
                continue;
            } else if goal.is_some_and(|goal| goal.contains(cell)) {
                return Some((cell, cost));
            }
            let here = slowness(cell).unwrap_or(1);
            let around = STEPS.map(|(dx, dy)| slowness(cell.step(dx, dy)));
            for (step, (dx, dy)) in STEPS.into_iter().enumerate() {
                let next = cell.step(dx, dy);
                let (Some(there), Some(index)) = (around[step], grid.index(next)) else { continue };
                let is_diagonal = step >= 4;
                if is_diagonal && (around[step - 4].is_none() || around[(step - 3) % 4].is_none()) {
                    continue;
                }
                // Half of a step lies in each of its two cells.
                let length = if is_diagonal { DIAGONAL } else { UNIT };
                let cost = cost + length / 2 * u64::from(here + there);
                if self.cost(index).is_none_or(|known| cost < known) {
                    let remainder = estimate(next);
                    if cost + remainder <= limit {
                        self.visit(index, Some(step as u8), cost, remainder);
                    }
                }
            }
        }
        None
    }

    fn reset(&mut self, grid: &Grid) {
        let size = grid.width() * grid.height();
        if self.visits.len() != size || self.run == u32::MAX {
            *self = Self { visits: vec![Visit::default(); size], ..Self::default() };
        }
        self.run += 1;
        self.effort = 0;
        self.frontier.clear();
    }

    fn visit(&mut self, index: usize, step: Option<u8>, cost: u64, remainder: u64) {
        self.effort += 1;
        self.visits[index] = Visit { run: self.run, step, cost };
        self.frontier.push(Reverse((cost + remainder, remainder, index as u32)));
    }

    /// The cheapest cost that the last run found for a cell.
    pub fn cost(&self, index: usize) -> Option<u64> {
        Some(self.visits[index]).filter(|visit| visit.run == self.run).map(|visit| visit.cost)
    }

    pub fn reached(&self) -> Vec<bool> {
        self.visits.iter().map(|visit| visit.run == self.run).collect()
    }

    /// The turning points of the last run's way to `end`, and `end` itself.
    pub fn corners(&self, grid: &Grid, end: Cell) -> Vec<Cell> {
        let (mut corners, mut cell, mut onward) = (Vec::new(), end, None);
        while let Some(step) = grid.index(cell).and_then(|index| self.visits[index].step) {
            if onward != Some(step) {
                corners.push(cell);
            }
            let (dx, dy) = STEPS[usize::from(step)];
            (cell, onward) = (cell.step(-dx, -dy), Some(step));
        }
        corners.reverse();
        corners
    }
}

/// The cost of the best route over open floor.
fn octile(a: Cell, b: Cell) -> u64 {
    let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * UNIT
}
