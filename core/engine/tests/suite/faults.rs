//! Faults that other AI tools have shipped.

use glassmind::{Input, Point};

use glassmind_test_support::*;

const TASK: &str = r#"
    goal task { on exit { mark("T") }; do step((4, 1)); do step((4, 3)) }
    goal step(to) {
      mark("(")
      on exit { mark(")") }
      do go_to(to); do perform("work", 0.3s); wait 0.2s
    }"#;

#[test]
fn a_task_interrupted_at_any_tick_resumes_and_cleans_up_once() {
    for tick in 0..45 {
        let test = format!(
            r#"as bob {{ pursue task() }}; run {tick} / 10
               as bob {{ pursue go_to((1, 5)) priority 9 }}
               expect not bob.pursuing(task) within 20s
               expect bob.log == "()()T""#
        );
        check(TASK, &test);
    }
}

#[test]
fn a_task_cut_short_at_any_tick_cleans_up_once_children_first() {
    for cut in ["as bob { drop task }", "bob.hp = 0", "remove bob"] {
        for tick in 0..45 {
            let test = format!(
                r#"as bob {{ pursue task() }}; run {tick} / 10; {cut}; run 1s
                   expect bob.log in ["T", "()T", "()()T"] and not bob.pursuing(task)"#
            );
            check(TASK, &test);
        }
    }
}

#[test]
fn twins_behave_as_each_would_alone() {
    let kind = "kind twin : creature { radius 0; pursue roam() }
                goal roam { let laps = 0
                  state going { do wander() for 1s..2s; laps += 1; do turn(laps * 20); repeat } }";
    let (ann, ben) = ("actor ann : twin at (5, 5)", "actor ben : twin at (5, 5)");
    let mut both = world(&[kind, ann, ben].join("\n"));
    let mut alone =
        [("ann", world(&[kind, ann].join("\n"))), ("ben", world(&[kind, ben].join("\n")))];
    for _ in 0..300 {
        assert_eq!(run(&mut both, 1), [""; 0]);
        for (name, world) in &mut alone {
            world.step();
            assert_eq!(position(world, name), position(&both, name));
        }
    }
    assert_ne!(position(&both, "ann"), position(&both, "ben"));
}

#[test]
fn a_guard_cannot_know_which_hidden_way_the_thief_took() {
    let text = r#"map """
        ......#.
        ######..
        #######.
        ........
        #######.
        ######..
        ......#.
        """
        actor guard : creature at (0, 3) { pursue chase(thief) once }
        player thief : creature at (6, 3)"#;
    let trail = |hideout| {
        let mut world = world(text);
        world.step();
        world.apply(&Input::Place(id(&world, "thief"), hideout)).unwrap();
        let step = |_| {
            world.step();
            (position(&world, "guard"), world.entity("guard").unwrap().heading())
        };
        (0..100).map(step).collect::<Vec<_>>()
    };
    let north = trail(Point::new(0.0, 0.0));
    assert_eq!(north, trail(Point::new(0.0, 6.0)));
    assert_eq!(north[99].0, Point::new(6.0, 3.0));
}

#[test]
fn two_who_meet_head_on_in_a_corridor_pass() {
    passes(
        r#"map open 9 by 1
        actor ann : creature at (0, 0) { pursue go_to((8, 0)) once }
        actor ben : creature at (8, 0) { pursue go_to((0, 0)) once }
        test "both arrive" { expect ann.x == 8 and ben.x == 0 within 5s }"#,
    );
}

#[test]
fn an_unreachable_target_is_searched_for_once() {
    let mut world = world(
        r#"map """
        ...#.
        """
        actor bob : creature at (0, 0) { var tries = 0; pursue try() }
        goal try { self.tries += 1; do go_to((4, 0)) }"#,
    );
    assert_eq!(run(&mut world, 50), [""; 0]);
    assert_eq!(var(&world, "bob", "tries"), "50");
    assert_eq!(world.reader().caches.router().searches(), 1);
}

#[test]
fn a_chase_ends_cleanly_when_its_target_dies_or_is_removed() {
    for goal in ["chase", "fight", "follow"] {
        for fate in ["prey.hp = 0", "remove prey"] {
            let mut world = world(&format!(
                "actor bob : creature at (1, 1) {{ pursue stage() priority 1 once }}
                 goal stage {{
                   let prey = spawn creature at (15, 1)
                   wait 0.2s; pursue {goal}(prey); sleep 1s; {fate}
                 }}"
            ));
            assert_eq!(run(&mut world, 30), [""; 0], "{goal}, {fate}");
            assert_eq!(world.reader().entity(id(&world, "bob")).mind.stacks.len(), 0);
            assert!((2.0..4.0).contains(&position(&world, "bob").x), "{goal}, {fate}");
        }
    }
}

#[test]
fn a_runaway_fails_only_its_own_goal_with_a_reason_and_a_line() {
    for (body, why) in [
        ("while true { }", "without letting time pass"),
        ("state a { goto b }; state b { goto a }", "without letting time pass"),
        ("do bad()", "nested more than 64 deep"),
        ("note again(1)", "nested more than 24 deep"),
        ("note [1][3]", "there is no item 3"),
        ("let a = [1]; while true { a = a + a }", "at most 100000 items"),
        ("let a = \"x\"; while true { a = a + a }", "at most 100000 bytes"),
    ] {
        let mut world = world(&format!(
            "goal bad {{ {body} }}; define again(n) = again(n)
             goal parent {{ do bad() else {{ self.coped = true }} }}
             actor bob : creature at (1, 1) {{
               var coped = false
               pursue parent() priority 1 once; pursue go_to((3, 1)) once
             }}"
        ));
        let errors = run(&mut world, 20);
        assert!(
            matches!(&*errors, [one] if one.contains(why) && one.contains("line 1:")),
            "{errors:?}"
        );
        assert_eq!(var(&world, "bob", "coped"), "true");
        assert_eq!(position(&world, "bob"), Point::new(3.0, 1.0));
    }
}
