//! Experiments, replayed failures and recorded tests.

use glassmind::{Input, Order, Point, World};
use glassmind_studio::lab::*;
use glassmind_studio::testing::{cases, lead_up, run_case};
use glassmind_studio::timeline::Timeline;
use proptest::prelude::*;

use glassmind_test_support::{
    BUSY, check, compile, id, passes, position, project, projects, run, seeded, world,
};

const WALK: &str = "actor bob : creature at (1, 1) { speed 2; pursue go_to((9, 1)) once }";

fn experiment(values: &str, measure: Measure) -> Experiment {
    let knobs = vec![Knob { name: "Bob.speed".into(), values: read_values(values).unwrap() }];
    Experiment { project: WALK.into(), knobs, seeds: vec![1, 2], ticks: 50, measure }
}

fn outcomes(experiment: &Experiment) -> Vec<Option<Outcome>> {
    let (job, mut bench) = (Job::Experiment(experiment.clone()), Bench::default());
    (0..job.parts()).map(|part| Some(bench.run(&job, part))).collect()
}

#[test]
fn each_number_is_named_by_where_it_stands() {
    let text = "seed 3\nvar alarm = -2\ncrowd 5 item anywhere\neffect e: for 1 ap, harm self 2
        actor a : creature at (1, 2) { vision 90 range 6; pursue g() priority 10 }
        goal g(n = 4) { state s { wait 2min; if true { wait 1s }; self.hp = 7 } }
        test \"t\" { run 1s }";
    let found: Vec<_> =
        numbers(&text.into()).iter().map(|it| format!("{}={}", it.name, it.written())).collect();
    let wanted = "alarm=-2 item.count=5 e=1 e.harm=2 a.at.x=1 a.at.y=2 a.vision_width=90 \
        a.vision_range=6 a.g.priority=10 g.n=4 g.s.wait=120s g.s.wait.2=1s g.s.hp=7";
    assert_eq!(found.join(" "), wanted);
}

#[test]
fn the_numbers_of_an_example_have_distinct_names_and_can_be_written_back() {
    for (path, project) in projects("static/examples") {
        let knobs =
            numbers(&project).into_iter().map(|it| Knob { name: it.name, values: vec![it.value] });
        let same = Experiment {
            knobs: knobs.collect(),
            project,
            ..experiment("1", Measure::Value("1".into()))
        };
        assert_eq!(same.check(), Ok(()), "{path}");
        let values = |project: &_| numbers(project).iter().map(|it| it.value).collect::<Vec<_>>();
        assert_eq!(values(same.program_at(0).unwrap().project()), values(&same.project), "{path}");
    }
}

#[test]
fn values_are_read_as_lists_and_ranges() {
    assert_eq!(read_values("0..0.3:0.1").unwrap(), [0.0, 0.1, 0.2, 0.3]);
    assert_eq!(read_values(" 5, -1 .. 1, 1min,5").unwrap(), [-1.0, 0.0, 1.0, 5.0, 60.0]);
    for bad in ["", "1..", "1..2:0", "2..1", "inf", "NaN", "0..1:1e-300", "1;2"] {
        assert!(read_values(bad).is_err(), "{bad}");
    }
}

#[test]
fn the_time_until_a_condition_is_that_of_a_run_with_the_number_typed_in() {
    let experiment = experiment("1, 2, 4", Measure::Until("bob.x >= 8.99".into()));
    let results = Results { experiment: &experiment, outcomes: &outcomes(&experiment) };
    let rows = "\"Bob.speed\",\"seed\",\"seconds until bob.x >= 8.99\",\"error\"\r\n\
                1,1,,\r\n1,2,,\r\n2,1,4,\r\n2,2,4,\r\n4,1,2,\r\n4,2,2,\r\n";
    assert_eq!(results.csv(), rows);
    assert_eq!([0, 2].map(|point| results.summary(point).held), [Some((0, 2)), Some((2, 2))]);
    assert_eq!(experiment.project_at(2).unwrap().text(), WALK.replace("speed 2", "speed 4"));
}

