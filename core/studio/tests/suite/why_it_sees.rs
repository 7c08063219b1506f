//! Why an actor sees someone or not: the Why and Senses tabs, and `World::explain`.

use glassmind::senses::Verdict;
use glassmind::{Input, Point, World};
use glassmind_lang::program::Value;
use glassmind_studio::debug::{Chronicle, Probe};
use glassmind_studio::timeline::Timeline;
use glassmind_studio::views::{Inquiry, Judgement, vision};
use glassmind_test_support::*;
use proptest::prelude::*;

use crate::watched::Watched;

fn why(text: &str, ticks: u64) -> Vec<String> {
    Watched::new(text, ticks).page("guard", |inquiry| inquiry.sight())
}

/// The guard's line is 2, and the thief's 3.
fn yard(guard: &str, thief: &str) -> String {
    format!(
        "map open 12 by 5
         actor guard : creature at (1, 2) {{ {guard} }}
         actor thief : creature at {thief}"
    )
}

#[test]
fn an_inquiry_gives_each_verdict_of_sight() {
    let text = r#"map """
        ..........
        ...#......
        ..........
        """
        actor ann : creature at (1, 1) {
          vision 120 by 40 range 6
        }
        actor near : creature at (2, 2)
        actor behind : creature at (1, 0)
        actor above : creature at (3, 0) { elevation 5 }
        actor hidden : creature at (5, 1)
        player far : creature at (9, 1)"#;
    let watched = Watched::new(text, 5);
    let answers = watched.ask("ann", |inquiry| inquiry.sight());
    let told: Vec<_> = answers.iter().map(|answer| watched.told(answer)).collect();
    assert_eq!(
        told,
        [
            ("It sees near, 1.4 cells away, 45° to the right.", Some(7), Some(1)),
            (
                "It does not see behind, 1.0 cells away, 90° to the left; the cone reaches 60°.",
                Some(7),
                None
            ),
            ("It does not see above, 2.2 cells away, 66° up; the cone reaches 20°.", Some(7), None),
            ("It does not see hidden, 4.0 cells away, hidden by a wall at (3, 1).", None, None),
            ("It does not see far, 8.0 cells away, beyond its range of 6.", Some(7), None),
        ]
    );
}

#[test]
fn at_the_edge_of_sight_a_verdict_comes_with_the_distance_that_decided_it() {
    let leaving = yard("vision 90 range 4", "(4, 2) { pursue go_to((11, 2)) once }");
    assert_eq!(
        why(&leaving, 6),
        [
            "It sees thief, 4.0 cells away, straight ahead. [2]",
            "  As things stand, its next look will lose thief, 4.2 cells away, beyond its range of 4. [2]",
        ]
    );
    let coming = yard("vision 90 range 4", "(6, 2) facing west { pursue go_to((2, 2)) once }");
    assert_eq!(
        why(&coming, 5),
        [
            "It does not see thief, 4.2 cells away, beyond its range of 4. [2]",
            "  As things stand, its next look will find thief, 4.0 cells away, straight ahead. [2]",
        ]
    );
}

#[test]
fn a_figure_is_rounded_no_further_than_fits_its_verdict() {
    for (cone, at, told) in [
        ("90 range 4", "(5.004, 2)", "does not see thief, 4.004 cells away, beyond its range of 4"),
        ("90 range 3.97", "(4.96, 2)", "sees thief, 3.96 cells away, straight ahead"),
        (
            "90 range 9",
            "(3, 4.01)",
            "does not see thief, 2.8 cells away, 45.1° to the right; the cone reaches 45°",
        ),
    ] {
        assert_eq!(why(&yard(&format!("vision {cone}"), at), 1), [format!("It {told}. [2]")]);
    }
    assert_eq!(
        why(&yard("vision 10 range 0", "(0.7, 2)"), 1),
        ["It sees thief, 0.3 cells away, in its own cell, where nothing is missed."]
    );
}

#[test]
fn whatever_changes_the_range_is_named_with_its_line() {
    assert_eq!(
        why(&yard("vision 90 range 8", "(7, 2) { visibility 0.5 }"), 1),
        [
            "It does not see thief, 6.0 cells away, beyond 4: its range of 8 × thief's `visibility` of 0.5. [2]",
            "  thief's `visibility` is 0.5. [3]",
        ]
    );
    let effects = "
        effect dazzled: lose vision_range * 2
        effect keen: gain vision_range + 2
        effect cloak: lose visibility * 4";
    let guard = "vision 90 range 8; has dazzled, keen; every 0.1s { self.vision_range = 6 }";
    assert_eq!(
        why(&(yard(guard, "(7, 2) { has cloak }") + effects), 2),
        [
            "Its `vision_range` is 6, changed in this run from 8. [2]",
            "The effect `keen` adds 2 to that, making 8. [5]",
            "The effect `dazzled` divides that by 2, making 4. [4]",
            "It does not see thief, 6.0 cells away, beyond 1: its range of 4 × thief's `visibility` of 0.25.",
            "  thief's `visibility` is 1, the default.",
            "  The effect `cloak` divides that by 4, making 0.25. [6]",
        ]
    );
}

#[test]
fn what_hides_someone_is_what_blocked_sight_at_the_look() {
    let things = "
        thing rail : furniture at (3, 2) { blocks walking }
        thing screen : furniture at (3, 2) { blocks sight; every 0.1s { place self at (3, 4) } }";
    assert_eq!(
        why(&(yard("", "(7, 2)") + things), 1),
        [
            "It does not see thief, 6.0 cells away, hidden by screen at (3, 2). [5]",
            "  As things stand, its next look will find thief, 6.0 cells away, straight ahead.",
        ]
    );
}

#[test]
fn with_no_look_to_go_through_the_answer_is_still_that_of_sees() {
    let text = yard("vision 90 range 4", "(4, 2)");
    assert_eq!(
        why(&text, 0),
        [
            "It does not see thief, as it has yet to look.",
            "  As things stand, its next look will find thief, 3.0 cells away, straight ahead. [2]",
        ]
    );
    let mut watched = Watched::new(&text, 1);
    watched.timeline.apply(Input::Edit(text.replace("range 4", "range 2"))).unwrap();
    let lines = [
        "It sees thief, as of its last look.",
        "  As things stand, its next look will lose thief, 3.0 cells away, beyond its range of 2.",
    ];
    assert_eq!(
        watched.page("guard", |it| it.sight()),
        [lines[0].into(), format!("{} [2]", lines[1])]
    );
    let world = watched.timeline.world();
    assert!(world.explain(id(world, "guard")).unwrap().ends_with(&lines.join("\n")));
}

#[test]
fn a_player_called_you_is_spoken_to() {
    let text =
        yard("vision 90 range 8", "(7, 2) facing west { visibility 0.5; vision 90 range 2 }");
    let watched = Watched::new(&text.replace("actor thief", "player you"), 1);
    assert_eq!(
        watched.page("you", |it| it.sight()),
        ["You do not see guard, 6.0 cells away, beyond your range of 2. [3]"]
    );
    let lines = watched.page("guard", |it| it.sight());
    assert!(lines[0].ends_with("its range of 8 × your `visibility` of 0.5. [2]"), "{lines:#?}");
    assert_eq!(lines[1], "  Your `visibility` is 0.5. [3]");
}

const MILL: &str = r#"map """
    ..........
    ...#......
    ......#...
    ..........
    ..........
    """
    status dazed
    effect blur: while self is dazed, lose vision_range * 2
    effect shade: while self is dazed, lose visibility * 3
    kind folk : creature { speed 3; vision WIDTH by 50 range RANGE; has blur, shade; pursue wander() }
    actor a : folk at (1, 1) { every 0.4s { self.add_status(dazed, 0.2s) } }
    actor b : folk at (4, 1) { visibility 0.7 }
    actor c : folk at (5, 3) { elevation 1 }
    player you : folk at (2, 3) { every 0.7s { self.add_status(dazed, 0.3s) } }
    thing blind : furniture at (4, 3) { blocks sight when floor(time() * 2) % 2 == 0 }"#;
const FOLK: [&str; 4] = ["a", "b", "c", "you"];

/// Whether the figures that are shown bear the verdict out.
fn fits(Judgement { verdict, distance, how, .. }: &Judgement) -> bool {
    let words = how.split([' ', ':', '°']);
    let figures: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    match verdict {
        Verdict::OutOfRange => distance.parse::<f64>().unwrap() > figures[0],
        Verdict::OutsideCone | Verdict::OutsideHeight => figures[0] > figures[1],
        _ => true,
    }
}

/// Holds all that is said of one actor's sight to what `sees` says of each of the others.
fn assert_one_story(timeline: &Timeline, name: &str, sees: &Probe) {
    let (world, chronicle) = (timeline.world(), &Chronicle::default());
    let (actor, explained) = (id(world, name), world.explain(id(world, name)).unwrap());
    let trace = timeline.trace(actor);
    let senses = vision(world.reader(), actor, trace.as_ref(), |_| true, 30).unwrap();
    let why = Inquiry { timeline, chronicle, actor, trace: trace.as_ref() }.sight();
    let range: f64 = senses.cone.rsplit(' ').nth(1).unwrap().parse().unwrap();
    let Ok(Value::List(truths)) = sees.read(world, Some(actor)) else { panic!("it is a list") };
    for (other, truth) in FOLK.into_iter().zip(truths.iter()).filter(|it| it.0 != name) {
        let sees = *truth == Value::Bool(true);
        let row = senses.sights.iter().find(|it| it.who == id(world, other)).unwrap();
        let answer = why.iter().find(|it| it.text.contains(&format!(" {other}, "))).unwrap();
        assert_eq!((row.is_seen, answer.is_yes), (sees, Some(sees)));
        assert_eq!(explained.contains(&format!(" not see {other}, ")), !sees);
        // With the look at hand, going through it again must give the same verdict.
        assert!(row.judgement.is_some() || trace.is_none(), "{row:?}");
        if let Some(it) = &row.judgement {
            assert!(answer.text.contains(&format!("{} cells away, {}", it.distance, it.how)));
            assert!(it.verdict != Verdict::Seen || it.distance.parse::<f64>().unwrap() <= range);
        }
        assert!(row.judgement.iter().chain(&row.forecast).all(fits), "{row:?}");
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn both_tabs_say_what_sees_says_whatever_is_done_to_the_run(
        seed in 0..1000u64,
        width in 20..=360u32,
        range in 1.0..7.0f64,
        moves in prop::collection::vec((0..24u8, 0..40u8), 40),
    ) {
        let text = MILL.replace("WIDTH", &width.to_string());
        let with_range = |range: f64| text.replace("RANGE", &format!("{range:.2}"));
        let mut timeline = Timeline::new(World::with_seed(&compile(&with_range(range)), seed));
        let sees = Probe::new("[sees(a), sees(b), sees(c), sees(you)]");
        for (what, n) in moves {
            let (world, at) = (timeline.world(), Point::new(f64::from(n) / 4.5, 4.0));
            match what {
                0 => timeline.apply(Input::Edit(with_range(at.x))).unwrap(),
                1 => timeline = Timeline::new(World::restore(&world.save()).unwrap()),
                2..5 => timeline.apply(Input::Place(id(world, "b"), at)).unwrap(),
                5..7 => timeline.seek(timeline.start().max(world.tick().saturating_sub(3))),
                _ => timeline.seek(world.tick() + 1),
            }
            assert_one_story(&timeline, FOLK[usize::from(n) % 4], &sees);
        }
    }
}

#[test]
fn one_who_is_behind_it_in_the_dark_is_told_at_the_true_distance() {
    let text = "map open 12 by 5; daylight 0
        actor guard : creature at (9, 2) { vision 90 range 10 }
        actor thief : creature at (2, 2)";
    let told = why(text, 2).join(" ");
    assert!(told.contains("7.0 cells away"), "{told}");
}
