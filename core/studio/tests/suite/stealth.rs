//! What is drawn and told of light, suspicion and searches.

use glassmind::senses::Eye;
use glassmind::{Input, Point};
use glassmind_lang::map::Cell;
use glassmind_studio::views::{LightField, narrate, narrate_cell, suspicion};
use glassmind_test_support::{id, run, world};

const NIGHT: &str = "map open 20 by 9
daylight 0
kind guard : creature { vision 90 range 12; notice_time 4s; night_vision 0.25 }
actor gus : guard at (1, 4) facing east { on glimpse(x) { if x == you { pursue track_down(you) } } }
actor hob : guard at (3, 4) facing east
thing torch : furniture at (9, 4) { glow 4 }
player you : creature at (19, 0)
";

fn holds(shape: &[Point], point: Point) -> bool {
    let sides = shape.iter().zip(shape.iter().cycle().skip(1));
    let turn =
        |(&a, &b): (&Point, &Point)| (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
    sides.map(turn).all(|turn| turn >= 0.0)
}

#[test]
fn the_filled_part_of_a_cone_is_where_one_would_be_seen() {
    let world = world(NIGHT);
    let (reader, gus) = (world.reader(), id(&world, "gus"));
    let (eye, area) = (Eye::of(reader, reader.entity(gus)), reader.state.grid.area());
    let field = LightField::of(reader, area).unwrap();
    let region = field.bright_enough(&eye, eye.at);
    let mut seen = Vec::new();
    for step in 0..44 {
        let at = Point::new(1.6 + 0.27 * f64::from(step), 4.05);
        let is_filled = region.shapes.iter().any(|shape| holds(shape, at));
        let nearby = [-0.1, 0.0, 0.1].map(|off| world.would_see(gus, at + Point::new(off, 0.0)));
        assert!(nearby.contains(&is_filled), "{at}");
        seen.push(is_filled);
    }
    seen.dedup();
    assert_eq!(seen, [true, false, true, false], "a lit patch lies beyond the dark");
    let tip = field.furthest_seen(&eye, eye.at, Point::new(13.0, 4.0));
    assert!((9.5..10.2).contains(&tip.x), "{tip}");
}

#[test]
fn the_light_of_a_large_map_is_read_coarsely_and_that_of_broad_day_not_at_all() {
    let field = |text| {
        let world = world(text);
        LightField::of(world.reader(), world.reader().state.grid.area())
    };
    let large = field("map open 1000 by 1001\ndaylight 0.5").unwrap();
    assert!(large.samples.len() <= 20_000 && large.samples.iter().all(|&light| light == 0.5));
    assert!(field("daylight 1").is_none());
}

#[test]
fn suspicion_light_and_the_search_are_told_and_a_fellow_guard_is_no_suspect() {
    let mut world = world(NIGHT);
    let (gus, you) = (id(&world, "gus"), id(&world, "you"));
    run(&mut world, 5);
    assert!(world.awareness(gus, id(&world, "hob")) > 0.0);
    assert_eq!(suspicion(world.reader(), world.reader().entity(gus)), None);
    let cells = [Cell::new(8, 4), Cell::new(15, 4)].map(|it| narrate_cell(world.reader(), it));
    assert!(cells[0].ends_with("75% lit; in view of gus, hob"), "{cells:?}");
    assert!(cells[1].ends_with("0% lit; in view of nobody"), "{cells:?}");

    world.apply(&Input::Place(you, Point::new(8.0, 4.0))).unwrap();
    run(&mut world, 15);
    let told = narrate(world.reader(), None).join("\n");
    for words in ["75% visible", "% aware of you", "glowing as far as 4", "looking for you next at"]
    {
        assert!(told.contains(words), "{words}: {told}");
    }
}
