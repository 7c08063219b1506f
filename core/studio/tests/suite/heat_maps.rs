//! Watches of a place.

use glassmind::{Point, World};
use glassmind_lang::program::Value;
use glassmind_studio::debug::{HeatMap, Probe};
use glassmind_test_support::{id, world};

const YARD: &str = "map \"\"\"\n..#.\n..#.\n\"\"\"\nactor ann : creature at (0, 0)\n";

fn map(world: &World, text: &str) -> Option<HeatMap> {
    Probe::watch(text).map(world, Some(id(world, "ann")), world.reader().state.grid.area())
}

#[test]
fn each_open_cell_gets_its_value_and_the_world_is_untouched() {
    let world = world(YARD);
    let hash = world.hash();
    let values = |text| Vec::from_iter(map(&world, text).unwrap().tiles.iter().map(|it| it.1));
    assert_eq!(values("place.x + 10 * place.y"), [0.0, 1.0, 3.0, 10.0, 11.0, 13.0]);
    assert_eq!(values("here.x > 0"), [0.0, 1.0, 1.0, 0.0, 1.0, 1.0]);
    assert_eq!(values("sum([place.x * n for n in 1..2])")[..3], [0.0, 3.0, 9.0]);
    let walks = map(&world, "-walking_distance(place)").unwrap();
    assert_eq!((walks.tiles.len(), walks.error), (4, None));
    let at_feet = Probe::watch("place").read(&world, Some(id(&world, "ann")));
    assert_eq!(at_feet, Ok(Value::Point(Point::default())));
    assert_eq!(world.hash(), hash);
}

#[test]
fn only_a_free_name_stands_for_the_place() {
    let world = world(&format!("{YARD}var place = (3, 0)"));
    assert_eq!(map(&world, "distance(place)"), None);
    assert_eq!(map(&world, "[n for n in 1..2]"), None);
    assert_eq!(map(&world, "place.x - here.x").unwrap().range(), (0.0, 3.0));
    assert!(Probe::new("distance(here)").check(&world).is_err());
    assert!(Probe::watch("random(0, here.x)").check(&world).is_err());
}

#[test]
fn an_error_is_told_with_its_cell() {
    let world = world(YARD);
    let partial = map(&world, "1 / (place.x - 1)").unwrap();
    assert_eq!(partial.tiles.len(), 4);
    assert_eq!(partial.error.unwrap(), "at (1, 0), it divided by zero");
    assert!(map(&world, "\"{place}\"").unwrap().error.is_some());
}

#[test]
fn a_large_map_or_a_dear_expression_gets_larger_tiles() {
    let world = world("map open 1024 by 1024\nactor ann : creature at (0, 0)");
    let cheap = map(&world, "place.x").unwrap();
    assert_eq!((cheap.side, cheap.tiles.len()), (16, 4096));
    let dear = map(&world, "sum([place.x for n in 1..1000])").unwrap();
    assert!(dear.side > 16 && !dear.tiles.is_empty() && dear.error.is_none());
}
