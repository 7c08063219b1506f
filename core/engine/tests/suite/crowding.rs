//! Crowds on cluttered maps. `tests/behaviour/crowding.glass` has the single encounters.

use glassmind::{Input, Point, Program, World};
use proptest::prelude::*;

use glassmind_test_support::*;

/// Two halls with pillars, joined by a door and by a passage.
const MAP: &str = "\
#################
#......###......#
#...............#
#..#...###...#..#
#......###......#
#..#.....#...#..#
#......#........#
#................
#################";

type Trip = ((usize, usize), (usize, usize));

fn trips() -> impl Strategy<Value = Vec<Trip>> {
    let rows = MAP.lines().enumerate();
    let floor: Vec<_> =
        rows.flat_map(|(y, row)| row.match_indices('.').map(move |(x, _)| (x, y))).collect();
    let cells = || Just(floor.clone()).prop_shuffle();
    (cells(), cells(), 2..30usize)
        .prop_map(|(from, to, count)| from.into_iter().zip(to).take(count).collect())
}

fn crowd<'a>(trips: impl Iterator<Item = (usize, &'a Trip)>) -> World {
    let walkers = trips.map(|(n, (from, to))| {
        format!(
            "actor w{n} : creature at {from:?} {{ speed {}; pursue go_to({to:?}) once }}\n",
            1 + n % 3
        )
    });
    world(&format!(
        "map \"\"\"\n{MAP}\n\"\"\"\nthing gate : door at (8, 2)\n{}",
        walkers.collect::<String>()
    ))
}

fn places(world: &World, count: usize) -> Vec<Point> {
    (0..count).map(|n| position(world, &format!("w{n}"))).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn all_arrive_without_turning_on_their_heel_and_rest_apart(trips in trips()) {
        let mut world = crowd(trips.iter().enumerate());
        let mut trail = vec![places(&world, trips.len())];
        for _ in 0..500 {
            prop_assert_eq!(run(&mut world, 1), [""; 0]);
            trail.push(places(&world, trips.len()));
        }
        let rest = &trail[500];
        prop_assert_eq!(rest, &trail[480], "somebody is still on the move");
        for (n, &(_, (x, y))) in trips.iter().enumerate() {
            prop_assert!(rest[n].distance(Point::new(x as f64, y as f64)) < 0.7, "w{n} is at {}", rest[n]);
            prop_assert!(rest[..n].iter().all(|other| other.distance(rest[n]) > 0.57), "w{n} is crowded");
            let turns_back = |at: &&[Vec<Point>]| (at[1][n] - at[0][n]).dot(at[2][n] - at[1][n]) < -1e-3;
            prop_assert!(trail.windows(3).filter(turns_back).count() <= 3, "w{n} jitters");
        }
    }

    #[test]
    fn neither_the_order_of_the_cast_nor_a_save_changes_a_step(trips in trips()) {
        // Of two who reach a door in one tick, the later finds it open, so the door is left out.
        let mut worlds = [crowd(trips.iter().enumerate()), crowd(trips.iter().enumerate().rev())];
        worlds.iter_mut().for_each(|world| world.apply(&Input::Remove(id(world, "gate"))).unwrap());
        for tick in 0..80 {
            worlds.iter_mut().for_each(World::step);
            if tick % 20 == 7 {
                worlds[1] = World::restore(&worlds[1].save()).unwrap();
            }
        }
        let [forward, backward] = worlds.each_ref().map(|world| places(world, trips.len()));
        prop_assert!(forward.iter().zip(&backward).all(|(a, b)| a.distance(*b) < 1e-6));
    }
}

#[test]
fn a_driven_body_is_told_to_steer_and_is_never_moved() {
    let mut world = world(
        "map open 12 by 5
         actor ann : creature at (1, 2) { pursue go_to((9, 2)) once }
         actor bea : creature at (5, 2)",
    );
    let ann = id(&world, "ann");
    world.apply(&Input::Drive(ann, true)).unwrap();
    for _ in 0..50 {
        let from = position(&world, "ann");
        world.step();
        assert_eq!(position(&world, "ann"), from);
        let (_, velocity) = world.wanted_velocities().next().unwrap();
        world.apply(&Input::Move(ann, from + velocity * 0.1, None)).unwrap();
        assert!(position(&world, "ann").distance(Point::new(5.0, 2.0)) > 0.59);
    }
    assert!(position(&world, "ann").distance(Point::new(9.0, 2.0)) < 0.01);
    world.apply(&Input::Move(ann, Point::new(5.1, 2.0), None)).unwrap();
    run(&mut world, 10);
    assert_eq!(position(&world, "ann"), Point::new(5.1, 2.0));
}

#[test]
fn a_crowd_fills_every_free_cell_before_it_doubles_up() {
    let cells = |count: usize| {
        let world = world(&format!(
            "map open 8 by 8\nroom den from (1, 1) to (4, 3)\nkind chair : furniture\nkind cat : creature
             crowd 5 chair in den\ncrowd {count} cat in den\nactor dog : creature at (2, 2)"
        ));
        let places = world.entities().map(|body| body.position().to_string());
        places.collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!([cells(3), cells(6), cells(20)], [9, 12, 12]);
}

#[test]
fn a_radius_over_half_a_cell_is_refused() {
    let error = Program::compile("actor ann : creature at (1, 1) { radius 0.6 }").unwrap_err();
    assert!(error.to_string().contains("`radius` cannot be more than 0.5"), "{error}");
}
