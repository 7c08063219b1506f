//! Searching for ways, in tests and from the start of a scenario.

use glassmind::{Program, World};
use glassmind_studio::lab::{Bench, Job, Outcome, Playtest};
use glassmind_studio::testing::{Failure, lead_up, run_case, run_test};
use glassmind_studio::timeline::Timeline;
use glassmind_studio::ways::{Effort, Finding, Seeker, Tried, Way, bans};

use glassmind_test_support::{compile, passes, scenarios};

const RING: &str = r#"map """
###########
#.........#
#.#######.#
#.#######.#
#.#######.#
#.#######.#
#.#######.#
#.........#
###########
"""
room goal_line from (9, 4) to (9, 4)
player you : creature at (1, 4)
"#;

fn playtest(text: &str, until: &str, avoid: &str, within: u64) -> Playtest {
    Playtest::new(text.into(), 1, until, avoid, within)
}

fn seek(playtest: &Playtest, effort: u64) -> Finding {
    let (world, aim) = playtest.prepare().unwrap();
    Seeker::new(&world, aim, Effort::exactly(effort)).finish()
}

/// A way whose test passes.
#[track_caller]
fn solve(text: &str, until: &str, avoid: &str) -> Way {
    let playtest = playtest(text, until, avoid, 3000);
    let way = seek(&playtest, 1_500_000).way.unwrap_or_else(|| panic!("no way in {text}"));
    passes(&format!("{text}\n{}", playtest.test_of(&way)));
    way
}

#[track_caller]
fn failure(text: &str, test: &str) -> Failure {
    *run_case(&compile(&format!("{text}\ntest \"t\" {{ {test} }}")), (0, 1)).unwrap_err()
}

#[test]
fn each_level_is_won_by_a_test_that_passes() {
    let levels = scenarios("tests/ways");
    assert!(levels.len() > 10);
    for (_, text) in levels.iter().filter(|(name, _)| !name.contains("no-")) {
        solve(text, "won()", "");
    }
}

#[test]
fn a_search_that_finds_nothing_spends_its_effort_and_says_how_far_it_came() {
    let playtest =
        playtest(include_str!("../../../../tests/ways/no-shrine.glass"), "won()", "", 3000);
    let Finding { way, world, tried } = seek(&playtest, 30_000);
    assert_eq!((way, tried.ticks), (None, 30_000));
    assert!(tried.extent(&world).contains(&"Never entered: shrine.".into()));
    assert!(tried.heat().any(|(_, heat)| heat.lost > 0 && heat.seen > 0));
}

#[test]
fn a_way_is_shrunk_to_what_is_needed_and_told() {
    let text = "map open 12 by 5\nplayer you : creature at (1, 1)\nthing cup : item at (9, 3)\nthing rag : item at (2, 2)";
    let way = solve(text, "you.carries(cup)", "");
    assert_eq!(Vec::from_iter(way.told()), ["0:00.0 Take the cup."]);
    assert_eq!(way.grade().0, "Easy");
}

#[test]
fn a_way_past_guards_is_planned_in_few_lines_and_forgives_lateness() {
    for text in [
        include_str!("../../../../tests/ways/sentry.glass"),
        include_str!("../../../../tests/ways/crossing.glass"),
    ] {
        let way = solve(text, "won()", "");
        assert!(way.legs.len() <= 4 && way.grade().0 == "Easy", "{way:?}");
    }
}

#[test]
fn the_planners_trials_count_as_attempts() {
    let playtest = playtest(include_str!("../../../../tests/ways/sentry.glass"), "won()", "", 3000);
    let (world, aim) = playtest.prepare().unwrap();
    let mut seeker = Seeker::new(&world, aim, Effort::exactly(300_000));
    seeker.search_until(u64::MAX);
    let losses = |tried: &Tried| tried.heat().map(|(_, heat)| heat.lost).sum::<u32>();
    let found = seeker.tried().clone();
    let tidied = seeker.finish().tried;
    assert!(tidied.attempts > found.attempts && losses(&tidied) > losses(&found));
}

#[test]
fn what_works_only_with_the_npcs_blindfolded_is_no_way() {
    let text = "map open 9 by 1\nplayer you : creature at (0, 0) { damage 0 }
        actor ann : creature at (8, 0) facing west { vision 90 range 5 }";
    let Finding { way, tried, .. } =
        seek(&playtest(text, "you.x > 6", "ann.sees(you)", 200), 100_000);
    assert_eq!((way, tried.ticks), (None, 100_000));
}

#[test]
fn the_grade_is_the_lateness_that_a_way_forgives() {
    let forgives = |within| {
        let playtest =
            playtest("map open 9 by 1\nplayer you : creature at (0, 0)", "you.x >= 8", "", within);
        seek(&playtest, 50_000).way.and_then(|way| way.forgives)
    };
    assert_eq!([39, 40, 44, 47, 99].map(forgives), [None, Some(0), Some(3), Some(5), Some(20)]);
}

#[test]
fn a_way_never_passes_through_a_loss_or_what_it_avoids() {
    let loses = "extend you { every 0.1s { if self.x > 5 { lose() } } }";
    passes(&format!(
        "{RING}{loses}\ntest \"t\" {{ expect no way to you in goal_line within 20s effort 5000 }}"
    ));
    let way = solve(RING, "you in goal_line", "you.y < 3 // the north");
    assert!(way.trails[0].iter().all(|at| at.y >= 3.0));
    // What is avoided counts only once a tick has run.
    solve(RING, "you in goal_line", "time() == 0");
}

#[test]
fn a_test_goes_on_from_the_end_of_the_way_and_may_use_its_variables() {
    passes(&format!(
        "{RING}test \"t\" {{ run 2s; for spot in [(9, 1), (1, 7)] {{
           expect way to you.position == spot within 12s; expect you.position == spot }}
         let now = time(); expect way to true within 0s; expect now > 12s and time() == now }}"
    ));
}

#[test]
fn a_way_that_should_not_be_there_is_shown_and_can_be_replayed() {
    let test = "run 1s; expect no way to you in goal_line within 1min";
    let found = failure(RING, test);
    assert!(found.message.starts_with("there is a way to `you in goal_line`, in "));
    assert!(
        found.values[0].ends_with("to the goal line at (9, 4).")
            && found.values[1].contains("you.order(go_to")
    );
    let (world, tick) = lead_up(&compile(&format!("{RING}\ntest \"t\" {{ {test} }}")), (0, 1));
    let mut timeline = Timeline::new(world);
    timeline.schedule(found.orders);
    (0..tick).for_each(|_| timeline.step(&mut glassmind::eval::Unobserved, |_| {}));
    assert_eq!(timeline.world().entity("you").unwrap().position().y.round(), 4.0);
    assert!(timeline.world().entity("you").unwrap().position().x > 8.5);
}

#[test]
fn a_test_says_how_much_it_tried() {
    let program = compile(&format!(
        "{RING}test \"t\" {{ expect no way to you.x > 5 within 1s effort 2000 }}"
    ));
    let report = run_test(&program, 0);
    assert!(report.failure.is_none() && report.notes[0].ends_with("attempts and 2,000 ticks"));
    let found = failure(RING, "expect way to you in goal_line within 1s effort 2000");
    assert!(
        found.message.contains("2,000 ticks") && found.values[1] == "Never entered: goal_line."
    );
}

#[test]
fn no_mistake_lets_a_search_pass_for_having_found_nothing() {
    let erring = format!("{RING}extend you {{ every 0.1s {{ if self.y < 3 {{ note 1 / 0 }} }} }}");
    let found = failure(&erring, "expect no way to you.y == 1 within 9s");
    assert!(found.message.contains("zero") && !found.orders.is_empty(), "{found:?}");
    assert!(
        failure(&erring, "allow errors; expect no way to you.y == 1 within 9s")
            .message
            .starts_with("there is")
    );
    assert!(solve(&erring, "you in goal_line", "").trails[0].iter().all(|at| at.y > 2.0));
    for (test, told) in [
        ("expect no way to you.hp within 1s effort 99", "true or false"),
        ("expect no way to false avoiding you.hp within 1s", "true or false"),
        ("expect no way to true within 1s effort 0", "at least 1 tick"),
    ] {
        assert!(failure(RING, test).message.contains(told), "{test}");
    }
    let draws = Program::compile("test \"t\" { expect way to chance(0.1) within 1s }");
    assert!(draws.unwrap_err().to_string().contains("random"));
}

#[test]
fn a_scenarios_own_names_keep_their_meaning() {
    passes(
        "var way = true; var no = true; define seen_by(x) = x == 3\ntest \"t\" { expect way; expect no within 1s; expect way and seen_by(3) }",
    );
    let text = "map open 9 by 3\nplayer you : creature at (1, 1)\nthing cup : item at (7, 1)\ngoal fetch(x) { wait 1h }\nvar go_to = 1";
    solve(text, "you.carries(cup) and you.x < 2", "");
}

#[test]
fn seen_by_takes_an_entity_or_a_kind() {
    passes(
        "map open 9 by 3\nkind guard : creature { vision 60 range 9 }
         actor ann : guard at (0, 1) facing west; actor bo : guard at (8, 1) facing west
         player you : creature at (4, 1)
         test \"t\" { run 0.1s; expect you.seen_by(guard) and you.seen_by(bo) and not you.seen_by(ann)
           remove bo; expect not you.seen_by(guard) }",
    );
}

#[test]
fn two_players_work_together_and_with_none_it_only_waits() {
    let pair = "map open 9 by 3\nplayer ann : creature at (4, 0)\nplayer bo : creature at (4, 2)";
    solve(pair, "ann.x < 1 and bo.x > 7", "");
    assert_eq!(solve("map open 3 by 3", "time() >= 100", "").ticks, 1000);
    assert!(seek(&playtest("map open 3 by 3", "false", "", 50), 1_000_000).tried.ticks <= 100);
}

#[test]
fn a_ban_leads_to_a_really_different_way() {
    let playtest = playtest(RING, "you in goal_line", "", 600);
    let (first, start) = (seek(&playtest, 50_000).way.unwrap(), World::new(&compile(RING)));
    let job = Job::SeekOthers(playtest, 50_000, bans(&start, &first));
    let Outcome::Searched(_, Some(other)) = Bench::default().run(&job, 0) else {
        panic!("no other way")
    };
    let is_northern = |way: &Way| way.trails[0].iter().any(|at| at.y < 2.0);
    assert!(is_northern(&first) != is_northern(&other));
    assert!(other.differs_from(&first) && !first.differs_from(&first));
}

#[test]
fn slices_show_a_way_before_it_is_graded_and_come_to_what_one_search_does() {
    let text = include_str!("../../../../tests/ways/crossing.glass");
    let playtest = playtest(text, "won()", "", 3000);
    let (job, mut bench) = (Job::Seek(playtest.clone(), 1_000_000), Bench::default());
    let outcomes = Vec::from_iter((0..job.parts()).map(|part| bench.run(&job, part)));
    let shown = outcomes.iter().filter_map(|outcome| match outcome {
        Outcome::Tidying(_, way) => Some(way),
        _ => None,
    });
    let rough = shown.inspect(|way| passes(&format!("{text}\n{}", playtest.test_of(way))));
    let grades = Vec::from_iter(rough.map(|way| way.grade().0));
    assert!(grades.len() > 1 && grades.iter().all(|&grade| grade == "Rough"));
    let Finding { way, tried, .. } = seek(&playtest, 1_000_000);
    assert!(outcomes.contains(&Outcome::Searched(tried.into(), way.map(Box::new))));
}
