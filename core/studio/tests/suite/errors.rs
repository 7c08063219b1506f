//! Run-time errors in tests and experiments.

use glassmind::{Input, Order};
use glassmind_studio::lab::Run;
use glassmind_studio::testing::{Failure, run_tests};
use glassmind_studio::timeline::Timeline;

use glassmind_test_support::{compile, id, passes, world};

const CRASHING: &str = "goal crash { wait 0.5s; note [1][3] }
actor bob : creature at (1, 1) { var n = 0; pursue crash() once }
command slip { self.n += 1; note [1][4]; self.n += 1 }";
const BORN_WRONG: &str = "var none_yet = []\nactor bob : creature at (1, 1) { speed none_yet[0] }";

fn failure(scenario: &str, test: &str) -> Option<Failure> {
    run_tests(&compile(&format!("{scenario}\ntest \"it\" {{\n{test}\n}}"))).next()?.failure
}

#[test]
fn a_failure_is_about_whoever_erred_or_its_code_names() {
    let scenario = format!("{CRASHING}\nactor hold : creature at (2, 2)");
    let subject = |test| failure(&scenario, test).unwrap().subject;
    assert_eq!(subject("run 2s").as_deref(), Some("bob"));
    assert_eq!(subject("expect hold.hp < bob.hp").as_deref(), Some("hold"));
    // The message says that it "does not hold".
    assert_eq!(subject("expect 1 > 2"), None);
}

#[test]
fn an_error_fails_a_test_at_its_tick_however_the_world_is_run() {
    for test in ["run 2s", "expect true for 2s", "expect time() > 1 within 2s"] {
        let found = failure(CRASHING, test).unwrap();
        assert_eq!((found.line, found.tick), (5, 6), "{test}");
        assert!(found.message.starts_with("bob errs at line 1: there is no item 3"), "{found:?}");
    }
    assert_eq!(failure(CRASHING, "run 0.5s"), None);
}

#[test]
fn errors_are_allowed_from_where_the_test_says_so() {
    assert_eq!(failure(CRASHING, "allow errors; run 2s; restart; run 2s"), None);
    assert_eq!(failure(CRASHING, "run 0.2s; ALLOW Errors; run 2s"), None);
    assert!(failure(CRASHING, "run 2s; allow errors").is_some());
    let unmet = failure(CRASHING, "allow errors; run 2s; expect false").unwrap();
    assert!(unmet.values[0].starts_with("at tick 6, bob errs"), "{unmet:?}");
}

#[test]
fn an_error_in_a_starting_value_counts_too() {
    assert_eq!(failure(BORN_WRONG, "").map(|found| (found.line, found.tick)), Some((3, 0)));
    assert!(failure(BORN_WRONG, "run 1s; allow errors").is_some());
    assert_eq!(failure(BORN_WRONG, "seeds 2; let x = 1; allow errors; restart"), None);
}

#[test]
fn a_mistake_in_a_command_can_be_allowed_but_not_one_of_the_test_itself() {
    assert!(failure(CRASHING, "bob.slip()").is_some());
    assert_eq!(failure(CRASHING, "allow errors; bob.slip(); expect bob.n == 1"), None);
    for own in ["note [1][3]", "expect [1][3] == 1", "[bob][3].slip()"] {
        assert!(failure(CRASHING, &format!("allow errors; {own}")).is_some(), "{own}");
    }
}

#[test]
fn allow_and_errors_are_still_free_as_names() {
    passes(
        r#"var allow = [0]; var errors = 2; actor bob : creature at (1, 1)
           test "it" { allow [0] = errors; allow errors; allow += [1]; expect allow == [2, 1] }"#,
    );
    passes(
        r#"var errors = 0; actor bob : creature at (1, 1)
           command allow(n) { errors += n }
           test "it" { as bob { allow(1); allow (2) }; expect errors == 3 }"#,
    );
}

#[test]
fn a_test_recorded_from_a_run_with_errors_passes() {
    for (text, slips, ticks) in [(CRASHING, false, 9), (CRASHING, true, 2), (BORN_WRONG, false, 2)]
    {
        let mut timeline = Timeline::new(world(text));
        if slips {
            let slip = Order::Command("slip".into(), Vec::new());
            timeline.apply(Input::Order(id(timeline.world(), "bob"), slip)).unwrap();
        }
        timeline.seek(ticks);
        let test = Run::of(&timeline, None).record().unwrap().test;
        assert!(test.contains("allow errors"), "{test}");
        passes(&format!("{text}\n{test}"));
    }
}
