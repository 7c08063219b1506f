//! What drawing on a chart does to the text.

use glassmind::Point;
use glassmind_ide::edit::*;

use crate::charts::arrows;
use crate::editing::{choose, edited, labels, line, open, slot};

const DUTY: &str = "map open 9 by 5
player you : creature at (7, 2)
actor bob : creature at (1, 2) { pursue duty(you) }
// His day.
goal duty(x) {
  let home = (1, 2)
  // First he walks.
  state walking {
    when sees(x) goto chasing after 1s // keen
    do go_to(home)
    repeat
  }
  state chasing { do chase(x) else { goto walking }; goto resting }
  state resting { on hurt { goto chasing }; wait 2s }
}
goal other {
  state resting { wait 1s }
}
";

fn drawn(text: &str, draw: impl Fn(&OpenScenario, &Chart) -> Edit) -> String {
    let scenario = open(text);
    let text = edited(&scenario, &draw(&scenario, &scenario.chart("duty").unwrap()));
    open(&text);
    text
}

fn placed() -> String {
    let spots = [("walking", [0, 0]), ("chasing", [200, -40]), ("(finish)", [200, 90])];
    drawn(DUTY, |scenario, chart| scenario.place_boxes(chart, &spots.map(|it| (it.0.into(), it.1))))
}

fn ids(ids: &[&str]) -> Vec<String> {
    ids.iter().map(|&id| id.into()).collect()
}

#[test]
fn a_moved_box_is_kept_in_a_comment_that_is_no_part_of_the_authors() {
    let text = placed();
    let expected = DUTY
        .replace("  state walking", "  // @at 0 0\n  state walking")
        .replace("  state chasing", "  // @at 200 -40\n  state chasing")
        .replace("goal duty", "// @at finish 200 90\ngoal duty");
    assert_eq!(text, expected);
    let chart = open(&text).chart("duty").unwrap();
    assert_eq!(chart.comment, "His day.");
    assert_eq!(chart.find("(finish)").unwrap().spot, Some([200, 90]));

    let again = drawn(&text, |it, chart| it.place_boxes(chart, &[("chasing".into(), [10, 20])]));
    assert_eq!(again, text.replace("200 -40", "10 20"));
    assert_eq!(drawn(&again, OpenScenario::tidy_chart), DUTY);
    let noon = DUTY.replace("First he walks.", "@at noon he walks");
    assert_eq!(drawn(&noon, OpenScenario::tidy_chart), noon);
}

#[test]
fn a_position_goes_with_its_state() {
    let spots = |text: &str| {
        let chart = open(text).chart("duty").unwrap();
        Vec::from_iter(chart.states().map(|it| (it.id.clone(), it.spot)))
    };
    let deleted = drawn(&placed(), |it, chart| it.delete_parts(chart, &ids(&["chasing"])));
    assert_eq!(spots(&deleted), [("walking".into(), Some([0, 0])), ("resting".into(), None)]);

    let tight = drawn("goal duty { state a { }; state b { } }", |scenario, chart| {
        scenario.place_boxes(chart, &[("a".into(), [1, 1]), ("b".into(), [2, 2])])
    });
    let scenario = open(&tight);
    let swapped = choose(&scenario, &MenuTarget::Line(line(&scenario, "state b")), "Start here");
    assert_eq!(spots(&swapped), [("b".into(), Some([2, 2])), ("a".into(), Some([1, 1]))]);
}

#[test]
fn either_end_of_an_arrow_moves() {
    let head = |arrow: &'static str, to: &'static str| {
        drawn(DUTY, |it, chart| {
            it.move_head(chart, chart.arrow(arrow).unwrap(), chart.find(to).unwrap()).unwrap()
        })
    };
    assert_eq!(
        head("walking chasing 0", "resting"),
        DUTY.replace("chasing after", "resting after")
    );
    assert_eq!(
        head("walking chasing 0", "(finish)"),
        DUTY.replace("goto chasing after 1s", "finish")
    );
    assert_eq!(
        head("resting (finish) 0", "walking"),
        DUTY.replace("wait 2s", "wait 2s; goto walking")
    );
    assert_eq!(
        arrows(&open(&head("(start) walking 0", "resting")).chart("duty").unwrap())[0],
        "(start) > resting: "
    );

    let scenario = open(DUTY);
    let chart = scenario.chart("duty").unwrap();
    let tail = |arrow, from| {
        scenario.move_tail(&chart, chart.arrow(arrow).unwrap(), chart.find(from).unwrap())
    };
    let moved = open(&edited(&scenario, &tail("resting chasing 0", "walking").unwrap()));
    let moved = arrows(&moved.chart("duty").unwrap());
    assert!(
        moved.contains(&"walking > chasing: is hurt".into()) && moved.len() == chart.arrows.len()
    );
    assert!(tail("chasing walking 0", "resting").is_err());
}

#[test]
fn a_deleted_arrow_takes_the_line_that_was_there_for_it() {
    let text = drawn(DUTY, |it, chart| {
        it.delete_parts(chart, &ids(&["resting chasing 0", "chasing walking 0"]))
    });
    assert_eq!(
        text,
        DUTY.replace("on hurt { goto chasing }; ", "").replace(" else { goto walking }", "")
    );
}

