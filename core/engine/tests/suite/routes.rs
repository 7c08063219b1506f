//! Routes, against the `pathfinding` crate.

use glassmind::Terrain::{self, *};
use glassmind::routes::Router;
use glassmind_lang::map::{Area, Cell, Grid};
use pathfinding::prelude::dijkstra;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use glassmind_test_support::*;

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

/// Checks that the router finds a route just if there is one, and that it is legal and cheapest.
fn check_route(
    router: &mut Router,
    grid: &Grid,
    closed: &[Cell],
    from: Cell,
    goal: Area,
) -> Result<(), TestCaseError> {
    let steps = |&at: &Cell| {
        let around = Area::around(at, 1).cells();
        around.filter_map(move |to| Some((to, step_cost(grid, closed, at, to)?)))
    };
    let best = dijkstra(&from, steps, |&at| goal.contains(at));
    let route = router.route(grid, closed, from, goal);
    prop_assert_eq!(route.is_some(), best.is_some());
    let Some((route, (_, best))) = route.zip(best) else { return Ok(()) };
    let (mut at, mut walked) = (from, 0);
    for corner in route.corners {
        while at != corner {
            let next = at.step((corner.x - at.x).signum(), (corner.y - at.y).signum());
            walked += step_cost(grid, closed, at, next).expect("a legal step");
            at = next;
        }
    }
    prop_assert!(goal.contains(at) && walked.abs_diff(best) < 5000);
    prop_assert!((route.cost - best as f64 / 1e9).abs() < 1e-5);
    Ok(())
}

/// Walls, ponds and specks, on a map whose sides end on and around the
/// 64 cells that are scanned at once.
fn large_map() -> impl Strategy<Value = Grid> {
    let sides = [(62, 67), (63, 66), (64, 65), (130, 32), (33, 127)];
    let terrain = proptest::sample::select(&[Wall, Wall, Wall, Block, Water, Floor][..]);
    let size =
        prop_oneof![4 => Just((0, 0)), 1 => (0..30, 0..1), 1 => (0..1, 0..30), 1 => (0..7, 0..7)];
    (proptest::sample::select(sides.to_vec()), vec((0..1usize << 16, size, terrain), 0..400))
        .prop_map(|((width, height), patches)| {
            let mut grid = Grid::open(width, height);
            for (place, (across, down), terrain) in patches {
                let corner = somewhere(&grid, place);
                let patch = Area::between(corner, corner.step(across, down));
                patch.cells().for_each(|cell| grid.set(cell, terrain));
            }
            grid
        })
}

fn somewhere(grid: &Grid, number: usize) -> Cell {
    grid.cell(number % (grid.width() * grid.height()))
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Each trip is made again with a door shut, or the ground changed, at a corner of its route.
    #[test]
    fn jumping_finds_the_cheapest_route_while_doors_and_terrain_change(
        mut grid in large_map(),
        trips in vec((0..1usize << 16, 0..1usize << 16, 0..3, proptest::sample::select(TERRAINS)), 5),
    ) {
        let (mut router, mut doors) = (Router::default(), std::collections::BTreeSet::new());
        for (from, to, reach, terrain) in trips {
            let (from, goal) = (somewhere(&grid, from), Area::around(somewhere(&grid, to), reach));
            for has_key in [false, true, false] {
                let closed: Vec<_> = doors.iter().copied().filter(|_| !has_key).collect();
                if grid.is_walkable(from) && !closed.contains(&from) {
                    check_route(&mut router, &grid, &closed, from, goal)?;
                }
                let route = router.route(&grid, &closed, from, goal);
                prop_assert_eq!(&route, &Router::default().route(&grid, &closed, from, goal));
                let corners = route.map_or(vec![from], |route| route.corners);
                let Some(&corner) = corners.get(corners.len() / 2) else { continue };
                if has_key {
let (mut copy, before) = (router.clone(), grid.clone());
grid.set(corner, terrain); router.repaint(&grid, corner);
let afresh = Router::default().route(&before, &[], from, goal);
prop_assert_eq!(copy.route(&before, &[], from, goal), afresh);
                } else {
                    doors.insert(corner);
                }
            }
        }
    }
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
            check_route(&mut router, &grid, &closed, from, Area::around(to, reach))?;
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

#[test]
fn a_walker_leaves_a_door_that_has_shut_on_it_on_a_map_of_any_size() {
    for side in [10, 100] {
        let (grid, door) = (Grid::open(side, side).with(Cell::new(6, 5), Wall), Cell::new(5, 5));
        let cost = |x, y| {
            let goal = Area::around(Cell::new(x, y), 0);
            Router::default().route(&grid, &[door], door, goal).map(|route| route.cost)
        };
        assert_eq!([cost(2, 5), cost(7, 5)], [Some(3.0), Some(4.0)]);
    }
}
