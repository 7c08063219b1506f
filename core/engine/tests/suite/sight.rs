//! The line of sight.

use glassmind::senses::{Eye, Sightlines};
use glassmind::{Point, World};
use glassmind_lang::map::Cell;
use glassmind_studio::views::{cone, rough_cone};
use proptest::collection::vec;
use proptest::prelude::*;

use glassmind_test_support::*;

const SIDE: usize = 8;

/// Quarters of a cell, so that many lines pass exactly through corners and along edges.
fn point() -> impl Strategy<Value = Point> {
    let along = || (-2..SIDE as i32 * 4 - 2).prop_map(|quarters| f64::from(quarters) / 4.0);
    (along(), along()).prop_map(|(x, y)| Point::new(x, y))
}

fn cell_index(point: Point) -> usize {
    (point.y + 0.5) as usize * SIDE + (point.x + 0.5) as usize
}

/// A world after its first tick, with viewers `v0`, `v1` and so on at the points not in a wall.
fn viewers(cells: &[char], points: &[Point], vision: &str) -> World {
    let rows: Vec<_> = cells.chunks(SIDE).map(String::from_iter).collect();
    let mut text = format!("map \"\"\"\n{}\n\"\"\"\n", rows.join("\n"));
    for (index, at) in points.iter().filter(|&&at| cells[cell_index(at)] != '#').enumerate() {
        text +=
            &format!("actor v{index} : creature at {at} facing {} {{ {vision} }}\n", index * 37);
    }
    let mut world = world(&text);
    world.step();
    world
}

/// For each two bodies: where they are, and whether the first sees the second.
fn pairs(world: &World) -> Vec<(Point, Point, bool)> {
    let all = world.reader().state.entities.all();
    let both = all.iter().flat_map(|a| all.iter().filter(|b| a.id != b.id).map(move |b| (a, b)));
    both.map(|(a, b)| (a.position, b.position, a.sighting(b.id).is_some())).collect()
}

fn cells() -> impl Strategy<Value = Vec<char>> {
    vec(proptest::sample::select(&['.', '.', '.', '.', '.', '#', '*'][..]), SIDE * SIDE)
}

fn is_inside(outline: &[Point], p: Point) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Point, &Point)| {
        (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.filter(crosses).count() % 2 == 1
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn sight_is_the_same_both_ways(cells in cells(), points in vec(point(), 30)) {
        let pairs = pairs(&viewers(&cells, &points, "vision 360"));
        for &(a, b, sees) in &pairs {
            prop_assert!(pairs.contains(&(b, a, sees)), "{a} and {b}");
        }
    }

    #[test]
    fn the_drawn_cone_holds_just_what_is_seen(
        cells in cells(),
        points in vec((-0.49..7.49, -0.49..7.49).prop_map(|(x, y)| Point::new(x, y)), 20),
        width in 30..=360,
    ) {
        let world = viewers(&cells, &points, &format!("vision {width} range 5"));
        let reader = world.reader();
        let (lines, all) = (Sightlines::new(reader, |_, _| {}), reader.state.entities.all());
        for viewer in all {
            let from = viewer.position;
            let outline = cone(&Eye::of(reader, viewer), from, &lines);
            // The rim is drawn as chords, each a third of a cell long here, and the viewer's own
            // cell is seen whichever way it faces.
            let is_plain = |at| !(4.98..5.01).contains(&from.distance(at)) && Cell::of(at) != Cell::of(from);
            for other in all.iter().filter(|other| is_plain(other.position)) {
                let (at, is_seen) = (other.position, viewer.sighting(other.id).is_some());
                // An outline may be off by a hair, where a shadow's edge grazes a corner.
                let nearby = [0.0, 90.0, 180.0, 270.0].map(|heading| at.offset(heading, 0.005));
                let agrees = |&near: &Point| is_inside(&outline, near) == is_seen;
                prop_assert!(nearby.iter().any(agrees), "from {from} to {at}: {is_seen}");
            }
        }
    }

    #[test]
    fn sight_does_not_leak_through_a_diagonal_wall(
        points in vec(point(), 30),
        is_mirrored in any::<bool>(),
    ) {
        let side = |index: usize| {
            let (x, y) = (index % SIDE, index / SIDE);
            y.cmp(&if is_mirrored { SIDE - 1 - x } else { x })
        };
        let symbol = |index| if side(index).is_eq() { '#' } else { '.' };
        let cells: Vec<_> = (0..SIDE * SIDE).map(symbol).collect();
        let pairs = pairs(&viewers(&cells, &points, "vision 360"));
        prop_assert!(pairs.iter().any(|pair| pair.2));
        for (a, b, sees) in pairs {
            prop_assert!(!sees || side(cell_index(a)) == side(cell_index(b)), "{a} sees {b}");
        }
    }
}

#[test]
fn a_rough_cone_sweeps_from_edge_to_edge_and_stops_at_walls() {
    let world = world(
        "map open 20 by 9\nactor bob : creature at (2, 4) facing east { vision 180 range 6 }",
    );
    let (reader, from) = (world.reader(), Point::new(2.0, 4.0));
    let lines = Sightlines::new(reader, |_, _| {});
    let eye = Eye::of(reader, reader.entity(id(&world, "bob")));
    let outline: Vec<_> = rough_cone(&eye, from, &lines, 2).collect();
    assert_eq!(outline, [from, Point::new(2.0, 8.5), Point::new(8.0, 4.0), Point::new(2.0, -0.5)]);
}

#[test]
fn the_edges_of_the_cone_and_of_the_range_are_included() {
    check(
        "actor ann : person at (5, 5) { vision 90 range 5 }",
        "for at in [(8, 8), (8, 2), (10, 5)] { place bob at at; run 0.1s; expect ann.sees(bob) }
         for at in [(8, 8.01), (10.01, 5)] { place bob at at; run 0.1s; expect not ann.sees(bob) }",
    );
}