#[test]
fn pasted_states_bring_their_arrows_comments_and_variables() {
    let scenario = open(&placed());
    let (duty, other) = (scenario.chart("duty").unwrap(), scenario.chart("other").unwrap());
    let paste = |names: &[&str], into| {
        let (edit, names) =
            scenario.paste_states(into, &scenario.copy_states(&duty, &ids(names)).unwrap());
        (edited(&scenario, &edit), names)
    };
    let (text, _) = paste(&["walking"], &other);
    assert!(
        text.ends_with(
            "goal other {
  let x = you
  let home = (1, 2)
  state resting { wait 1s }
  // First he walks.
  state walking {
    // keen
    do go_to(home)
    repeat
  }
}
"
        ),
        "{text}"
    );

    let (text, names) = paste(&["walking", "chasing"], &duty);
    let chart = open(&text).chart("duty").unwrap();
    assert_eq!(names, ["walking_2", "chasing_2"]);
    assert!(arrows(&chart).ends_with(&[
        "walking_2 > chasing_2: sees the player, after 1 s".into(),
        "chasing_2 > walking_2: chase fails".into(),
        "chasing_2 > resting: done".into(),
    ]));
    assert_eq!(chart.find("chasing_2").unwrap().spot, Some([680, -40]));
}

#[test]
fn every_step_of_the_palette_makes_a_state_that_is_named_after_it() {
    let fresh = DUTY
        .replace("goal other {\n  state resting { wait 1s }", "goal other {\n  state starting { }");
    let scenario = open(&fresh);
    let (duty, other) = (scenario.chart("duty").unwrap(), scenario.chart("other").unwrap());
    let palette = scenario.palette(duty.goal());
    assert!(palette.len() > 40);
    for step in &palette {
        open(&edited(&scenario, &scenario.add_step(&duty, &step.code, None, None)));
    }
    let chase = palette.iter().find(|step| step.code.starts_with("do chase")).unwrap();
    assert!(
        edited(&scenario, &scenario.add_step(&duty, &chase.code, None, None))
            .contains("state chasing_2 {")
    );
    let first = edited(&scenario, &scenario.add_step(&other, "do flee(you)", None, None));
    assert!(
        first.ends_with("goal other {\n  state fleeing {\n    do flee(you)\n  }\n}\n"),
        "{first}"
    );
}

#[test]
fn a_curve_is_changed_point_by_point() {
    let text = "goal g { let k = 2; boost curve(k * self.hp, [(0s, 0), (4, 1), (10, -1)]) }";
    let scenario = open(text);
    let curve = scenario.curves(&[scenario.goal("g").unwrap()]).remove(0);
    assert_eq!(curve.reading, Some(("k * self.hp".into(), vec!["k".into()])));
    assert_eq!([-1.0, 2.0, 7.0, 11.0].map(|x| curve.value_at(x)), [0.0, 0.5, 0.0, -1.0]);
    let moved = |index, x, y| {
        edited(&scenario, &scenario.move_curve_point(&curve, index, Point::new(x, y)))
    };
    assert_eq!(moved(0, 0.0, 0.5), text.replace("(0s, 0)", "(0s, 0.5)"));
    assert_eq!(moved(1, 12.0, 2.0), text.replace("(4, 1)", "(4, 2)"));
    assert_eq!(
        edited(&scenario, &scenario.add_curve_point(&curve)),
        text.replace("(4, 1)", "(4, 1), (7, 0)")
    );
    assert_eq!(
        edited(&scenario, &scenario.remove_curve_point(&curve, 1)),
        text.replace(" (4, 1),", "")
    );
}

#[test]
fn menus_make_a_gate_that_opens_for_whoever_carries_a_key() {
    let mut text = "map open 9 by 5
thing key : item at (1, 1)
thing gate : furniture at (4, 2) { blocks walking when self.alive }
player you : creature at (1, 2)
kind hatch : creature"
        .to_owned();
    for (part, choice) in [
        ("self.alive", "carries(other)"),
        ("carries(other)", "other.carries(other)"),
        ("other", "key"),
        ("other.carries(key)", "The opposite"),
    ] {
        let scenario = open(&text);
        text = choose(&scenario, &slot(&scenario, part), choice);
    }
    assert!(text.contains("blocks walking when not other.carries(key)"), "{text}");
    let scenario = open(&text);
    let parents =
        labels(&scenario, &MenuTarget::Value(line(&scenario, "kind hatch").last_child().unwrap()));
    assert!(
        ["furniture", "item"].iter().all(|root| parents.contains(&root.to_string())),
        "{parents:?}"
    );
}

#[test]
fn menus_reach_companions_cooldowns_and_the_best_of_a_list() {
    let scenario = open(DUTY);
    let added = labels(&scenario, &MenuTarget::Add(scenario.goal("duty").unwrap()));
    assert!(
        ["meanwhile ", "cooldown "].iter().all(|word| added.iter().any(|it| it.starts_with(word)))
    );
    let home = line(&scenario, "do go_to").last_child().unwrap().first_child().unwrap();
    assert!(labels(&scenario, &MenuTarget::Value(home)).iter().any(|it| it.starts_with("best ")));
}
