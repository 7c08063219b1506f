//! The profile books work to the goal, handler or sense that did it.

use std::cell::Cell;

use glassmind_studio::debug::{Expense, Profile};
use glassmind_test_support::*;

const YARD: &str = "map open 20 by 20
crowd 3 creature anywhere {
  every 0.5s { for i in 1..100 { } }
  pursue outer()
}
goal outer { do inner() }
goal inner {
  for i in 1..10 { }
  repeat
}";

fn part<'a>(profile: &'a Profile, name: &str) -> &'a Expense {
    profile.parts.iter().find(|part| part.name == name).unwrap()
}

/// Each reading is later than the last by more, so that no part's time is nothing.
fn slowing_clock() -> f64 {
    thread_local!(static READINGS: Cell<u32> = const { Cell::new(0) });
    let count = READINGS.replace(READINGS.get() + 1);
    f64::from(count) * 0.1 + f64::from(count / 3) * 0.05
}

#[test]
fn each_part_has_its_own_steps_and_line_and_the_world_is_left_as_it_was() {
    let world = world(YARD);
    let (hash, profile) = (world.hash(), Profile::of(&world, || 0.0));
    assert_eq!((world.hash(), profile.ticks), (hash, (0, 100)));
    let line = |name| part(&profile, name).span.map(|span| world.reader().program.line(span));
    assert_eq!(["`every 0.5s`", "goal `inner`", "Sight"].map(line), [Some(3), Some(7), None]);
    // A round of a loop is two steps.
    assert!((120.0..125.0).contains(&part(&profile, "`every 0.5s`").steps));
    assert!((60.0..75.0).contains(&part(&profile, "goal `inner`").steps));
    assert!(part(&profile, "goal `outer`").steps < 1.0);
}

#[test]
fn a_heavy_world_is_measured_for_fewer_ticks_and_the_shares_add_up() {
    let profile = Profile::of(&world(&YARD.replace("crowd 3", "crowd 50")), slowing_clock);
    assert!((1..100).contains(&profile.ticks.1));
    assert!((profile.parts.iter().map(|part| part.share).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(profile.parts.is_sorted_by(|a, b| a.share >= b.share));
}
