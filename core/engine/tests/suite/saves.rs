//! Saves, edits and going back in time.

use glassmind::eval::Unobserved;
use glassmind::{Input, InputError, Order, Point, World};
use glassmind_lang::base::Dice;
use glassmind_studio::timeline::{Timeline, Trace, difference};

use glassmind_test_support::*;

/// The hash at the start and after each of some ticks.
fn hashes(mut world: World, ticks: usize) -> Vec<u64> {
    let next = |_| {
        let hash = world.hash();
        assert_eq!(run(&mut world, 1), [""; 0]);
        hash
    };
    (0..=ticks).map(next).collect()
}

/// Checks that a world which is disturbed at any tick goes on as the unbroken one does.
fn assert_harmless(disturb: fn(&World) -> World) {
    let (mut world, unbroken) = (world(BUSY), hashes(world(BUSY), 220));
    for tick in 0..200 {
        assert_eq!(hashes(disturb(&world), 20), unbroken[tick..=tick + 20], "from tick {tick}");
        world.step();
    }
}

#[test]
fn a_save_of_any_tick_resumes_to_the_unbroken_run() {
    assert_harmless(|world| World::resume(&world.save()).unwrap());
}

#[test]
fn an_edit_that_changes_only_layout_changes_nothing() {
    assert_harmless(|world| {
        let mut copy = world.clone();
        copy.apply(&Input::Edit(BUSY.into())).unwrap();
        copy.apply(&Input::Edit(BUSY.replace("; ", " // and\n"))).unwrap();
        copy
    });
}

#[test]
fn a_damaged_or_newer_save_is_refused() {
    let saved = world(BUSY).save();
    for (text, why) in [
        (saved[..saved.len() / 2].to_owned(), "not a whole"),
        (saved.replace("\"clock\":0", "\"clock\":5"), "does not match its hash"),
        (saved.replace("\"glassmind_save\":2", "\"glassmind_save\":99"), "newer"),
    ] {
        assert!(World::resume(&text).unwrap_err().contains(why), "{why}");
    }
}

/// Under other rules a save's hash is not compared, so any number may arrive.
#[test]
fn a_save_with_an_absurd_time_or_count_runs_or_is_refused() {
    let mut busy = world(BUSY);
    run(&mut busy, 45);
    let saved = busy.save().replace("\"rules\":", "\"rules\":9");
    let fields = "step clock tidied born removed next_blow made entered pass_began coin until left";
    for (field, number) in fields.split(' ').flat_map(|it| [(it, u64::MAX), (it, 1 << 63)]) {
        let key = format!("\"{field}\":");
        let mut pieces = saved.split(&key);
        let head = pieces.next().unwrap().to_owned();
        let damaged = pieces.fold(head, |text, rest| {
            format!("{text}{key}{number}{}", &rest[rest.find([',', '}']).unwrap()..])
        });
        assert_ne!(damaged, saved, "no {field}");
        match World::resume(&damaged) {
            Ok(mut world) => {
                run(&mut world, 60);
                assert_eq!(world.tick(), 105, "{field}");
            }
            Err(why) => assert!(why.contains("its clock is past"), "{field}: {why}"),
        }
    }
}

#[test]
fn watching_changes_nothing() {
    let mut watched = world(BUSY);
    for hash in hashes(world(BUSY), 200) {
        assert_eq!(watched.hash(), hash);
        watched.step_with(&mut Trace::of(id(&watched, "ann")));
    }
}

const WORKER: &str = r#"
    actor ann : person at (2, 2) { speed 2; pursue work() once }
    goal other { wait 1s }
    goal work {
      on exit { mark("x") }
      remember(bob, "met", 7)
      state going { mark("g"); do go_to((20, 2)) }
    }"#;

/// The worker after two seconds, an edit, and one more second.
fn edited(from: &str, to: &str) -> World {
    let mut world = world(&with_bob(WORKER));
    run(&mut world, 20);
    world.apply(&Input::Edit(with_bob(&WORKER.replace(from, to)))).unwrap();
    assert_eq!((world.tick(), position(&world, "ann")), (20, Point::new(6.0, 2.0)));
    assert_eq!(world.reader().entity(id(&world, "ann")).memory.dossiers.len(), 1);
    assert_eq!(run(&mut world, 10), [""; 0]);
    world
}

