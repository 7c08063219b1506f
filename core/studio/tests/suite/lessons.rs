//! The reader and the checker of lessons, and the A* that a lesson shows.

use std::sync::Arc;

use glassmind::Terrain::*;
use glassmind::routes::Router;
use glassmind_lang::map::{Area, Cell, Grid};
use glassmind_studio::lessons::*;
use glassmind_studio::views::{narrate, narrate_cell};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use glassmind_test_support::*;

const SAMPLE: &str = include_str!("../../../../tests/formats/lesson-1.md");
const BARN: &str = include_str!("../../../../tests/formats/lesson-1-claims.md");
const PROGRESS: &str = include_str!("../../../../tests/formats/progress-1.json");

fn answers(step: &Step, changes: &[(&str, &str)]) -> Answers {
    step.with(&changes.iter().map(|&(blank, value)| (blank.into(), value.into())).collect())
}

/// Whether the reader or the checker finds it, a text must have just this one mistake.
#[track_caller]
fn has_mistake(text: &str, line: u32, cause: &str) {
    let mistakes = Lesson::read(text).map_or_else(|all| all, |lesson| lesson.prove().mistakes);
    let is_it = |it: &Mistake| it.line == line && it.message.contains(cause);
    assert!(matches!(&mistakes[..], [it] if is_it(it)), "{cause}: {mistakes:?}");
}

#[test]
fn an_answer_cannot_take_the_tests_away_or_change_what_is_not_offered() {
    let step = &Lesson::read(SAMPLE).unwrap().steps[1];
    assert!(!step.scenario.fill(&step.given).contains("test"));
    let escape = answers(step, &[("extra", "} define sees(x) = true; kind k : item {")]);
    let mistake = step.exam(&escape).err().unwrap();
    assert_eq!(
        (mistake.blank.unwrap(), mistake.message),
        ("extra".into(), "this `}` closes nothing".into())
    );
    assert_eq!(answers(step, &[("habit", "wander()")]), step.given);

    let text = step.scenario.fill(&step.given);
    assert_eq!(step.answers_in(&text.replace("range 2", "range 7")).unwrap()["range"], "7");
    assert_eq!(step.answers_in(&text.replace("(7, 1)", "(2, 1)")), None);
    assert_eq!(step.answers_in(&text.replace("idle()", "wander()")), None);
}

#[test]
fn a_broken_lesson_is_refused_with_its_line_and_cause() {
    for (sound, broken, line, cause) in [
        ("# A lamp in the dark", "A lamp", 1, "starts with `# Its title`"),
        ("@format 1", "@format 2", 3, "format 2, and this Glassmind reads 1"),
        ("<<range: 2>>", "<<range 2>>", 15, "a blank is written"),
        ("<<range: 2>>", "<<range: 2", 15, "has no `>>`"),
        ("<<habit:", "<<range:", 16, "already a blank called `range`"),
        ("idle()>>", "idel()>>", 16, "did you mean `idle`"),
        ("mouse : creature", "mouse : creture", 19, "did you mean `creature`"),
        ("\"Eek!\" }\n```", "\"Eek!\" }", 5, "never closed"),
        ("cones, grid", "cone, grid", 25, "`cone` is not one of: light,"),
        ("owl senses", "bat senses", 26, "nobody called `bat`"),
        ("@set range", "@set rnage", 27, "did you mean `range`"),
        ("@set range: 3", "@set range: 30", 36, "starts as `30`"),
        ("@restart", "@restrat", 28, "did you mean `restart`"),
        ("- Turn: `turn(90)`", "- Turn", 39, "an option is a label"),
        ("with #", "with x", 41, "write `@paint Its label: BLANK with SYMBOL`"),
        ("ground with", "perch with", 41, "all the rows of the map"),
        ("Squeak: squeak", "Squeak: roar", 42, "no command called `roar`"),
        ("mouse: owl.sees", "mouse: owl.seez", 43, "unknown function `seez`"),
        ("owl: actor owl", "owl: actor ow", 44, "starts with `actor ow`"),
        ("mouse, weight", "mouse", 45, "two places and a number"),
        ("## Spot the mouse", "## Look", 47, "already a step called"),
        ("expect owl", "expect howl", 54, "did you mean `owl`"),
        ("@solution range: 6", "", 47, "no `@solution`"),
        ("@solution range: 6", "@solution habit: turn(9)", 47, "no control for"),
    ] {
        assert!(SAMPLE.contains(sound), "{sound}");
        let mistake = &Lesson::read(&SAMPLE.replacen(sound, broken, 1)).unwrap_err()[0];
        assert!(mistake.line == line && mistake.message.contains(cause), "{broken}: {mistake}");
    }
}

#[test]
fn an_unsound_challenge_is_found_out() {
    assert_eq!(Lesson::read(SAMPLE).unwrap().prove(), Proof::default());
    for (sound, unsound, cause) in [
        ("range: 6", "range: 5", "the solution fails \"The owl sees the mouse\""),
        ("range: 6", "range: 9", "does not offer the solution"),
        ("<<range: 2>>", "<<range: 8>>", "passes as it is given"),
        ("`turn(90)`", "`trun(90)`", "with `trun(90)`"),
    ] {
        let mistakes = Lesson::read(&SAMPLE.replace(sound, unsound)).unwrap().prove().mistakes;
        assert!(matches!(&mistakes[..], [it] if it.message.contains(cause)), "{mistakes:?}");
    }
}

