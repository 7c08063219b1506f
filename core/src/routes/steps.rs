//! A* over eight directions, one cell at a time.

use super::frontier::{Frontier, leg_cost, octile};
use crate::map::{Area, Cell, Grid};

/// Straight, then diagonal. Each diagonal lies between two straight steps that follow each other.
pub const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)];

/// Gives the index of the cheapest cell of `goal`, and its cost. With no goal it floods up to
/// `limit`. `slowness` is `None` for a cell that cannot be entered.
pub fn search(
    frontier: &mut Frontier,
    grid: &Grid,
    from: Cell,
    goal: Option<Area>,
    limit: u64,
    slowness: impl Fn(Cell) -> Option<u32>,
) -> Option<(usize, u64)> {
    let estimate = |cell| goal.map_or(0, |goal| octile(cell, goal.closest(cell)));
    frontier.begin(grid, grid.index(from)?, estimate(from));
    while let Some((parent, cost)) = frontier.pop() {
        let cell = grid.cell(parent);
        if goal.is_some_and(|goal| goal.contains(cell)) {
            return Some((parent, cost));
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
            let cost = cost + leg_cost(cell, next, [here, there]);
            if frontier.is_improved_by(index, cost) {
                let remainder = estimate(next);
                if cost + remainder <= limit {
                    frontier.visit(index, parent, cost, remainder);
                }
            }
        }
    }
    None
}
