//! Saves, edits and going back in time.

use glassmind::unstable::eval::Unobserved;
use glassmind::unstable::timeline::{Timeline, Trace};
use glassmind::{Input, InputError, Order, Point, World};

use crate::support::*;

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
        (saved.replace("\"glassmind_save\":1", "\"glassmind_save\":99"), "newer"),
    ] {
        assert!(World::resume(&text).unwrap_err().contains(why), "{why}");
    }
}

#[test]
fn watching_changes_nothing() {
    let mut watched = world(BUSY);
    for hash in hashes(world(BUSY), 200) {
        assert_eq!(watched.hash(), hash);
        watched.step_observed(&mut Trace::of(id(&watched, "ann")));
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
