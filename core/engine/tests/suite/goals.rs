//! Stacks, priorities, states and clean-up.

use glassmind_test_support::*;

#[test]
fn a_tie_goes_to_the_one_that_ran_last_and_then_to_the_older() {
    check(
        "goal old { wait 1h }; goal young { boost self.n; wait 1h }",
        "as bob { pursue old(); pursue young() }; run 0.1s; expect bob.doing(old) for 1s
         bob.n = 1; run 0.1s; expect bob.doing(young)
         bob.n = 0; expect bob.doing(young) for 1s",
    );
}

#[test]
fn running_holds_only_in_the_stack_that_spent_the_last_tick() {
    check(
        "goal keen { boost 5 when running; wait 1h }",
        "as bob { pursue keen(); pursue stand() priority 3 }; run 1s; expect bob.doing(stand)
         as bob { pursue stand() priority -1 }; run 0.1s
         as bob { pursue stand() priority 3 }; expect bob.doing(keen) for 1s",
    );
}

#[test]
fn a_sub_goal_adds_its_boosts_and_may_replace_the_priority_while_it_lasts() {
    check(
        "goal outer { do inner() priority 8; wait 1h }; goal inner { boost 2; wait 1s }",
        "as bob { pursue outer() priority 20 }; run 0.1s
         as bob { pursue stand() priority 9 }; expect bob.doing(inner) for 0.5s
         as bob { pursue stand() priority 11 }; run 0.1s; expect bob.doing(stand) for 2s
         as bob { pursue stand() priority 9 }; run 1s
         as bob { pursue stand() priority 11 }; expect bob.doing(outer) for 1s",
    );
}

#[test]
fn a_wait_pauses_while_another_stack_runs_and_a_sleep_does_not() {
    check(
        r#"goal waiter { wait 1s; mark("w") }; goal sleeper { sleep 1s; mark("s") }"#,
        r#"as bob { pursue waiter(); pursue sleeper() priority 9 }; run 0.5s
           as bob { pursue stand() priority 5 }; run 2s; expect bob.log == "s"
           as bob { drop stand }; expect bob.log == "s" for 0.5s
           run 0.1s; expect bob.log == "sw""#,
    );
}

#[test]
fn when_a_stack_ends_or_sleeps_the_next_runs_in_the_same_tick() {
    check(
        r#"goal a { mark("a") }; goal b { mark("b"); sleep 0s; repeat }; goal c { mark("c"); wait 1h }"#,
        r#"as bob { pursue c() priority 1; pursue b() priority 2; pursue a() priority 3 }
           run 0.1s; expect bob.log == "abc" and bob.doing(c)
           run 0.1s; expect bob.log == "abcb""#,
    );
}

#[test]
fn interrupt_and_resume_run_once_in_each_started_goal() {
    check(
        r#"goal outer { on interrupt { mark("I") }; on resume { mark("R") }; do inner() }
           goal inner { on interrupt { mark("i") }; on resume { mark("r") }; wait 1h }"#,
        r#"as bob { pursue outer(); pursue perform("pause", 1s) priority 1 }; run 2s; expect bob.log == ""
           as bob { pursue perform("pause", 1s) priority 1 }; run 0.5s; expect bob.log == "iI"
           run 2s; expect bob.log == "iIRr""#,
    );
}

#[test]
fn sleeping_is_no_interruption() {
    check(
        r#"goal nap { on interrupt { mark("i") }; on resume { mark("r") }; wait 0.2s; sleep 1s; mark("z") }"#,
        r#"as bob { pursue nap() priority 1; pursue stand() }; run 2s; expect bob.log == "z""#,
    );
}

#[test]
fn outer_transitions_are_asked_first_even_while_a_sub_goal_runs() {
    check(
        r#"goal outer { state a { when self.n > 0 goto b; do inner() }; state b { mark("b") } }
           goal inner { when self.n > 0 goto y; on exit { mark("x") }
             state w { wait 1h }; state y { mark("y") } }"#,
        r#"as bob { pursue outer() }; run 1s; expect bob.doing(inner.w) and bob.doing(outer.a)
           bob.n = 1; run 0.1s; expect bob.log == "xb""#,
    );
}

#[test]
fn a_goals_transition_is_in_force_before_its_plan_and_not_in_its_own_target() {
    check(
        r#"goal g { when true goto b; state a { mark("a") }; state b { mark("b"); wait 1h } }
           goal never { when true finish; mark("plan") }"#,
        r#"as bob { pursue g(); pursue never() priority 1 }; run 1s; expect bob.log == "b""#,
    );
}

#[test]
fn a_delay_keeps_control_and_a_state_takes_arguments() {
    check(
        r#"goal g { let base = 10
             state a { goto b(2) after 1s }
             state b(more) { self.n += base + more; repeat after 1h } }"#,
        "as bob { pursue g() priority 1; pursue stand() }; run 0.1s
         expect bob.n == 0 and bob.doing(g.a) for 0.9s; run 0.1s; expect bob.n == 12 for 1s",
    );
}

