//! Why a stack runs or not, and what started it.

use glassmind::{Input, Order, Point, World};
use glassmind_test_support::*;

use crate::watched::Watched;

fn why(watched: &Watched, name: &str) -> Vec<String> {
    watched.page(name, |inquiry| inquiry.stacks())
}

/// What is said to have started each of an actor's stacks.
fn starts(watched: &Watched, name: &str) -> Vec<String> {
    let lines = why(watched, name);
    lines.iter().filter_map(|it| Some(it.strip_prefix("  It was started by ")?.into())).collect()
}

#[test]
fn an_inquiry_says_why_a_stack_loses_or_sleeps() {
    let text = "actor bob : creature at (4, 1)
        actor ann : creature at (1, 1) {
          pursue rest() priority 9
          pursue work() priority 5
          pursue gawp() priority 1
        }
        goal rest { sleep 10s }
        goal work { wait 1h }
        goal gawp {
          boost 2 when sees(bob)
          boost 7 when self.hp < 5
          wait 1h
        }";
    let watched = Watched::new(text, 20);
    let answers = watched.ask("ann", |inquiry| inquiry.stacks());
    let told: Vec<_> =
        answers.iter().chain(&answers[2].details).map(|it| watched.told(it)).collect();
    assert_eq!(
        told,
        [
            ("`work()` runs, because no stack scores more than its 5.", Some(8), None),
            ("`rest()` does not run, because it sleeps for 8.1s more.", Some(7), None),
            ("`gawp()` does not run, because its 3 is below the 5 of `work()`.", Some(9), None),
            ("It was started by the body's `pursue`.", Some(5), None),
            ("Its priority is 1.", None, None),
            ("It gets +2, because `sees(bob)` holds.", Some(10), Some(1)),
            (
                "It does not get `7`, because `self.hp < 5` does not hold: self.hp is 10.",
                Some(11),
                None
            ),
        ]
    );
}

const CHASER: &str = "map open 12 by 5
    actor guard : creature at (1, 2) {
      on see(x) { pursue chase(x) priority 5 }
    }
    actor ann : creature at (9, 1)
    actor bob : creature at (9, 3)";

#[test]
fn two_stacks_of_one_goal_are_told_apart_and_lead_to_their_handler() {
    assert_eq!(
        why(&Watched::new(CHASER, 3), "guard"),
        [
            "`chase(ann)` runs, because no stack scores more than its 5.",
            "  It was started by `on see`. [3]",
            "  Its priority is 5.",
            "`chase(bob)` does not run: it ties at 5 with `chase(ann)`, which ran last.",
            "  It was started by `on see`. [3]",
            "  Its priority is 5.",
        ]
    );
    let first = why(&Watched::new(CHASER, 1), "guard");
    assert!(first[3].ends_with("`chase(ann)`, which is older."), "{first:#?}");
}

#[test]
fn every_way_to_start_a_stack_is_named() {
    let text = "player pat : creature at (1, 1) {
          pursue boss() priority 9
          pursue nap(1) while self.hp > 0
          every 0.2s { pursue nap(2) }
        }
        goal nap(n) { wait 1h }
        goal boss {
          pursue nap(3)
          state ruling {
            on moved { tell pat { pursue nap(4) } }
            wait 1h
          }
        }
        command rest { pursue nap(5) }";
    let mut watched = Watched::new(text, 2);
    let pat = id(watched.timeline.world(), "pat");
    watched.timeline.apply(Input::Place(pat, Point::new(2.0, 2.0))).unwrap();
    watched.run(1);
    for input in [
        Input::Order(pat, Order::Command("rest".into(), Vec::new())),
        Input::Pursue { actor: pat, goal: "nap".into(), args: vec![6.0.into()], priority: 0.0 },
        Input::Order(pat, Order::GoTo(Point::new(5.0, 5.0))),
    ] {
        watched.timeline.apply(input).unwrap();
    }
    assert_eq!(
        starts(&watched, "pat"),
        [
            "the body's `pursue`. [2]",
            "the body's `pursue`, while `self.hp > 0`. [3]",
            "the goal `boss`. [8]",
            "`every 0.2s`. [4]",
            "`on moved` in the state `boss.ruling`. [10]",
            "the command `rest`. [14]",
            "the user or the game.",
            "the user's order.",
        ]
    );
}

#[test]
fn the_line_that_started_a_stack_outlasts_a_save_but_is_no_part_of_its_hash() {
    let world = Watched::new(CHASER, 3).timeline.world().clone();
    let restored = World::restore(&world.save()).unwrap();
    assert_eq!(restored.save(), world.save());
    assert_eq!(starts(&Watched::of(restored), "guard"), ["`on see`. [3]"; 2]);

    let mut older: serde_json::Value = serde_json::from_str(&world.save()).unwrap();
    assert!(older.as_object_mut().unwrap().remove("pursuers").is_some());
    let older = World::restore(&older.to_string()).unwrap();
    assert_eq!(older.hash(), world.hash());
    assert!(starts(&Watched::of(older), "guard")[0].ends_with("an older save did not record."));
}

