//! Light, awareness and searching, as a game reads them.

use glassmind::{Detail, Input, Point, Program, World};
use glassmind_test_support::*;

const YARD: &str = r#"
map """
#####################
#.....#.......#.....#
#.....#...*...#.....#
#...................#
#.....#.......#.....#
#####################
"""
daylight 0.3
room shed from (15, 1) to (19, 4) { daylight 0 }
kind lantern : item { glow 3 }
kind guard : creature { vision 100 range 9; notice_time 1s; hearing 30; friendly to guard; pursue hunt() }
thing torch : furniture at (7, 1) { glow 5 }
thing gate : door at (14, 3)
actor ann : guard at (1, 3) { carries lantern }
actor bob : guard at (1, 2)
player fox : creature at (3, 3) { speed 3; pursue slip_away() once }
goal hunt { wait 6s; do track_down(fox) else { }; wait 1h }
goal slip_away { wait 1s; do go_to((19, 1)) }"#;

fn cells(world: &World) -> impl Iterator<Item = Point> + use<> {
    let (width, height) = world.size();
    (0..width * height).map(move |at| Point::new((at % width) as f64, (at / width) as f64))
}

#[test]
fn the_rules_hold_where_they_meet() {
    passes(include_str!("../../../../tests/stealth.glass"));
}

#[test]
fn a_world_restored_at_any_tick_of_a_search_runs_on_alike() {
    let (mut world, mut has_searched) = (world(YARD), false);
    for _ in 0..120 {
        let mut restored = World::restore(&world.save()).unwrap();
        assert_eq!(run(&mut world, 2), run(&mut restored, 2));
        assert_eq!(world.hash(), restored.hash(), "tick {}", world.tick());
        has_searched |= world.state().beliefs.iter().any(|belief| belief.claim.is_some());
    }
    assert!(has_searched);
}

#[test]
fn what_is_drawn_is_what_the_rules_go_by() {
    let mut world = world(YARD);
    let [ann, fox] = ["ann", "fox"].map(|name| id(&world, name));
    let mut glimpses = 0;
    for _ in 0..200 {
        let (hash, is_in_view) = (world.hash(), world.would_see(ann, position(&world, "fox")));
        assert_eq!(world.light_map(), Vec::from_iter(cells(&world).map(|at| world.light(at))));
        assert_eq!(
            world.view(ann),
            Vec::from_iter(cells(&world).filter(|&at| world.would_see(ann, at)))
        );
        assert_eq!(world.exposure(fox), world.light(position(&world, "fox")));
        if let Some(spot) = world.likely_spot(ann, fox) {
            assert!(world.belief(ann, fox).iter().any(|(at, _)| at.distance(spot) < 0.8));
        }
        assert_eq!(world.hash(), hash);
        let before = world.awareness(ann, fox);
        world.step();
        let after = world.awareness(ann, fox);
        assert_eq!(is_in_view, after > before || after == 1.0, "tick {}", world.tick());
        let details = world.events().iter().filter_map(|event| world.detail(event));
        glimpses += details.filter(|detail| *detail == Detail::Glimpsed(fox)).count();
    }
    assert!(glimpses >= 2);
}

#[test]
fn a_search_outlasts_an_edit_that_shrinks_the_map() {
    let mut world = world(YARD);
    run(&mut world, 80);
    let small = format!("map open 20 by 5{}", YARD.rsplit_once("\"\"\"").unwrap().1);
    world.apply(&Input::Edit(small)).unwrap();
    assert_eq!(run(&mut world, 50), [""; 0]);
}

#[test]
fn no_belief_is_kept_in_a_scenario_that_never_searches() {
    let mut world = world(&YARD.replace("track_down(fox)", "look_around()"));
    run(&mut world, 80);
    assert!(world.state().beliefs.is_empty());
    assert!(world.likely_spot(id(&world, "ann"), id(&world, "fox")).is_some());
}

#[test]
fn a_mistake_in_a_daylight_line_is_named() {
    for (text, complaint) in [
        ("daylight 20", "from 0 to 1"),
        ("daylight 0\ndaylight 1", "already a `daylight`"),
        ("daylight random(0, 1)", "may not draw"),
        ("room r from (1, 1) to (2, 2) { daylight 0; daylight 1 }", "already has"),
        ("room r from (1, 1) to (2, 2) { daylight self.hp }", "no `self`"),
        ("status s { daylight 0 }", "no such line"),
    ] {
        let error = Program::compile(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{text}: {error}");
    }
    for text in ["var sun = \"up\"\ndaylight sun", "daylight light((1, 1)) + light((2, 2))"] {
        assert_eq!(run(&mut world(text), 1).len(), 1, "{text}");
    }
}

#[test]
fn an_explanation_names_the_dark_and_the_time_still_needed() {
    let explained = |light: f64, ticks| {
        let mut world = world(&format!(
            "daylight {light}
             actor ann : creature at (1, 1) {{ vision 90 range 10; notice_time 2s }}
             actor fox : creature at (5, 1)"
        ));
        run(&mut world, ticks);
        world.explain(id(&world, "ann")).unwrap()
    };
    for (text, parts) in [
        (explained(0.0, 1), ["in the dark, beyond 2", "`night_vision` of 0.2"]),
        (explained(0.3, 1), ["in the dark, beyond 3", "the light there of 0.3"]),
        (
            explained(0.5, 5),
            ["only 29% noticed: it needs 1.2s more", "in full light it would take 1.1s"],
        ),
        (explained(0.5, 16), ["it needs 0.1s more", "next look will find fox"]),
        (explained(0.5, 17), ["sees fox", "within 5"]),
    ] {
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}
