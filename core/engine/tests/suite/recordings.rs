//! The flight recorder: whatever a game does is replayed to the very same state, in bounded memory.

use std::collections::BTreeSet;
use std::time::Duration;

use glassmind::eval::Unobserved;
use glassmind::recording::Unplayable;
use glassmind::{Input, Point, Recording, Value, World};
use glassmind_lang::base::{checksum, limits};
use glassmind_studio::timeline::Timeline;
use glassmind_test_support::{BUSY, id, position, run, seeded, world};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::refusals::{GAME, input};

const MINUTE: Duration = Duration::from_mins(1);
/// From tick 5 to tick 60 of a game that makes every sort of input.
const SAMPLE: &[u8] = include_bytes!("../../../../tests/formats/recording-1.glassrec");

fn read(world: &World) -> Recording {
    Recording::read(&world.recording().unwrap()).unwrap()
}

/// Gives its last world, and the tick at which it parted from the game.
fn replay(recording: Recording) -> (World, Option<u64>) {
    let mut timeline = Timeline::new(recording.first.clone());
    timeline.follow(recording.into(), |_| {});
    while !timeline.is_at_end_of_recording() {
        timeline.step(&mut Unobserved, |_| {});
    }
    (timeline.world().clone(), timeline.recorded().unwrap().parted)
}

#[track_caller]
fn assert_replays(world: &World) {
    let (last, parted) = replay(read(world));
    assert_eq!((last.hash(), parted), (world.hash(), None));
}