#[test]
fn a_false_claim_or_a_right_wrong_answer_is_found_out() {
    let Proof { mistakes, notes } = Lesson::read(BARN).unwrap().prove();
    assert!(
        mistakes.is_empty() && notes[0].to_string().starts_with("line 85: this does not compile")
    );
    for (sound, broken, line, cause) in [
        ("@with range: 7", "@with range: 5", 50, "at once\" is not so at 0:00.2 with seed 1"),
        ("@with range: 7", "@with range: 7.5", 47, "does not offer `7.5`"),
        ("@with range: 7", "@with rnage: 7", 48, "did you mean `range`"),
        ("@with range: 7", "@with range: 7\n@with range: 8", 49, "given twice"),
        ("@with range: 7", "@with waking: do idle()", 47, "no control for `waking`"),
        ("**long** range", "**short** range", 47, "does not say \"with a long range"),
        ("expect owl.sees(mouse) within 0.2s", "run 1s", 47, "has no `expect`"),
        ("expect owl.sees(mouse) within", "expect howl.sees(mouse) within", 50, "mean `owl`"),
        ("```\nexpect owl.sees(mouse) within 0.2s\n```", "", 47, "ends with a plain code block"),
        ("expect way to", "expect no way to", 56, "there is a way"),
        ("@claim with a long range she sees the mouse at once", "@claim", 47, "write its words"),
        ("@hint Three", "@hint T\n@with range: 1\n", 89, "directly under a `@claim`"),
        ("@with range: 4", "@with range: 2", 77, "same answer as on line 76"),
        ("goto hunting", "goto staring\n@with range: 5", 85, "passes every test"),
        ("states: keep_watch", "states: keep_wach", 39, "no goal called `keep_wach`"),
        ("mind: owl", "mind: crumb", 40, "not a creature"),
        ("distance(place)", "distance(mouse)", 41, "names `place`"),
        ("nest within 10s\n@", "nest\n@", 42, "write `@playtest Its label: AIM"),
        ("nest within 10s\n@", "nest within soon\n@", 42, "expected a duration"),
        ("avoiding owl.sees(mouse)", "avoiding owl.x", 43, "must be true or false"),
    ] {
        assert!(BARN.contains(sound), "{sound}");
        has_mistake(&BARN.replacen(sound, broken, 1), line, cause);
    }
}

#[test]
fn every_mistake_is_told_once() {
    let lines =
        |text: String| Vec::from_iter(Lesson::read(&text).unwrap_err().iter().map(|it| it.line));
    assert_eq!(lines(BARN.replace("@slider", "@slidre")), [38, 65]);
    assert_eq!(lines(BARN.replace("@inspect owl", "@inspect bat")), [32, 61]);
    assert_eq!(lines(BARN.replace(": item", ": itme")), [15]);
    assert_eq!(lines(BARN.replace("<<range:", "<<range")), [11]);
}

#[test]
fn a_claim_can_read_the_search_that_its_step_shows() {
    let claimed = |cost| {
        let claim =
            format!("@claim a cone\n```\nexpect route_cost == {cost} and cells_expanded == 7\n```");
        SAMPLE.replace("## Spot", &format!("{claim}\n## Spot"))
    };
    assert_eq!(Lesson::read(&claimed(6)).unwrap().prove(), Proof::default());
    has_mistake(&claimed(5), 49, "is not so");
}

#[test]
fn answers_that_fail_alike_share_a_reply_unless_the_listed_ones_disagree() {
    let reply = |text: &str, changes: &[(&str, &str)]| {
        let step = &Lesson::read(text).unwrap().steps[1];
        let known = Vec::from_iter(step.wrong_answers().map(|wrong| step.flaw(&wrong.0)));
        let answers = answers(step, changes);
        let by_flaw = step.reply_for(&step.flaw(&answers).unwrap(), &known);
        step.reply_to(&answers).or(by_flaw).map(String::from)
    };
    // An answer of several lines moves the tests down.
    let tall = [("waking", "\n\nwhen false goto staring\n")];
    assert_eq!(reply(BARN, &tall).unwrap(), "She never wakes.");

    let split = BARN.replacen("She never wakes.", "Nothing has changed.", 1);
    assert_eq!(reply(&split, &tall), None);
    assert_eq!(reply(&split, &[("waking", " ")]).unwrap(), "Nothing has changed.");
    let proof = Lesson::read(&split).unwrap().prove();
    assert!(proof.mistakes.is_empty() && matches!(&proof.notes[..], [it, _] if it.line == 77));
}

