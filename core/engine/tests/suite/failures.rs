//! Failures and faults as values, and through saves.

use glassmind::world::{Cause, Failure, Happening, Limit};
use glassmind::{Input, Topic, World};

use glassmind_test_support::*;

/// Why bob's goal fails, if it has this plan.
fn failure_of(plan: &str) -> Failure {
    let mut world = world(&format!(
        "map open 9 by 3
         goal task() {{ {plan} }}
         thing cup : item at (1, 1)
         actor ann : creature at (1, 0)
         actor bob : creature at (8, 1) {{ pursue task() once }}"
    ));
    for _ in 0..20 {
        world.step();
        for event in world.events() {
            if let Happening::Ended { outcome: Some(Err(why)), depth: 0, .. } = event.happening() {
                return why.clone();
            }
        }
    }
    panic!("`{plan}` did not fail");
}

#[test]
fn a_failure_has_a_code_and_its_data() {
    for (plan, failure) in [
        ("fail", Failure::GaveUp),
        ("fail \"the way is blocked\"", Failure::Stated("the way is blocked".into())),
        ("do forward(9)", Failure::Blocked),
        ("do attack(ann)", Failure::OutOfReach("ann".into())),
        ("do put_down(cup)", Failure::NotCarried("cup".into())),
    ] {
        assert_eq!(failure_of(plan), failure, "{plan}");
    }
}

#[test]
fn a_goal_that_errs_fails_with_the_fault() {
    for (plan, cause) in [
        ("let n = 0; let share = 1 / n", Cause::DividedByZero),
        ("let all = [1]; let third = all[2]", Cause::NoItem { index: 2.0, length: 1 }),
        ("do task()", Cause::Over(Limit::StackDepth)),
    ] {
        let Failure::Erred(fault) = failure_of(plan) else { panic!("`{plan}` did not err") };
        assert_eq!(fault.cause, cause);
    }
}

/// Saved in the tick between an action's failing and its goal's learning of that.
const SAMPLE: &str = include_str!("../../../../tests/formats/save-1-failure.glassave");

#[test]
fn a_failure_in_a_save_of_version_1_reaches_its_goal() {
    let mut world = World::restore(SAMPLE).unwrap();
    world.step();
    assert_eq!(sentences(&world, Topic::Goal), ["bob fails blunder: the way is blocked"]);
}

#[test]
fn a_waiting_failure_reads_the_same_after_a_save_or_an_edit() {
    let text = World::restore(SAMPLE).unwrap().program().text().to_owned();
    let mut unbroken = world(&text);
    run(&mut unbroken, 4);
    let (saved, mut edited) = (World::restore(&unbroken.save()).unwrap(), unbroken.clone());
    edited.apply(&Input::Edit(format!("// A remark.\n{text}"))).unwrap();
    for mut world in [unbroken, saved, edited] {
        world.step();
        assert_eq!(sentences(&world, Topic::Goal), ["bob fails blunder: the way is blocked"]);
    }
}