#[test]
fn of_two_delayed_transitions_that_both_hold_the_first_is_taken() {
    check(
        "goal g {
           state a { when self.n > 0 goto b after 1s; when self.n > 0 goto c after 1s; wait 1h }
           state b { wait 1h }; state c { wait 1h }
         }",
        "as bob { pursue g() }; run 1s; bob.n = 1
         expect bob.doing(g.a) for 1s; run 0.1s; expect bob.doing(g.b)",
    );
}

#[test]
fn a_repeat_with_no_time_passed_waits_for_the_next_tick() {
    check("goal g { self.n += 1; repeat }", "as bob { pursue g() }; run 1s; expect bob.n == 10");
}

#[test]
fn results_and_failures_go_to_the_caller() {
    check(
        r#"goal double(n) { finish n * 2 }; goal bad { fail "no" }; goal middle { do bad(); mark("m") }
           goal g { let r = do double(4); self.n = r
             do double(1) else { mark("x") }
             do middle()
             else { mark("e") } }"#,
        r#"as bob { pursue g() }; run 0.1s; expect bob.n == 8 and bob.log == "e""#,
    );
}

#[test]
fn pursuing_the_same_again_only_sets_its_priority_and_drop_takes_every_copy() {
    check(
        "goal g(x) { self.n += 1; wait 1h }",
        "as bob { pursue g(1) }; run 1s; as bob { pursue g(1) priority 4 }; run 1s
         expect bob.n == 1 and bob.goals() == [g] and bob.priority_of(g) == 4
         as bob { pursue g(2); pursue stand() }; expect bob.goals() == [g, g, stand]
         as bob { drop g }; expect bob.goals() == [stand]",
    );
}

#[test]
fn starting_goals_come_again_except_those_marked_once() {
    check(
        r#"actor ann : person at (2, 2) { pursue say_it("o") priority 1 once; pursue say_it("a") }
           goal say_it(word) { mark(word); wait 1s }"#,
        r#"run 3.9s; expect ann.log == "oaaa""#,
    );
}

#[test]
fn an_actor_may_use_its_own_version_of_a_goal_and_call_the_original_from_it() {
    check(
        r#"actor ann : person at (2, 2) { radius 0; uses tiptoe for go_to }
           goal tiptoe(place) { mark("t"); do go_to(place) }
           goal errand { do go_to((4, 2)) }"#,
        r#"as ann { pursue errand() }; as bob { pursue errand() }; run 3s
           expect ann.log == "t" and bob.log == "" and ann.x == 4 and bob.x == 4"#,
    );
}

#[test]
fn a_handler_in_a_goal_is_in_force_only_while_the_goal_lasts() {
    check(
        "goal listen { on hear { self.n += 1 }; wait 1h }; player hero : creature at (2, 1)",
        r#"as bob { pursue stand() priority 1; pursue listen() }
           as hero { say "a" }; run 0.1s; expect bob.n == 1
           as bob { drop listen }; as hero { say "b" }; expect bob.n == 1 for 1s"#,
    );
}

#[test]
fn a_goal_that_drops_itself_stops_there_and_cleans_up_once() {
    check(
        r#"goal g { on exit { mark("x") }; mark("a"); drop g; mark("b") }"#,
        r#"as bob { pursue g() }; run 1s; expect bob.log == "ax""#,
    );
}

#[test]
fn each_action_moves_the_body_as_it_says() {
    check(
        "goal g { do move(south, 2); do turn(90); do forward(3); do face((4, 0)); do steer(-90) }",
        "as bob { pursue g() }; run 5s; expect about(bob.position, (4.2, 3)) and bob.heading == 0",
    );
}

#[test]
fn hands_reach_one_and_a_half_cells() {
    check(
        r#"thing close : item at (2.5, 1); thing far : item at (2.6, 1); actor ann : person at (1, 2)
           goal g { do take(far) else { mark("f") }; do take(close); do give(close, ann) }"#,
        r#"as bob { pursue g() }; run 1s; expect bob.log == "f" and ann.carries(close)
           as ann { pursue put_down(close) }; run 0.1s
           expect close.position == (1, 2) and not ann.carries(item)"#,
    );
}

#[test]
fn blows_come_once_a_second_and_land_together() {
    check(
        "actor ann : person at (2, 1); goal hit(x) { do attack(x); repeat }",
        "as ann { pursue hit(bob) }; as bob { pursue hit(ann) }
         run 0.1s; expect bob.hp == 9 for 0.9s; run 0.1s; expect bob.hp == 8
         expect not bob.alive within 9s; expect not ann.alive",
    );
}