/// Moves that are mostly accepted, of few bodies, so that many are of the same one.
fn moves() -> impl Strategy<Value = Input> {
    let each = (0..5u32, 0.6..4.4, 0.6..1.4, prop::option::of(-400.0..400.0))
        .prop_map(|(id, x, y, facing)| (id.into(), Point::new(x, y), facing));
    prop_oneof![
        each.clone().prop_map(|(id, to, facing)| Input::Move(id, to, facing)),
        prop::collection::vec(each, 0..4).prop_map(Input::MoveAll),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_game_is_replayed_exactly_and_runs_as_if_unrecorded(
        calls in prop::collection::vec((-3..3i8, prop_oneof![input(), moves()]), 80..120),
        start in 0..40usize,
    ) {
        let mut recorded = world(&format!("{BUSY}{GAME}"));
        recorded.apply(&Input::TakeOver("shoot".into())).unwrap();
        let mut plain = recorded.clone();
        for (index, (ticks, input)) in calls.iter().enumerate() {
            if index == start {
                recorded.record(MINUTE);
            }
            for world in [&mut recorded, &mut plain] {
                (0..*ticks).for_each(|_| world.step());
                _ = world.apply(input);
            }
            // Asking for the file must not disturb what follows.
            if index == 60 {
                assert_replays(&recorded);
            }
        }
        prop_assert_eq!(recorded.hash(), plain.hash());
        assert_replays(&recorded);
    }
}

#[test]
fn it_reaches_back_as_far_as_was_asked_and_at_most_a_third_further() {
    let mut world = world(BUSY);
    let hero = id(&world, "hero");
    world.record(MINUTE);
    for tick in 1..=1500u32 {
        world.step();
        let to = Point::new(1.0 + f64::from(tick % 30) / 10.0, 3.0);
        world.apply(&Input::Move(hero, to, None)).unwrap();
        if tick % 199 == 0 {
            let span = world.tick() - read(&world).first.tick();
            assert!((world.tick().min(600)..=800).contains(&span), "{span} at {tick}");
        }
    }
    assert_replays(&world);
}

#[test]
fn a_games_frame_rate_does_not_add_to_its_recording() {
    let play = |frames: u32| {
        let mut world =
            world("map open 9 by 9; external define wind = 0; crowd 20 creature anywhere");
        let ids: Vec<_> = world.entities().map(|body| body.id()).collect();
        world.record(MINUTE);
        for frame in 1..=frames {
            let to = Point::new(f64::from(frame) / f64::from(frames), 1.0);
            let facing = (frame == 1).then_some(90.0);
            ids.iter().for_each(|&id| world.apply(&Input::Move(id, to, facing)).unwrap());
            world.apply(&Input::Supply(None, "wind".into(), 1.0.into())).unwrap();
        }
        world.step();
        let mut inputs = read(&world).inputs;
        inputs.retain(|(_, input)| !matches!(input, Input::Supply(..)));
        inputs
    };
    assert_eq!((play(24), play(1).len()), (play(1), 1));
}

#[test]
fn a_flood_of_inputs_costs_the_oldest_ones_even_if_no_tick_runs() {
    let mut world = world("var note = none");
    world.record(Duration::MAX);
    let flood = limits::RECORDING_BYTES / limits::TEXT_BYTES * 6 / 5;
    for count in 0..flood {
        let text = format!("{count:04}{}", "x".repeat(limits::TEXT_BYTES - 4));
        world.apply(&Input::Set(None, "note".into(), text.into())).unwrap();
    }
    let bytes = world.recording().unwrap().len();
    assert!((limits::RECORDING_BYTES / 2..limits::RECORDING_BYTES).contains(&bytes), "{bytes}");
    assert_replays(&world);
}

#[test]
fn the_recorder_stays_with_its_world_and_out_of_its_save() {
    let mut world = world(BUSY);
    let saved = world.save();
    assert_eq!(world.recording(), None);
    world.record(MINUTE);
    assert_eq!(world.save(), saved);
    let mut copy = world.clone();
    assert!(!copy.is_recording() && !World::restore(&saved).unwrap().is_recording());
    run(&mut copy, 3);
    assert_eq!(read(&world).last.tick(), 0);
    assert_replays(&world);

    run(&mut world, 5);
    world.record(MINUTE);
    assert_eq!(read(&world).first.tick(), 5);
    world.stop_recording();
    assert_eq!((world.is_recording(), world.recording()), (false, None));
}

#[test]
fn a_replay_that_parts_from_the_game_says_when() {
    let mut world = world("map open 9 by 9; var score = 0; actor ann : creature at (1, 1)");
    let ann = id(&world, "ann");
    world.record(MINUTE);
    run(&mut world, 13);
    world.apply(&Input::Move(ann, Point::new(2.0, 2.0), None)).unwrap();
    world.apply(&Input::Set(None, "score".into(), 1.0.into())).unwrap();
    run(&mut world, 22);
    for (index, other, parted) in [
        (0, Input::Move(ann, Point::new(2.0, 2.001), None), 20),
        (0, Input::Move(ann, Point::new(99.0, 2.0), None), 13),
        (1, Input::Set(None, "score".into(), 2.0.into()), 35),
    ] {
        let mut recording = read(&world);
        recording.inputs[index].1 = other;
        assert_eq!(replay(recording).1, Some(parted));
    }
}

#[test]
fn a_recording_of_version_1_opens_whole() {
    let recording = Recording::read(SAMPLE).unwrap();
    let Recording { first, last, inputs, .. } = &recording;
    let sorts: BTreeSet<_> = inputs
        .iter()
        .map(|(_, input)| format!("{input:?}").split(['(', ' ']).next().unwrap().to_owned())
        .collect();
    let all = "Drive Drop Edit EditProject Grant Memories MoveAll Noise Order Place Pursue Remember \
               Remove Reply Reveal Revoke Set Skip Spawn StandIn Supply TakeOver Terrain";
    assert_eq!(Vec::from_iter(sorts).join(" "), all);
    assert_eq!((first.tick(), last.tick(), inputs.len()), (5, 60, 77));
    assert_eq!(position(last, "you"), Point::new(6.5, 2.0));
    assert_eq!(last.variable(None, "result"), Ok(Value::from("a hit, says the game")));

    // Under later rules the replay may part, and must then say so.
    let hash = last.hash();
    let (replayed, parted) = replay(recording);
    assert_eq!(parted.is_none(), replayed.hash() == hash);
    assert!(parted.is_none() || !world("").save().contains("\"rules\":3,"), "{parted:?}");
}

#[test]
fn the_values_in_a_recording_of_version_1_are_read_as_they_were_given() {
    let sample = include_bytes!("../../../../tests/formats/recording-1-values.glassrec");
    let values = [Value::from(true), 0.1.into(), Point::new(1.5, -2.0).into()];
    let given = values.into_iter().flat_map(|value| {
        [
            Input::Supply(Some(0.into()), "wind".into(), value.clone()),
            Input::Set(None, "note".into(), value),
        ]
    });
    assert_eq!(Recording::read(sample).unwrap().inputs, Vec::from_iter(given.map(|it| (0, it))));
}

#[test]
fn a_cut_changed_or_newer_recording_is_refused() {
    let refusal = |bytes: &[u8]| Recording::read(bytes).unwrap_err();
    for at in (21..SAMPLE.len()).step_by(97).chain([SAMPLE.len() - 1]) {
        let mut changed = SAMPLE.to_vec();
        changed[at] ^= 1;
        assert_eq!([refusal(&SAMPLE[..at]), refusal(&changed)], [const { Unplayable::Damaged }; 2]);
    }
    assert_eq!(refusal(String::from_utf8_lossy(SAMPLE).as_bytes()), Unplayable::Damaged);
    assert_eq!(refusal(b""), Unplayable::NotARecording);
    assert_eq!(
        refusal(b"glassmind_recording\0\x02 and what comes next").to_string(),
        "this recording is in format 2, and this Glassmind reads 1; open it in a newer one"
    );
}

/// With a checksum that fits, so that the damage reaches the code behind that.
fn sealed(mut body: Vec<u8>) -> Vec<u8> {
    body.extend(checksum(&body).to_le_bytes());
    body
}

#[test]
fn a_log_that_does_not_lead_to_the_last_moment_is_refused() {
    let with = |more: &[u8]| sealed([&SAMPLE[..SAMPLE.len() - 8], more].concat());
    assert!(Recording::read(&with(&[])).is_ok());
    for ticks in [1, 1_000_000] {
        let refusal = Recording::read(&with(&vec![0; 2 * ticks])).unwrap_err();
        assert_eq!(refusal, Unplayable::Damaged);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_mutated_log_is_refused_or_replayed_and_never_taken_for_the_game(
        changes in prop::collection::vec((any::<Index>(), 0..8u8), 1..3),
    ) {
        let mut body = SAMPLE[..SAMPLE.len() - 8].to_vec();
        let log = body.windows(6).position(|it| it == b"{\"take").unwrap();
        for (at, bit) in changes {
            *at.get_mut(&mut body[log..]) ^= 1 << bit;
        }
        if let Ok(recording) = Recording::read(&sealed(body)) {
            let hash = recording.last.hash();
            let (last, parted) = replay(recording);
            prop_assert!(parted.is_some() || last.hash() == hash);
        }
    }
}