#[test]
fn an_edit_lets_an_unchanged_goal_run_on() {
    let world = edited("wait 1s", "wait 2s");
    assert_eq!((&*var(&world, "ann", "log"), position(&world, "ann").x), ("g", 8.0));
}

#[test]
fn an_edit_makes_a_changed_goal_enter_its_state_again() {
    let world = edited("(20, 2)", "(6, 19)");
    assert_eq!(var(&world, "ann", "log"), "gg");
    assert_eq!(position(&world, "ann"), Point::new(6.0, 4.0));
}

#[test]
fn an_edit_that_takes_a_goal_away_cleans_it_up() {
    let world = edited("; pursue work() once", "");
    assert_eq!((&*var(&world, "ann", "log"), position(&world, "ann").x), ("gx", 6.0));
}

#[test]
fn an_edit_applies_a_changed_stat_and_adds_a_new_actor() {
    assert_eq!(position(&edited("speed 2", "speed 4"), "ann").x, 10.0);
    let world = edited("goal other", "actor eve : person at (9, 9); goal other");
    assert_eq!(position(&world, "eve"), Point::new(9.0, 9.0));
}

#[test]
fn an_edit_with_a_mistake_leaves_the_world_alone() {
    let mut world = world(BUSY);
    run(&mut world, 20);
    let hash = world.hash();
    let refusal = world.apply(&Input::Edit(format!("nonsense{BUSY}")));
    assert!(matches!(refusal, Err(InputError::Invalid(found)) if found[0].line() == 1));
    assert_eq!((world.hash(), world.program().text()), (hash, BUSY));
}

#[test]
fn seeking_back_and_forth_replays_the_inputs() {
    let (mut timeline, mut seen) = (Timeline::new(world(BUSY)), Vec::new());
    let hero = id(timeline.world(), "hero");
    for tick in 0..100 {
        match tick {
            0 | 40 => timeline.apply(Input::Order(hero, Order::Head(f64::from(tick)))).unwrap(),
            33 => timeline.apply(Input::Edit(BUSY.replace("0.7s", "0.3s"))).unwrap(),
            61 => timeline.apply(Input::Skip(60.0)).unwrap(),
            _ => {}
        }
        seen.push(timeline.world().hash());
        timeline.step(&mut Unobserved, |_| {});
    }
    for tick in [99, 0, 40, 39, 33, 32, 61, 60, 1, 80] {
        timeline.seek(tick);
        assert_eq!(timeline.world().hash(), seen[tick as usize], "at tick {tick}");
    }
    timeline.seek(35);
    timeline.apply(Input::Remove(hero)).unwrap();
    assert_eq!((timeline.end(), timeline.inputs().len()), (35, 3));
    timeline.seek(90);
    assert!(timeline.world().entity("hero").is_none());
}

#[test]
fn every_example_saved_at_many_ticks_resumes_to_the_unbroken_hash() {
    for (name, mut world, ticks) in examples() {
        let mut saves = Vec::new();
        for tick in 0..ticks {
            if tick < 2 || tick.is_multiple_of(23) {
                saves.push((tick, world.save()));
            }
            world.step();
        }
        for (tick, saved) in saves {
            let mut resumed = World::resume(&saved).unwrap();
            run(&mut resumed, ticks - tick);
            assert_eq!(resumed.hash(), world.hash(), "{name} from tick {tick}");
        }
    }
}

#[test]
fn every_example_sought_back_and_forth_at_random_keeps_the_unbroken_hashes() {
    for (name, world, ticks) in examples() {
        let (unbroken, dice) = (hashes(world.clone(), ticks as usize), Dice::new(7, "seek"));
        let mut timeline = Timeline::new(world);
        for tick in (0..30).map(|_| dice.below(unbroken.len())).chain([0, ticks as usize]) {
            timeline.seek(tick as u64);
            assert_eq!(timeline.world().hash(), unbroken[tick], "{name} at tick {tick}");
        }
    }
}

