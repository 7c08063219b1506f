//! Routes, against the `pathfinding` crate.

use glassmind::Terrain::{self, *};
use glassmind::unstable::map::{Area, Cell, Grid};
use glassmind::unstable::routes::Router;
use pathfinding::prelude::dijkstra;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::support::*;

const SIDE: i32 = 10;
const TERRAINS: &[Terrain] = &[Floor, Floor, Floor, Floor, Water, Water, Bush, Block, Wall];

fn cell() -> impl Strategy<Value = Cell> {
    (0..SIDE, 0..SIDE).prop_map(|(x, y)| Cell::new(x, y))
}

/// The cost of a step to a neighbour in billionths of a cell, if the rules allow it.
fn step_cost(grid: &Grid, closed: &[Cell], from: Cell, to: Cell) -> Option<u64> {
    let is_open = |cell| !matches!(grid.at(cell), Block | Wall) && !closed.contains(&cell);
    let slowness = |cell| if grid.at(cell) == Water { 2.0 } else { 1.0 };
    let cost = from.centre().distance(to.centre()) * (slowness(from) + slowness(to)) / 2.0;
    let swept = [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    swept.into_iter().all(is_open).then_some((cost * 1e9) as u64)
}

proptest! {
    #![proptest_config(seeded(200))]

    /// One router answers every trip, so what it remembers of failures is tested too.
    #[test]
    fn a_route_is_legal_and_the_cheapest_there_is(
        cells in vec(proptest::sample::select(TERRAINS), (SIDE * SIDE) as usize),
        closed in btree_set(cell(), 0..8),
        trips in vec((cell(), cell(), 0..2, any::<bool>()), 20),
    ) {
        let (grid, mut router) = (Grid::new(SIDE as usize, cells), Router::default());
        for (from, to, reach, has_key) in trips {
            let closed: Vec<_> = closed.iter().copied().filter(|_| !has_key).collect();
            if !grid.is_walkable(from) || closed.contains(&from) {
                continue;
            }
            let goal = Area::around(to, reach);
            let steps = |&at: &Cell| -> Vec<_> {
                let around = Area::around(at, 1).cells();
                around.filter_map(|to| Some((to, step_cost(&grid, &closed, at, to)?))).collect()
            };
            let best = dijkstra(&from, steps, |&at| goal.contains(at));
            let route = router.route(&grid, &closed, from, goal);
            prop_assert_eq!(route.is_some(), best.is_some());
            let Some((route, (_, best))) = route.zip(best) else { continue };
            let (mut at, mut walked) = (from, 0);
            for corner in route.corners {
                while at != corner {
                    let next = at.step((corner.x - at.x).signum(), (corner.y - at.y).signum());
                    walked += step_cost(&grid, &closed, at, next).expect("a legal step");
                    at = next;
                }
            }
            prop_assert!(goal.contains(at) && walked.abs_diff(best) < 1000);
            prop_assert!((route.cost - best as f64 / 1e9).abs() < 1e-5);
        }
    }

    #[test]
    fn an_actor_arrives_from_anywhere_in_a_cell_wherever_there_is_a_route(
        cells in vec(proptest::sample::select(TERRAINS), (SIDE * SIDE) as usize),
        (from, to) in (cell(), cell()),
        (dx, dy) in (-0.49..0.49, -0.49..0.49),
    ) {
        let grid = Grid::new(SIDE as usize, cells).with(from, Floor).with(to, Floor);
        let (start, end) = (from.centre() + glassmind::Point::new(dx, dy), to.centre());
        let rows = grid.rows().collect::<Vec<_>>().join("\n");
        let mut world = world(&format!(
            "map \"\"\"\n{rows}\n\"\"\"
             actor bob : creature at {start} {{ pursue go_to({end}) once }}"
        ));
        let route = Router::default().route(&grid, &[], from, Area::between(to, to));
        let ticks = route.as_ref().map_or(1.0, |route| route.cost * 7.0 + 20.0);
        prop_assert_eq!(run(&mut world, ticks as u64), [""; 0]);
        prop_assert_eq!(position(&world, "bob") == end, route.is_some());
    }
}
