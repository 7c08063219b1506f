//! Jump point search (Harabor and Grastien): A* that queues only the cells where a cheapest route
//! may have to turn. Over even ground, a route that goes diagonally first is as good as any, so
//! those are the cells just past a corner. On and beside slow ground it is every cell.

use super::frontier::{Frontier, bend, leg_cost, octile, step_toward};
use super::lanes::Bitmap;
use super::steps::STEPS;
use glassmind_lang::map::{Area, Cell, Grid};

/// A diagonal that has strayed this many cells from the way to the goal joins the queue, so that a
/// short trip does not sweep a whole plain.
const STRAY: u64 = 16 * super::frontier::UNIT;

/// Gives the index of the cheapest cell of `goal`, and its cost.
pub fn search(
    frontier: &mut Frontier,
    grid: &Grid,
    bitmap: &Bitmap,
    from: Cell,
    goal: Area,
) -> Option<(usize, u64)> {
    frontier.begin(grid, grid.index(from)?, octile(from, goal.closest(from)));
    while let Some((index, cost)) = frontier.pop() {
        let cell = grid.cell(index);
        if goal.contains(cell) {
            return Some((index, cost));
        }
        let slowness = if bitmap.is_open(cell) { grid.at(cell).slowness() } else { 1 };
        Jump { frontier, grid, bitmap, goal, from: cell, index, cost, slowness }.spread();
    }
    None
}

/// The legs that leave one cell.
struct Jump<'a> {
    frontier: &'a mut Frontier,
    grid: &'a Grid,
    bitmap: &'a Bitmap,
    goal: Area,
    from: Cell,
    index: usize,
    cost: u64,
    slowness: u32,
}

impl Jump<'_> {
    fn spread(&mut self) {
        let from = self.from;
        let parent = self.frontier.parent(self.index).filter(|_| !self.bitmap.is_rough(from));
        let Some(parent) = parent.map(|parent| self.grid.cell(parent)) else {
            return STEPS.into_iter().for_each(|(dx, dy)| self.go(dx, dy));
        };
        let bend = bend(parent, from);
        let (dx, dy) = step_toward(if bend == from { parent } else { bend }, from);
        self.go(dx, dy);
        if bend == from {
            self.go(dx, 0);
            return self.go(0, dy);
        }
        for (left, down) in [(dy, dx), (-dy, -dx)] {
            let side = from.step(left, down);
            if self.bitmap.is_open(side) && !self.bitmap.is_open(side.step(-dx, -dy)) {
                self.go(left, down);
                self.go(dx + left, dy + down);
            }
        }
    }

    fn go(&mut self, dx: i32, dy: i32) {
        match (dx, dy) {
            (_, 0) => self.go_across(self.from, dx),
            (0, _) => self.go_down(self.from, dy),
            _ => self.go_diagonally(dx, dy),
        }
    }

    fn go_diagonally(&mut self, dx: i32, dy: i32) {
        let (mut cell, most) = (self.from, self.remainder(self.from) + STRAY);
        let bitmap = self.bitmap;
        while [(dx, 0), (0, dy), (dx, dy)].iter().all(|&(x, y)| bitmap.is_open(cell.step(x, y))) {
            cell = cell.step(dx, dy);
            self.frontier.effort += 1;
            let remainder = self.remainder(cell);
            if remainder == 0 || bitmap.is_rough(cell) || octile(self.from, cell) + remainder > most
            {
                return self.land(cell);
            }
            self.go_across(cell, dx);
            self.go_down(cell, dy);
        }
    }

    #[inline]
    fn go_across(&mut self, cell: Cell, dx: i32) {
        let target = self.goal.closest(cell);
        let to_goal = if target.y == cell.y { (target.x - cell.x) * dx } else { 0 };
        if let Some(steps) = landing(self.bitmap.rows.run(cell.y, cell.x, dx), to_goal) {
            self.land(cell.step(dx * steps, 0));
        }
    }

    #[inline]
    fn go_down(&mut self, cell: Cell, dy: i32) {
        let target = self.goal.closest(cell);
        let to_goal = if target.x == cell.x { (target.y - cell.y) * dy } else { 0 };
        if let Some(steps) = landing(self.bitmap.columns.run(cell.x, cell.y, dy), to_goal) {
            self.land(cell.step(0, dy * steps));
        }
    }

    fn remainder(&self, cell: Cell) -> u64 {
        octile(cell, self.goal.closest(cell))
    }

    /// A leg with a slow end is a single step, since all around that end is rough.
    fn land(&mut self, cell: Cell) {
        let Some(index) = self.grid.index(cell) else { return };
        let cost =
            self.cost + leg_cost(self.from, cell, [self.slowness, self.grid.at(cell).slowness()]);
        if self.frontier.is_improved_by(index, cost) {
            self.frontier.visit(index, self.index, cost, self.remainder(cell));
        }
    }
}

/// After how many steps a straight run ends on a cell worth queueing: the goal, or an open stop.
fn landing((to_stop, is_open): (i32, bool), to_goal: i32) -> Option<i32> {
    if (1..to_stop).contains(&to_goal) { Some(to_goal) } else { is_open.then_some(to_stop) }
}