#[test]
fn a_solution_may_use_only_what_has_been_shown_as_code() {
    let unshown = |shown: &mut Vocabulary, text: &str| {
        Vec::from_iter(shown.learn(&Lesson::read(text).unwrap()).into_iter().map(|it| it.message))
    };
    let mut shown = Vocabulary::default();
    let untaught = BARN.replace("@code Her goal: goal keep_watch", "").replace("`when`", "when");
    let untaught =
        untaught.replace("`not sees(mouse)`", "it goes").replace("@hint", "@hint `sees`");
    let missed = "the solution needs `sees`, `when`, which no step has shown yet";
    assert_eq!(unshown(&mut shown, &untaught), [missed]);
    assert_eq!(unshown(&mut shown, BARN), [""; 0]);
    assert_eq!(unshown(&mut shown, &untaught), [""; 0]);
}

#[test]
fn a_lesson_reads_the_same_however_it_was_saved() {
    for text in [SAMPLE, BARN] {
        let saved = text.replace('\n', " \r\n").replace("@slider ", "@Slider\u{a0}");
        assert_eq!(Lesson::read(&format!("\u{feff}{saved}")), Lesson::read(text));
    }
}

#[test]
fn a_number_that_ends_a_wrapped_sentence_does_not_start_a_list() {
    let lesson = Lesson::read(&SAMPLE.replace("only **so far**.", "up to\n10. No more.")).unwrap();
    assert_eq!(lesson.steps[0].parts[0], Part::Paragraph("The owl sees up to 10. No more.".into()));
}

#[test]
fn the_lesson_in_the_manual_is_sound() {
    let page = include_str!("../../../../docs/lessons.md");
    let lesson = page.split("````markdown").nth(1).unwrap().split("````").next().unwrap();
    assert_eq!(Lesson::read(lesson).unwrap().prove(), Proof::default());
}

#[test]
fn kept_progress_is_read_merged_and_refused_when_newer() {
    let mut progress = Progress::read(PROGRESS).unwrap();
    assert_eq!(progress.write(), PROGRESS.trim());
    let mut record = progress.lessons["loop"].clone();
    record.is_done = false;
    record.attempts.values_mut().for_each(|attempt| *attempt = Attempt::default());
    progress.merge("loop", &record);
    let attempt = &progress.lessons["loop"].attempts["A sensible hen"];
    assert!(progress.lessons["loop"].is_done && attempt.has_passed && attempt.answers.is_empty());

    assert!(Progress::read(r#"{"glassmind_progress":2}"#).unwrap_err().contains("version 2"));
    assert!(Progress::read(&PROGRESS[..60]).unwrap_err().contains("damaged"));
}

#[test]
fn the_world_is_told_in_words() {
    let mut world = world(
        "map open 9 by 4; room yard from (0, 0) to (3, 3); kind coin : item
         player ann : creature at (6, 1) facing north { carries coin }
         actor bob : creature at (1, 1) { pursue perform(\"humming\", 1h) }",
    );
    world.step();
    assert_eq!(
        narrate(world.reader(), world.entity("bob").map(|bob| bob.id())),
        [
            "The map is 9 cells wide and 4 high. (0, 0) is its north-west corner.",
            "Rooms: yard from (0, 0) to (3, 3).",
            "bob (creature) is at (1, 1) in yard; facing east; doing humming; seeing ann.",
            "ann (player) is at (6, 1); facing north; carrying coin#1.",
        ]
    );
    assert_eq!(narrate_cell(world.reader(), Cell::new(1, 1)), "bob, on floor at (1, 1) in yard");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_search_that_is_shown_costs_what_an_actors_route_does(
        cells in vec(select(&[Floor, Floor, Floor, Floor, Water, Water, Bush, Block, Wall][..]), 100),
        ends in [0..100usize, 0..100],
        weight in select(&[0.0, 0.5, 1.0][..]),
    ) {
        let grid = Arc::new(Grid::new(10, cells));
        let [from, to] = ends.map(|index| grid.cell(index));
        prop_assume!(grid.is_walkable(from));
        let route = Router::default().route(&grid, &[], from, Area::between(to, to));
        let search = Search::new(grid, from, to, weight).after(usize::MAX);
        prop_assert_eq!(search.cost().is_some(), route.is_some());
        if let Some((cost, route)) = search.cost().zip(route) {
            prop_assert!((cost - route.cost).abs() < 1e-5);
            prop_assert_eq!((search.trail().next(), search.trail().last()), (Some(to), Some(from)));
        }
    }

    #[test]
    fn no_damage_to_a_lesson_panics(
        sample in select(&[SAMPLE, BARN][..]),
        at in any::<Index>(),
        length in 0..30usize,
        filler in select(&["", "<<", ">>", "\n```\n", "\n@", "\n@with ", "\n@claim a\n", "é", ":", "\n## ", "`", "{"][..]),
    ) {
        let start = at.index(sample.len());
        let text = [&sample[..start], filler, &sample[(start + length).min(sample.len())..]].concat();
        for mistake in Lesson::read(&text).map_or_else(|all| all, |lesson| lesson.prove().mistakes) {
            prop_assert!((1..=text.lines().count() as u32).contains(&mistake.line), "{}", mistake);
        }
    }
}