#[test]
fn a_value_that_the_scenario_refuses_spoils_only_its_own_runs() {
    let experiment = experiment("-1, 1", Measure::Value("bob.x > 5".into()));
    let results = Results { experiment: &experiment, outcomes: &outcomes(&experiment) };
    assert_eq!(results.unmeasured(), Some((2, "line 1: `speed` cannot be negative")));
    assert_eq!((results.summary(0).mean(), results.summary(1).mean()), (None, Some(1.0)));
}

#[test]
fn no_cell_of_the_csv_starts_a_formula() {
    let experiment = experiment("1", Measure::Value("-count(\"a; =SUM(1)\n@b\")".into()));
    let head = "\"Bob.speed\",\"seed\",\"'-count(\"\"a; '=SUM(1) @b\"\")\",\"error\"\r\n";
    assert_eq!(Results { experiment: &experiment, outcomes: &[] }.csv(), head);
}

#[test]
fn the_spread_is_that_of_the_textbooks() {
    let readings = [1.0, 2.0, 4.0, 9.0].into_iter().zip(0..).collect();
    let summary = Summary { runs: 10, errors: 0, readings, held: Some((4, 10)) };
    assert_eq!(
        [0.0, 0.25, 0.5, 1.0].map(|it| summary.quantile(it).unwrap()),
        [1.0, 1.75, 3.0, 9.0]
    );
    assert_eq!(summary.mean(), Some(4.0));
    assert_eq!(summary.share().unwrap().map(|it| (it * 1000.0).round()), [168.0, 400.0, 687.0]);
}

#[test]
fn a_failure_is_replayed_from_the_last_change_that_its_test_made() {
    let test = "test \"t\" { seeds 4, 5; run 1s; place bob at (1, 5); let y = 1; expect bob.x < 3 for 9s }";
    let program = compile(&format!("{WALK}\n{test}"));
    assert_eq!(cases(&program), [(0, 4), (0, 5)]);
    let (failure, (mut world, tick)) =
        (run_case(&program, (0, 5)).unwrap_err(), lead_up(&program, (0, 5)));
    assert_eq!((world.tick(), tick, world.reader().state.seed), (10, failure.tick, 5));
    run(&mut world, tick - 10);
    let x = glassmind_lang::base::words::number(position(&world, "bob").x);
    assert_eq!(failure.values, [format!("bob.x is {x}")]);
}

#[test]
fn an_order_replaces_the_last_and_checks_its_arguments() {
    check(
        "",
        "bob.order(go_to, (9, 1)); bob.order(move, south, 2); run 3s; expect about(bob.position, (1, 3))",
    );
    check("", "bob.order(stand); bob.order(); expect not bob.pursuing(stand)");
    let program = compile(&format!("{WALK}\ntest \"t\" {{ bob.order(turn, bob) }}"));
    assert!(run_case(&program, (0, 1)).unwrap_err().message.contains("`turn` takes a number"));
}