#[test]
fn an_input_in_the_past_keeps_the_old_run_until_it_is_dropped() {
    let (mut timeline, unbroken) = (Timeline::new(world(BUSY)), hashes(world(BUSY), 90));
    let hero = id(timeline.world(), "hero");
    timeline.seek(70);
    timeline.seek(30);
    assert!(timeline.apply(Input::Skip(-1.0)).is_err());
    assert_eq!((timeline.end(), timeline.old_run().is_some()), (70, false));
    timeline.apply(Input::Remove(hero)).unwrap();
    for tick in [30, 65, 10, 90] {
        timeline.seek(tick);
        timeline.align_old_run();
        let (old, parted) = timeline.old_run().unwrap();
        assert_eq!((old.hash(), parted), (unbroken[tick as usize], 30));
        assert_eq!(difference(timeline.world(), old).is_some(), tick >= 30);
    }
    timeline.forget_old_run();
    timeline.apply(Input::Skip(1.0)).unwrap();
    assert!(timeline.old_run().is_none(), "an input in the present starts no branch");
}

#[test]
fn a_difference_is_what_can_be_seen_and_not_the_hash() {
    let old = world(&with_bob(WORKER));
    let differs = |input: Input, ticks| {
        let (mut now, mut old) = (old.clone(), old.clone());
        now.apply(&input).unwrap();
        assert_eq!([run(&mut now, ticks), run(&mut old, ticks)].concat(), [""; 0]);
        assert_ne!(now.hash(), old.hash());
        difference(&now, &old).map(|found| found.1).unwrap_or_default()
    };
    let edit = |from, to| Input::Edit(with_bob(&WORKER.replace(from, to)));
    assert_eq!(differs(edit("speed 2", "speed 4"), 0), "");
    assert_eq!(
        differs(edit("speed 2", "speed 4"), 10),
        "ann is at (6, 2); in the old run it is at (4, 2)"
    );
    assert_eq!(
        differs(edit("pursue work()", "pursue other()"), 1),
        "ann is doing other; in the old run it is doing work.going"
    );
    let eve = edit("goal other", "actor eve : person at (9, 9); goal other");
    assert_eq!(differs(eve, 0), "eve is only in this run");
    assert_eq!(differs(Input::Remove(id(&old, "bob")), 0), "bob is only in the old run");
}

#[test]
fn a_time_on_the_clock_leads_to_its_tick_across_skips() {
    let mut timeline = Timeline::new(world(BUSY));
    for tick in [10, 20] {
        timeline.seek(tick);
        timeline.apply(Input::Skip(60.0)).unwrap();
    }
    timeline.seek(30);
    let ticks = [5, 10, 300, 610, 615, 900, 1225].map(|clock| timeline.tick_at(clock));
    assert_eq!(ticks, [5, 10, 10, 10, 15, 20, 25].map(Some));
    let later = Timeline::new(timeline.world().clone());
    assert_eq!([-1, 1229, 1230].map(|clock| later.tick_at(clock)), [None, None, Some(30)]);
}

/// Written two seconds into its scenario. It stands for a user's file, so never regenerate it.
const SAMPLE: &str = include_str!("../../../../tests/formats/save-1.glassave");

#[test]
fn the_sample_save_resumes_whole_and_runs_on() {
    let mut world = World::resume(SAMPLE).unwrap();
    let read = |world: &World, text| {
        let value = glassmind_studio::debug::Probe::new(text).read(world, None).unwrap();
        world.reader().describe().plain(&value)
    };
    assert_eq!((world.tick(), position(&world, "porter")), (20, Point::new(9.0, 1.0)));
    for (text, value) in [
        ("porter.doing(deliver.going)", "true"),
        ("porter.recall(clerk, \"owes\")", "3"),
        ("porter.like(clerk) > 3", "true"),
        ("porter in guild", "true"),
        ("porter.speed", "4"),
    ] {
        assert_eq!(read(&world, text), value, "{text}");
    }
    assert_eq!(run(&mut world, 60), [""; 0]);
    assert_eq!(position(&world, "porter"), Point::new(17.0, 1.0));
    assert_eq!([var(&world, "porter", "paid"), read(&world, "porter.speed")], ["5", "2"]);
}
