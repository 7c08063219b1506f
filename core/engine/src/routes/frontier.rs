//! The bookkeeping of A*, with whole-number costs so that ties break alike everywhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glassmind_lang::map::{Cell, Grid};

/// The cost of one straight step on floor. It and `DIAGONAL` are even, so halves are exact.
pub const UNIT: u64 = 20_000_000;
const DIAGONAL: u64 = 28_284_272;

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The run that wrote this, so that the table needs no clearing between runs.
    run: u32,
    /// Where the leg that led here began. The start is its own parent.
    parent: u32,
    cost: u64,
}

/// Cells are given by their index in the grid.
#[derive(Debug, Default)]
pub struct Frontier {
    visits: Vec<Visit>,
    run: u32,
    /// How many cells this run has visited.
    pub effort: usize,
    /// Estimated total, estimated remainder, cell.
    queue: BinaryHeap<Reverse<(u64, u64, u32)>>,
}

impl Frontier {
    pub fn begin(&mut self, grid: &Grid, start: usize, remainder: u64) {
        let size = grid.width() * grid.height();
        if self.visits.len() != size || self.run == u32::MAX {
            *self = Self { visits: vec![Visit::default(); size], ..Self::default() };
        }
        self.run += 1;
        self.effort = 0;
        self.queue.clear();
        self.visit(start, start, 0, remainder);
    }

    #[inline]
    pub fn is_improved_by(&self, index: usize, cost: u64) -> bool {
        self.cost(index).is_none_or(|known| cost < known)
    }

    pub fn visit(&mut self, index: usize, parent: usize, cost: u64, remainder: u64) {
        self.effort += 1;
        self.visits[index] = Visit { run: self.run, parent: parent as u32, cost };
        self.queue.push(Reverse((cost + remainder, remainder, index as u32)));
    }

    /// The most promising cell, and what it costs to get there.
    pub fn pop(&mut self) -> Option<(usize, u64)> {
        loop {
            let Reverse((total, remainder, index)) = self.queue.pop()?;
            let cost = self.visits[index as usize].cost;
            if total - remainder == cost {
                return Some((index as usize, cost));
            }
        }
    }

    /// The cheapest cost that this run has found for a cell.
    #[inline]
    pub fn cost(&self, index: usize) -> Option<u64> {
        Some(self.visits[index]).filter(|visit| visit.run == self.run).map(|visit| visit.cost)
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        Some(self.visits[index].parent as usize).filter(|&parent| parent != index)
    }

    /// The turning points of the way to `end`, and `end` itself.
    pub fn corners(&self, grid: &Grid, end: usize) -> Vec<Cell> {
        let (mut corners, mut index, mut onward) = (Vec::new(), end, (0, 0));
        while let Some(parent) = self.parent(index) {
            let (from, to) = (grid.cell(parent), grid.cell(index));
            let bend = bend(from, to);
            for (from, to) in [(bend, to), (from, bend)] {
                let step = step_toward(from, to);
                if from != to && std::mem::replace(&mut onward, step) != step {
                    corners.push(to);
                }
            }
            index = parent;
        }
        corners.reverse();
        corners
    }
}

/// A leg goes diagonally as far as this cell, and then straight.
#[inline]
pub fn bend(from: Cell, to: Cell) -> Cell {
    let (dx, dy) = step_toward(from, to);
    let steps = (to.x - from.x).abs().min((to.y - from.y).abs());
    from.step(dx * steps, dy * steps)
}

#[inline]
pub fn step_toward(from: Cell, to: Cell) -> (i32, i32) {
    ((to.x - from.x).signum(), (to.y - from.y).signum())
}

/// The cost of the best route over open floor.
#[inline]
pub fn octile(a: Cell, b: Cell) -> u64 {
    let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * UNIT
}

/// Half of a leg's length is paid at the slowness of each of its ends.
pub fn leg_cost(from: Cell, to: Cell, slowness: [u32; 2]) -> u64 {
    octile(from, to) / 2 * u64::from(slowness[0] + slowness[1])
}
