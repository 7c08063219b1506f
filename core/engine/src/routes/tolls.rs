//! Plain A* for a walker to whom some cells are dearer than their terrain makes them.

use glassmind_lang::map::{Area, Cell, Grid};

use super::frontier::{Frontier, UNIT, leg_cost, octile};
use super::sound::Toll;
use super::steps::{STEPS, is_open};

/// Gives the index of the cheapest cell of `goal`, and its cost. To cut a dear cell's corner costs
/// as much as to enter it.
pub fn search(
    frontier: &mut Frontier,
    grid: &Grid,
    closed: &[Cell],
    from: Cell,
    goal: Area,
    toll: Toll,
) -> Option<(usize, u64)> {
    let estimate = |cell| octile(cell, goal.closest(cell));
    frontier.begin(grid, grid.index(from)?, estimate(from));
    while let Some((parent, cost)) = frontier.pop() {
        let cell = grid.cell(parent);
        if goal.contains(cell) {
            return Some((parent, cost));
        }
        let price = |cell| is_open(grid, closed, cell).then(|| toll(cell));
        let tolls = STEPS.map(|(dx, dy)| price(cell.step(dx, dy)));
        for (step, (dx, dy)) in STEPS.into_iter().enumerate() {
            let (next, sides) = (cell.step(dx, dy), [step % 4, (step + step / 4) % 4]);
            let (Some(own), [Some(left), Some(right)], Some(index)) =
                (tolls[step], sides.map(|side| tolls[side]), grid.index(next))
            else {
                continue;
            };
            let slowness = [cell, next].map(|end| grid.at(end).slowness());
            let extra = (own.max(left).max(right) * UNIT as f64) as u64;
            let cost = cost + leg_cost(cell, next, slowness) + extra;
            if frontier.is_improved_by(index, cost) {
                frontier.visit(index, parent, cost, estimate(next));
            }
        }
    }
    None
}
