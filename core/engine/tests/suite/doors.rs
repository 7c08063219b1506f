//! Doors, and what they do to routes and sounds.

use glassmind::{Topic, World};
use glassmind_lang::map::{Area, Cell};
use glassmind_test_support::*;
use proptest::prelude::*;

const PASSAGE: &str = "map \"\"\"\n#########\n#.......#\n#########\n\"\"\"\n";

fn log(world: &mut World, ticks: u64, topic: Topic) -> Vec<String> {
    let step = |_| {
        world.step();
        sentences(world, topic)
    };
    (0..ticks).flat_map(step).collect()
}

#[test]
fn a_scenario_keeps_its_own_doors_footsteps_and_muffles() {
    passes(&format!(
        "{PASSAGE}
         kind door : furniture {{ var is_open = 7; var muffles = 1; blocks walking }}
         thing gate : door at (4, 1) {{ muffles 30 }}
         goal open_door(x) {{ x.is_open += 1 }}
         actor ann : creature at (1, 1) {{ var footsteps = 9; pursue open_door(gate) once }}
         actor bob : creature at (7, 1) {{ var heard = 0; on noise {{ self.heard += 1 }} }}
         test \"it\" {{
           as ann {{ pursue go_to((3, 1)) }}
           run 5s
           expect gate.is_open == 8 and gate.muffles == 30 and bob.heard == 0
           expect bob.within_earshot(ann) and ann.path_to((7, 1)) == none
         }}"
    ));
}

#[test]
fn the_log_says_what_muffled_a_sound() {
    let mut world = world(&format!(
        "{PASSAGE}
         thing gate : door at (4, 1)
         thing bell : furniture at (1, 1) {{
           every 0.1s {{ noise \"ding\" at self range 11; noise \"dong\" at self range 12 }}
         }}
         actor bob : creature at (7, 1)"
    ));
    let mut heard = log(&mut world, 2, Topic::Sense);
    heard.retain(|line| line.contains('"'));
    assert_eq!(
        heard,
        [
            "bob misses \"ding\", muffled by gate: 6 cells count as 12, beyond the range of 11",
            "bob hears \"dong\", muffled by gate: 6 cells count as 12, within the range of 12"
        ]
    );
}

#[test]
fn a_door_refuses_what_its_variables_cannot_hold() {
    for (line, wanted) in [
        ("is_open = 1", "true or false"),
        ("needs = \"key\"", "an item, a kind of item or `none`"),
        ("closes_after = true", "a number of seconds or `none`"),
    ] {
        let text = format!("thing gate : door at (4, 1) {{ every 0.1s {{ self.{line} }} }}");
        let errors = run(&mut world(&text), 1);
        assert!(matches!(&errors[..], [only] if only.contains(wanted)), "{errors:?}");
    }
}

#[test]
fn a_world_saved_at_any_tick_opens_and_closes_alike() {
    let text = format!(
        "{PASSAGE}
         thing gate : door at (4, 1) {{ closes_after 0.4s }}
         actor ann : creature at (3, 1) {{ footsteps 9; pursue go_to((6, 1)) once }}
         actor bob : creature at (1, 1)"
    );
    let (mut unbroken, mut resumed, mut deeds) = (world(&text), world(&text), Vec::new());
    for _ in 0..25 {
        resumed = World::restore(&resumed.save()).unwrap();
        deeds.extend(log(&mut resumed, 1, Topic::Deed));
        unbroken.step();
        assert_eq!(resumed.hash(), unbroken.hash());
    }
    assert_eq!(deeds, ["gate is opened by ann", "gate closes"]);
}

#[test]
fn a_route_asks_no_door_that_is_far_from_it() {
    // Asking this one is an error.
    passes(
        "map open 40 by 9
         thing trap : furniture at (20, 8) { blocks walking when 1 / 0 > 1 }
         thing gate : door at (20, 1) { needs item }
         actor ann : creature at (1, 1)
         test \"it\" { expect count(ann.path_to((39, 1))) > 1 }",
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn asking_doors_late_finds_the_cheapest_route(things in prop::collection::vec((1..30, 0..8, 0..4usize), 0..90)) {
        let bodies = ["door", "door { needs item }", "door { needs item }", "furniture { blocks walking }"];
        let thing = |(index, &(x, y, sort)): (usize, &(i32, i32, usize))| {
            let (kind, body) = bodies[sort].split_once(' ').unwrap_or((bodies[sort], ""));
            format!("thing t{index} : {kind} at ({x}, {y}) {body}\n")
        };
        let things: String = things.iter().enumerate().map(thing).collect();
        let world = world(&format!("map open 31 by 8\nactor ann : creature at (0, 0)\n{things}"));
        let (reader, ann) = (world.reader(), id(&world, "ann"));
        let (grid, goal) = (&reader.state.grid, Area::around(Cell::new(30, 7), 0));
        let closed = reader.closed_cells(ann, grid.area()).unwrap();
        let knowing_all = reader.caches.router().route(grid, &closed, Cell::new(0, 0), goal);
        let found = reader.route(ann, goal).unwrap();
        prop_assert_eq!(found.map(|route| route.cost), knowing_all.map(|route| route.cost));
    }
}