#[test]
fn the_line_that_started_a_stack_is_followed_through_an_edit_and_never_guessed() {
    let twin = "actor twin : creature at (0, 0) { on see(x) { pursue chase(x) priority 5 } }";
    let with_twin = CHASER.replace("by 5", &format!("by 5\n{twin}"));
    let own = "      on see(x) { pursue chase(x) priority 5 }\n";
    for (old, new, line) in [
        (CHASER, format!("\n\n{CHASER}"), Some(5)),
        (CHASER, CHASER.replace("priority 5", "priority 6"), Some(3)),
        (CHASER, CHASER.replace("(x)", "(whom)"), Some(3)),
        (CHASER, CHASER.replace("{ pursue", "{ pursue chase(ann)\n pursue"), Some(4)),
        (CHASER, with_twin.clone(), Some(4)),
        (&with_twin, with_twin.replace("guard", "the_warden"), Some(4)),
        (&with_twin, with_twin.replace(own, ""), None),
    ] {
        let mut watched = Watched::new(old, 3);
        watched.timeline.apply(Input::Edit(new.clone())).unwrap();
        let name = if new.contains("guard") { "guard" } else { "the_warden" };
        let start = &watched.ask(name, |inquiry| inquiry.stacks())[0].details[0];
        assert_eq!(watched.line(start.span), line, "{new}");
        assert_eq!(start.text.contains("`on see`"), line.is_some(), "{new}");
    }
}

#[test]
fn a_priority_leads_to_the_line_that_set_it() {
    let text = "actor ann : creature at (1, 1) {
          pursue nap() priority 1
          every 0.3s { pursue nap() priority 4 }
        }
        goal nap {
          wait 0.5s
          do perform(\"snoring\", 9s) priority 7
        }";
    assert_eq!(
        [2, 4, 8].map(|ticks| why(&Watched::new(text, ticks), "ann").remove(2)),
        [
            "  Its priority is 1.",
            "  Its priority is 4, as last set by `every 0.3s`. [3]",
            "  Its priority is 7, while it waits on a `do` that says so. [7]",
        ]
    );
}

#[test]
fn a_boost_is_told_with_the_values_that_it_read() {
    let text = "actor ann : creature at (1, 1) { pursue leap() }
        goal leap {
          boost 3 when self.x < 2
          boost 1 when self.y / 3 > 0.333
          boost late when true
          place self at (5, 1)
          let late = self.x
          wait 1h
        }";
    assert_eq!(
        why(&Watched::new(text, 1), "ann")[3..],
        [
            "  It gets +3, because `self.x < 2` holds: self.x is 1. [3]",
            "  It gets +1, because `self.y / 3 > 0.333` holds: self.y / 3 is 0.3333. [4]",
            "  It does not get `late`, as a variable in that line has no value yet. [5]",
        ]
    );
}

#[test]
fn the_choice_is_told_as_it_was_made_though_stacks_have_since_ended_or_come() {
    let text = "map open 9 by 5
        player pat : creature at (1, 1) {
          pursue blink() priority 2000 once
          pursue nap() priority 1
        }
        goal blink { note \"done\" }
        goal nap { wait 1h }";
    let mut watched = Watched::new(text, 0);
    let pat = id(watched.timeline.world(), "pat");
    let go = |x| Input::Order(pat, Order::GoTo(Point::new(x, 1.0)));
    watched.timeline.apply(go(5.0)).unwrap();
    watched.run(1);
    watched.timeline.apply(go(7.0)).unwrap();
    let told: Vec<_> = watched.ask("pat", |it| it.stacks()).into_iter().map(|it| it.text).collect();
    assert_eq!(
        told,
        [
            "`go_to((5, 1))` got the tick with 1000, and has since ended.",
            "`blink()` had its turn with 2000, and ended.",
            "`nap()` does not run, because its 1 is below the 1000 of `go_to((5, 1))`.",
            "`go_to((7, 1))` did not run, because it was added or woke only after the choice.",
        ]
    );
}

#[test]
fn a_seeker_says_where_it_looks_next_and_what_it_goes_by() {
    let text = r#"map """
        ###############
        #......#......#
        #.............#
        #......#......#
        ###############
        """
        kind guard : creature { vision 90 range 3; on lose(x) { if x == thief { pursue track_down(x) } } }
        actor ann : guard at (1, 2)
        actor bob : guard at (1, 1)
        actor thief : creature at (3, 2) { speed 8; pursue go_to((13, 2)) once }"#;
    assert_eq!(Watched::new(text, 1).page("ann", |inquiry| inquiry.search()), [""; 0]);
    assert_eq!(
        Watched::new(text, 12).page("ann", |inquiry| inquiry.search()),
        [
            "It looks for thief next at (3, 3), where a look rules out the most for the least walking.",
            "  It last saw thief at (4, 2), 1s ago.",
            "  At a `speed` of 8, thief could by now be in 30 cells not yet looked at. Cells looked at so far: 7.",
            "  Meanwhile bob looks at (4, 2). Allies within earshot keep away from each other's spots."
        ]
    );
}
