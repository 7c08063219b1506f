//! What becomes of goals, as the data that a game is given.

use glassmind::{Detail, FailureCode, GoalCall, Input, Value, World};
use glassmind_test_support::{id, world};

const YARD: &str = r#"
map open 6 by 3
thing cup : item at (5, 2)
actor bob : creature at (1, 1)
goal greet(whom, times = 2) { state waving { wait 0.2s; goto done }; state done { finish times + 1 } }
goal bump { do forward(9) }
goal sulk(why) { fail why }
goal rest { cooldown 9s; wait 0.1s }
goal rest_twice { do rest(); do rest() }
"#;

fn pursue(world: &mut World, goal: &str, args: &[Value], priority: f64) {
    let (actor, goal, args) = (id(world, "bob"), goal.into(), args.into());
    world.apply(&Input::Pursue { actor, goal, args, priority }).unwrap();
}

/// Each of bob's goal events in so many ticks, in short.
fn told(world: &mut World, ticks: u64) -> Vec<String> {
    let call = |GoalCall { name, args, depth, .. }| format!("{depth} {name}{args:?}");
    let tell = |detail| match detail {
        Detail::GoalStarted(it) => Some(format!("start {}", call(it))),
        Detail::GoalFinished(it, result) => Some(format!("finish {} {result:?}", call(it))),
        Detail::GoalFailed(it, code, words) => {
            Some(format!("fail {} {}: {words}", call(it), code.name()))
        }
        Detail::GoalDropped(it) => Some(format!("drop {}", call(it))),
        Detail::GoalEntered(goal, state) => Some(format!("enter {goal}.{state}")),
        Detail::GoalInterrupted(goal, by) => Some(format!("leave {goal} for {by}")),
        Detail::GoalResumed(goal) => Some(format!("resume {goal}")),
        _ => None,
    };
    let mut lines = Vec::new();
    for _ in 0..ticks {
        world.step();
        let bobs = world.events().iter().filter(|event| event.entity() == Some(id(world, "bob")));
        lines.extend(bobs.filter_map(|event| tell(world.detail(event)?)));
    }
    lines
}

#[test]
fn a_goal_starts_and_finishes_with_its_arguments_and_their_defaults() {
    let mut world = world(YARD);
    pursue(&mut world, "GREET", &["ann".into()], 0.0);
    let call = r#"0 greet[Text("ann"), Number(2.0)]"#;
    let expected =
        format!("start {call}; enter greet.waving; enter greet.done; finish {call} Number(3.0)");
    assert_eq!(told(&mut world, 9).join("; "), expected);
}

#[test]
fn a_failure_has_a_code_and_words_at_each_depth_that_it_passes() {
    let failures = |goal, args: &[Value]| {
        let mut world = world(YARD);
        pursue(&mut world, goal, args, 0.0);
        let mut lines = told(&mut world, 40);
        lines.retain(|line| line.starts_with("fail"));
        lines
    };
    assert_eq!(
        failures("bump", &[]),
        [
            "fail 1 forward[Number(9.0)] blocked: the way is blocked",
            "fail 0 bump[] blocked: the way is blocked"
        ]
    );
    assert_eq!(failures("sulk", &["rain".into()]), [r#"fail 0 sulk[Text("rain")] stated: rain"#]);
    assert!(failures("rest_twice", &[])[0].starts_with("fail 1 rest[] cooling-down: "));
}

#[test]
fn a_stack_is_interrupted_resumed_and_dropped() {
    let mut world = world(YARD);
    pursue(&mut world, "bump", &[], 0.0);
    told(&mut world, 1);
    pursue(&mut world, "rest", &[], 5.0);
    let lines = told(&mut world, 4);
    assert!(
        ["leave bump for rest", "resume bump"].iter().all(|it| lines.contains(&it.to_string()))
    );
    world.apply(&Input::Drop(id(&world, "bob"), "bump".into())).unwrap();
    let last = world.detail(world.events().last().unwrap());
    assert!(matches!(last, Some(Detail::GoalDropped(call)) if call.name == "bump"));
}

#[test]
fn the_manual_lists_every_failure_code() {
    let manual = include_str!("../../../../docs/shipping.md");
    for code in FailureCode::ALL {
        assert!(manual.contains(&format!("`{}`", code.name())), "{code:?}");
    }
}
