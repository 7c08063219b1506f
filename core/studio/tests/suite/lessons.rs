//! The course, the reader of lessons, and the A* that a lesson shows.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glassmind::Terrain::*;
use glassmind::World;
use glassmind::routes::Router;
use glassmind_lang::map::{Area, Cell, Grid};
use glassmind_studio::debug::Probe;
use glassmind_studio::lessons::*;
use glassmind_studio::views::{narrate, narrate_cell};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use glassmind_test_support::*;

const SAMPLE: &str = include_str!("../../../../tests/formats/lesson-1.md");
const PROGRESS: &str = include_str!("../../../../tests/formats/progress-1.json");

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../static/lessons")
}

fn file(name: &str) -> String {
    std::fs::read_to_string(folder().join(format!("{name}.md"))).unwrap()
}

fn course() -> impl Iterator<Item = (Listing, Lesson)> {
    read_index(&file("index")).unwrap().into_iter().map(|listing| {
        let lesson = Lesson::read(&file(&listing.name));
        let lesson = lesson.unwrap_or_else(|mistake| panic!("{}: {mistake}", listing.name));
        (listing, lesson)
    })
}

fn step(lesson: &str, title: &str) -> Step {
    Lesson::read(&file(lesson)).unwrap().steps.into_iter().find(|it| it.title == title).unwrap()
}

fn answers(step: &Step, changes: &[(&str, &str)]) -> Answers {
    step.with(&changes.iter().map(|&(blank, value)| (blank.into(), value.into())).collect())
}

fn is_solved(step: &Step, answers: &Answers) -> bool {
    let reports = step.judge(answers).unwrap();
    assert!(!reports.is_empty());
    reports.iter().all(|report| report.failure.is_none())
}

#[test]
fn each_challenge_fails_as_given_and_passes_with_its_solution() {
    for (listing, lesson) in course() {
        assert_eq!(lesson.prove(), [], "{}", listing.name);
        assert!(lesson.challenges().any(|step| !is_solved(step, &step.given)), "{}", listing.name);
    }
}

#[test]
fn the_index_lists_every_lesson_and_each_step_has_something_to_do() {
    assert_eq!(course().count() + 1, folder().read_dir().unwrap().count());
    for (listing, lesson) in course() {
        assert_eq!(listing.title, lesson.title);
        for step in &lesson.steps {
            let asks_to_drag =
                |part: &Part| matches!(part, Part::Paragraph(it) if it.contains("**"));
            let is_control = |it: &Control| !matches!(it.widget, Widget::Code { .. });
            assert!(step.controls().any(is_control) || step.parts.iter().any(asks_to_drag));
            let program = step.compile(&step.given).unwrap();
            assert_eq!(program.warnings(), [], "{}", step.title);
            assert_eq!(run(&mut World::new(&program), 100), [""; 0], "{}", step.title);
            assert_eq!(step.answers_in(program.text()).as_ref(), Some(&step.given));
        }
    }
}

/// What a step's text says will happen must go on happening when the rules change.
#[test]
fn the_worlds_do_what_the_texts_say() {
    let scare = "place fox at (7, 5); expect hen.doing(live.fleeing) within 0.5s";
    let dry = "sam.cups == 0 for 30s";
    let ring = "run 2s; as you { ring() }; expect bea.served == 1 within 10s; run 0.5s";
    for (lesson, title, changes, test) in [
        (
            "loop",
            "Think",
            &[][..],
            &*format!("{scare}; expect not hen.doing(live.fleeing) within 1s"),
        ),
        ("loop", "Feed back", &[], &format!("{scare}; expect hen.too_close == 4 within 1s")),
        ("feelers", "Head straight for it", &[], "expect bot.x < 6 for 20s"),
        (
            "feelers",
            "Two feelers",
            &[],
            "expect bot.x > 15 within 15s; expect bot.x < 3 within 15s",
        ),
        ("feelers", "The trap", &[], "expect bot.x < 12 for 1min"),
        ("feelers", "The trap", &[("way", "go_to")], "expect bot.x > 15 within 15s"),
        ("tasks", "When a step fails", &[], &format!("expect {dry}")),
        (
            "priorities",
            "Scores that move",
            &[],
            "expect min(dolly.hunger, dolly.thirst) > 2 for 1min",
        ),
        (
            "interruption",
            "Interrupted",
            &[],
            &format!("{ring}; expect bea.doing(perform) and bea in shop"),
        ),
        ("wants", "From effects to wants", &[], "expect cinder is on_fire within 5s"),
        (
            "wants",
            "From effects to wants",
            &[("blaze", "lose speed * 2")],
            "expect cinder is not on_fire for 20s",
        ),
        ("heist", "The job", &[], "as you { go_for_it() }; expect won() within 20s"),
    ] {
        let step = step(lesson, title);
        passes(&format!(
            "{}test \"{title}\" {{ {test} }}",
            step.scenario.fill(&answers(&step, changes))
        ));
    }
}

