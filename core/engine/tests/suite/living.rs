//! Clocks, doors, timers, noises and spawning, and the tests that a scenario holds.

use glassmind_studio::testing::{Failure, run_tests};

use glassmind_test_support::*;

#[test]
fn the_hour_wraps_once_in_each_day() {
    check(
        "clock starts 6h day 4min",
        "expect hour() == 6; run 10s; expect about(hour(), 7); skip 180s; expect about(hour(), 1)",
    );
}

#[test]
fn a_route_goes_round_a_shut_door_and_through_an_open_one() {
    check(
        r#"map """
           ..#..
           .....
           ..#..
           .....
           """
           var shut = true
           thing door : furniture at (2, 1) { blocks walking when shut; blocks sight when shut }
           actor ann : person at (3, 1) facing west { feelers (1, 0) }"#,
        "run 0.1s; expect ann.feeler(0) == solid and ann.sees(door) and not ann.sees(bob)
         expect (1, 3) in bob.path_to((3, 1))
         shut = false; run 0.1s
         expect ann.feeler(0) == empty and ann.sees(bob) and bob.path_to((3, 1)) == [(3, 1)]",
    );
}

#[test]
fn every_runs_in_the_background_of_bodies_things_and_waiting_goals() {
    check(
        "thing oven : furniture at (3, 3) { var heat = 0; every 0.5s { self.heat += 1 } }
         goal tally { every 1s { self.n += 1 }; wait 1h }",
        "as bob { pursue stand() priority 1; pursue tally() }; run 3s
         expect oven.heat == 6 and bob.n == 3",
    );
}

#[test]
fn pursue_while_follows_its_condition() {
    check(
        r#"var open = false; actor ann : person at (2, 2) { pursue work() while open }
           goal work { mark("("); on exit { mark(")") }; wait 1s }"#,
        r#"run 1s; expect ann.log == ""; open = true; run 1.5s; expect ann.log == "()("
           open = false; run 0.1s; expect ann.log == "()()" for 2s"#,
    );
}

#[test]
fn pursue_while_leaves_the_same_goal_from_another_line_as_it_was() {
    check(
        "actor ann : person at (2, 2) {
           pursue stand(); pursue stand() priority 9 while self.n > 0
         }",
        "ann.n = 1; run 1s; expect ann.goals() == [stand, stand]
         ann.n = 0; run 0.1s; expect ann.goals() == [stand] and ann.priority_of(stand) == 0",
    );
}

#[test]
fn a_noise_carries_by_its_own_range_to_all_but_the_deaf() {
    check(
        r#"kind ear : person { hearing 1; on noise(where, what) { mark("{what} {where}") } }
           actor near : ear at (13, 1); actor far : ear at (14, 1); actor deaf : ear at (2, 1) { hearing 0 }"#,
        r#"noise "bang" at (1, 1) range 12; run 0.1s
           expect near.log == "bang (1, 1)" and far.log == "" and deaf.log == """#,
    );
}

#[test]
fn a_spawned_creature_starts_its_goals_and_can_be_told_and_removed() {
    check(
        "kind imp : person { pursue forward(1) once }; define tired(x) = x.n > 2",
        "let one = spawn imp at (5, 5); tell one { self.n = 3 }; run 1s
         expect one.x == 6 and tired(one) and not tired(bob)
         remove one; run 1s; expect all(imp) == [] and not one.alive",
    );
}

#[test]
fn a_time_limit_ends_even_a_sleeping_sub_goal_without_failing() {
    check(
        r#"goal nap { on exit { mark("x") }; sleep 1h }
           goal g { state s { do nap() for 1s else { mark("failed") }; self.n = state_time() } }"#,
        r#"as bob { pursue g() }; run 2s; expect bob.log == "x" and bob.n == 1"#,
    );
}

#[test]
fn skip_passes_time_in_which_nobody_acts_and_restart_begins_again() {
    check(
        "",
        "as bob { pursue forward(5) }; skip 1h; expect time() == 1h and bob.x == 1
         run 1s; restart; expect time() == 0 and bob.x == 1 and bob.goals() == []",
    );
}

fn failure(test: &str) -> Failure {
    let text = with_bob(&format!("test \"it\" {{\n{test}\n}}"));
    run_tests(&compile(&text)).next().unwrap().failure.expect("the test should fail")
}

#[test]
fn a_failure_has_its_line_seed_tick_and_values() {
    let found = failure("seeds 4..6\nexpect bob.hp == 3 within 1s");
    assert_eq!((found.line, found.seed, found.tick), (3, 4, 10));
    assert_eq!(found.values, ["bob.hp is 10"]);
}

#[test]
fn expect_for_holds_now_and_after_every_tick() {
    assert_eq!(failure("expect time() > 0 for 1s").tick, 0);
    assert_eq!(failure("expect time() != 0.4 for 1s").tick, 4);
    assert_eq!(failure("expect time() < 1 for 1s").tick, 10);
}

#[test]
fn a_test_must_pass_with_each_seed() {
    assert!(failure("seeds 1..50; expect chance(0.8)").message.contains("does not hold"));
}

#[test]
fn only_true_and_false_are_conditions() {
    assert!(failure("expect bob.n").message.contains("expected true or false"));
}