const STAGE: &str = "effect haste: gain speed + 1
kind rock : item
crowd 2 rock in yard
command toss(at, who : folk) { noise \"clink\" at at range 9; who.hp -= 1 }";

fn input(world: &World, choice: usize) -> Input {
    let [hero, ann, rock] = ["hero", "ann", "rock#2"].map(|name| id(world, name));
    let order = |order| Input::Order(hero, order);
    let [owner, about, key] = ["ANN", "rock#2", "a \"key\""].map(String::from);
    match choice {
        0 => order(Order::GoTo(Point::new(8.0, 3.0))),
        1 => order(Order::Head(315.0)),
        2 => order(Order::Stop),
        3 => order(Order::Take(rock)),
        4 => order(Order::PutDown(rock)),
        5 => order(Order::Give(rock, ann)),
        6 => order(Order::Attack(ann)),
        7 => order(Order::Say("a \"{b}\" \\ c\n".into(), Some(ann))),
        8 => order(Order::Ask(ann, "news".into())),
        9 => order(Order::Command(
            "toss".into(),
            vec![Point::new(0.1 + 0.2, 3.0), position(world, "ann")],
        )),
        10 => Input::Place(ann, Point::new(3.25, 3.0)),
        11 => Input::Grant(hero, "haste".into()),
        12 => Input::Revoke(hero, "haste".into()),
        13 => Input::Skip(90.5),
        14 => Input::Remember { owner, about, key, value: Some("[-1.23456, hero, \"x\"]".into()) },
        _ => Input::Remember { owner, about, key, value: None },
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_recorded_test_passes_and_ends_on_the_hash_of_its_run(
        seed in 0..99u64, moves in prop::collection::vec((0..8u64, 0..16usize), 0..12),
    ) {
        let text = format!("{BUSY}{STAGE}\n");
        let mut timeline = Timeline::new(World::with_seed(&compile(&text), seed));
        for (pause, choice) in moves {
            timeline.seek(timeline.world().tick() + pause);
            timeline.apply(input(timeline.world(), choice)).unwrap();
        }
        timeline.seek(timeline.world().tick() + 5);
        let recording = Run::of(&timeline, Some(id(timeline.world(), "ann"))).record().unwrap();
        prop_assert_eq!(recording.left_out, None);
        let tested = text + &recording.test;
        passes(&tested);
        let (mut world, tick) = lead_up(&compile(&tested), (0, seed));
        let left = tick - world.tick();
        run(&mut world, left);
        prop_assert_eq!(world.hash(), timeline.world().hash(), "{}", recording.test);
    }
}

#[test]
fn a_recording_ends_at_the_tick_on_screen_and_notices_a_change_of_behaviour() {
    let mut timeline = Timeline::new(world(WALK));
    let bob = id(timeline.world(), "bob");
    timeline.seek(5);
    for x in [3.0, 4.0] {
        timeline.apply(Input::Place(bob, Point::new(x, 1.0))).unwrap();
    }
    timeline.seek(20);
    timeline.apply(Input::Remove(bob)).unwrap();
    timeline.seek(15);
    let test = Run::of(&timeline, None).record().unwrap().test;
    let wanted =
        "test \"the moment at 0:01.5\" {\n  seeds 1\n  run 0.5s\n  place bob at (4, 1)\n  run 1s
  expect bob.distance((6, 1)) < 0.5\n  expect bob.doing(go_to.walking)\n}\n";
    assert_eq!(test, wanted);
    let slower = compile(&format!("{}\n{test}", WALK.replace("speed 2", "speed 1")));
    assert!(run_case(&slower, (0, 1)).is_err());
}

#[test]
fn a_recording_says_what_it_cannot_repeat() {
    let mut timeline = Timeline::new(world(WALK));
    timeline.apply(Input::Edit(format!("{WALK} // Harmless.\ntest \"t\" {{ }}"))).unwrap();
    assert_eq!(Run::of(&timeline, None).record().unwrap().left_out, None);
    timeline.apply(Input::Edit(WALK.replace("2;", "3;"))).unwrap();
    assert_eq!(Run::of(&timeline, None).record().unwrap().left_out.unwrap(), "an edit of the text");
    timeline.seek(3);
    let resumed = Timeline::new(timeline.world().clone());
    assert!(Run::of(&resumed, None).record().unwrap_err().contains("reset"));
}

#[test]
fn an_experiment_varies_the_number_in_force_in_whichever_file() {
    let opened = "include \"a.glass\"\nextend guard { speed 3 }\nactor bob : guard at (1, 1)";
    let project =
        project(&[("m.glass", opened), ("a.glass", "kind guard : creature { speed 2; hp 5 }")]);
    let knobs =
        ["guard.speed", "guard.hp"].map(|name| Knob { name: name.into(), values: vec![7.0] });
    let measure = Measure::Value("bob.speed * bob.hp".into());
    let job =
        Job::Experiment(Experiment { project, knobs: knobs.into(), ..experiment("1", measure) });
    let Outcome::Measured(sample) = Bench::default().run(&job, 0) else { panic!("not measured") };
    assert_eq!(sample.reading, Reading::Number(49.0));
}