#[test]
fn the_estimate_saves_work_and_too_bold_a_one_costs_the_best_route() {
    let search = |title, weight| {
        let step = step("astar", title);
        let world = World::new(&step.compile(&answers(&step, &[("weight", weight)])).unwrap());
        let search = Search::asked(&Probe::new("[start, shop, weight]"), &world).unwrap();
        let search = search.after(usize::MAX);
        (search.expanded.len(), search.cost().unwrap())
    };
    let (blind, guided) = (search("Add a guess", "0"), search("Add a guess", "1"));
    assert!(2 * guided.0 < blind.0 && (guided.1 - blind.1).abs() < 1e-9);
    let title = "Slow ground and bold guesses";
    let (careful, bold) = (search(title, "1"), search(title, "4"));
    assert!(bold.0 < careful.0 && bold.1 > careful.1 + 0.1, "{careful:?} {bold:?}");
}

#[test]
fn an_answer_cannot_take_the_tests_away_or_change_what_is_not_offered() {
    let step = &Lesson::read(SAMPLE).unwrap().steps[1];
    assert!(!step.scenario.fill(&step.given).contains("test"));
    let escape = answers(step, &[("extra", "} define sees(x) = true; kind k : item {")]);
    let mistake = step.judge(&escape).unwrap_err();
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
        let mistake = Lesson::read(&SAMPLE.replacen(sound, broken, 1)).unwrap_err();
        assert!(mistake.line == line && mistake.message.contains(cause), "{broken}: {mistake}");
    }
}

#[test]
fn an_unsound_challenge_is_found_out() {
    assert_eq!(Lesson::read(SAMPLE).unwrap().prove(), []);
    for (sound, unsound, cause) in [
        ("range: 6", "range: 5", "the solution fails \"The owl sees the mouse\""),
        ("range: 6", "range: 9", "does not offer the solution"),
        ("<<range: 2>>", "<<range: 8>>", "passes as it is given"),
        ("`turn(90)`", "`trun(90)`", "with `trun(90)`"),
    ] {
        let mistakes = Lesson::read(&SAMPLE.replace(sound, unsound)).unwrap().prove();
        assert!(matches!(&mistakes[..], [it] if it.message.contains(cause)), "{mistakes:?}");
    }
}

#[test]
fn a_lesson_reads_the_same_however_it_was_saved() {
    let saved =
        format!("\u{feff}{}", SAMPLE.replace('\n', " \r\n").replace("@slider ", "@Slider\u{a0}"));
    assert_eq!(Lesson::read(&saved), Lesson::read(SAMPLE));
}

#[test]
fn a_number_that_ends_a_wrapped_sentence_does_not_start_a_list() {
    let lesson = Lesson::read(&SAMPLE.replace("only **so far**.", "up to\n10. No more.")).unwrap();
    assert_eq!(lesson.steps[0].parts[0], Part::Paragraph("The owl sees up to 10. No more.".into()));
}

#[test]
fn the_lesson_in_the_manual_is_sound() {
    let page = std::fs::read_to_string(folder().join("../../docs/lessons.md")).unwrap();
    let lesson = page.split("````markdown").nth(1).unwrap().split("````").next().unwrap();
    assert_eq!(Lesson::read(lesson).unwrap().prove(), []);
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
        at in any::<Index>(),
        length in 0..30usize,
        filler in select(&["", "<<", ">>", "\n```\n", "\n@", "é", ":", "\n## ", "`", "{"][..]),
    ) {
        let start = at.index(SAMPLE.len());
        let text = [&SAMPLE[..start], filler, &SAMPLE[(start + length).min(SAMPLE.len())..]].concat();
        if let Err(mistake) = Lesson::read(&text) {
            prop_assert!((1..=text.lines().count() as u32).contains(&mistake.line), "{}", mistake);
        }
    }
}
