//! Breakpoints, watches, warnings and explanations.

use std::hint::black_box;

use glassmind::senses::{Eye, Sightlines};
use glassmind::world::{Feeling, Holder, Subject};
use glassmind::{EntityId, Input, World};
use glassmind_lang::base::{FileId, place};
use glassmind_lang::program::Value;
use glassmind_studio::debug::{
    ArmedLine, Breakpoint, Chronicle, EventKind, FileLine, Lookout, Probe, Tripwire, warnings,
};
use glassmind_studio::timeline::{SNAPSHOT_BYTES, Timeline, Trace};
use glassmind_studio::views::{self, Inquiry};

use glassmind_test_support::*;

use crate::watched::Watched;

/// Works out all that any panel shows of one actor.
fn open_every_view(world: &World, me: EntityId, other: EntityId, trace: &Trace) {
    let (reader, holder, subject) = (world.reader(), Holder::from(me), Subject::Entity(other));
    let (lines, at) = (Sightlines::new(reader, |_, _| {}), reader.entity(me).position);
    let eye = Eye::of(reader, reader.entity(me));
    for event in world.events() {
        black_box((views::log_line(reader, event), views::cue(reader, event)));
    }
    for faction in reader.program.factions.ids() {
        black_box((
            views::attitude(reader, faction, subject),
            views::member_count(reader, faction),
            views::memory_rows(reader, Holder::Faction(faction)),
        ));
    }
    black_box((
        glassmind::senses::Acoustics::new(reader, at, 5.0, |_, _| {}).spread(reader, 5.0),
        views::tracks(reader, me),
        views::memory_rows(reader, holder),
        views::memory_note(reader, holder),
        views::wants(reader, me),
        views::stat_sheet(reader, me),
        views::cone(&eye, at, &lines),
        views::rough_cone(&eye, at, &lines, 8).count(),
        views::ghosts(reader, me, true).count(),
        views::paused_at(reader, me).count(),
        views::route(reader, me),
        views::caption(reader, me),
        world.appearance(me),
        views::vision(reader, me, Some(trace), |_| true, 8),
        views::feelers(reader, me).count(),
        [Feeling::Like, Feeling::Trust].map(|it| views::ledger(reader, it, holder, subject).ok()),
        views::feelings(reader, holder, subject),
        views::has_dossier(reader, me, other),
        views::reputation(reader, other),
        views::topics(reader, other, me),
        views::stacks(reader, me, Some(trace)),
    ));
}

#[test]
fn every_example_runs_the_same_with_every_panel_open() {
    for (name, mut unbroken, ticks) in examples() {
        let (mut timeline, mut chronicle) = (Timeline::new(unbroken.clone()), Chronicle::default());
        let probe = Probe::new("self.x + like(self)");
        let stops = [on_line(40), Breakpoint::Event(EventKind::Speech)];
        for tick in 0..ticks as usize {
            let creatures = unbroken.entities().filter(|body| body.is_creature());
            let ids: Vec<_> = creatures.map(|body| body.id()).collect();
            let (me, other) = (ids[tick % ids.len()], ids[tick / 7 % ids.len()]);
            let mut lookout = Lookout::new(Some(me), &lines(&stops));
            let mut tripwire = Tripwire::new(timeline.world(), Some(me), &stops);
            timeline.step(&mut lookout, |world| chronicle.record(world, |id| id == me));
            let (world, trace) = (timeline.world(), &lookout.trace.unwrap());
            let inquiry = Inquiry {
                timeline: &timeline,
                chronicle: &chronicle,
                actor: me,
                trace: Some(trace),
            };
            black_box((inquiry.stacks(), inquiry.sight(), inquiry.failures()));
            black_box((tripwire.check(world), warnings(world.reader(), &chronicle)));
            assert_eq!(probe.check(world), Ok(()), "{name}");
            black_box(probe.read(world, Some(me)).ok());
            open_every_view(world, me, other, trace);
            unbroken.step();
            assert_eq!(world.hash(), unbroken.hash(), "{name} at tick {tick}");
        }
    }
}

const ERRAND: &str = r#"map open 12 by 5
actor ann : creature at (1, 1) { var n = 0; pursue errand() once }
goal errand {
  let laps = 7
  state resting {
    when time() >= 1 goto going
    wait 1h
  }
  state going {
    say "off"
    do go_to((5, 1))
    fail "lost"
  }
}
actor bob : creature at (1, 4) facing south
test "it" { run 1s }"#;

/// Each tick of the errand that hits a breakpoint, and its sentence.
fn hits(selected: &str, make: impl Fn(&World) -> Result<Breakpoint, String>) -> Vec<(u64, String)> {
    let mut world = world(ERRAND);
    let (stops, selected) = ([make(&world).unwrap()], Some(id(&world, selected)));
    let step = |tick| {
        let mut lookout = Lookout::new(selected, &lines(&stops));
        let mut tripwire = Tripwire::new(&world, selected, &stops);
        world.step_with(&mut lookout);
        tripwire.check(&world);
        Some((tick, lookout.hit.or(tripwire.hit)?.sentence))
    };
    (1..=50).filter_map(step).collect()
}

#[test]
fn a_line_breakpoint_stops_for_anyone_who_runs_its_statement_or_fires_its_when() {
    for (line, tick) in [("4", 1), ("6", 10), (" 10 ", 10)] {
        let found = hits("bob", |world| Breakpoint::line(world.program().project(), line));
        assert_eq!(found, [(tick, format!("ann ran line {}", line.trim()))]);
    }
}

#[test]
fn a_breakpoint_stops_on_entering_a_goal_or_a_state() {
    for (name, tick) in [("errand", 1), ("Errand.Going", 10), ("go_to", 10)] {
        let found = hits("bob", |world| Breakpoint::enter(world.program().code(), name));
        assert_eq!(found.iter().map(|hit| hit.0).collect::<Vec<_>>(), [tick], "{name}");
    }
}

#[test]
fn an_event_breakpoint_stops_only_for_the_selected_actor() {
    let on = |selected, kind| hits(selected, |_| Ok(Breakpoint::Event(kind)));
    assert_eq!(on("ann", EventKind::Speech), [(10, "ann says \"off\"".into())]);
    assert_eq!(on("ann", EventKind::Failure), [(30, "ann fails errand: lost".into())]);
    assert_eq!([on("bob", EventKind::Speech), on("ann", EventKind::Death)].concat(), []);
}

#[test]
fn a_condition_stops_when_it_comes_true_and_not_while_it_stays_so() {
    let on = |text| hits("ann", |world| Breakpoint::condition(world, text, Some(id(world, "ann"))));
    assert_eq!(on("self.x > 2.1"), [(15, "`self.x > 2.1` came true".into())]);
    assert_eq!(on("self.hp > 0"), []);
}

#[test]
fn a_breakpoint_that_could_never_stop_anything_is_refused() {
    let world = world(ERRAND);
    let (program, ann) = (world.program().code(), Some(id(&world, "ann")));
    for line in ["0", "1", "2", "3", "8", "16", "99"] {
        assert!(
            Breakpoint::line(&ERRAND.into(), line).unwrap_err().contains("no statement"),
            "{line}"
        );
    }
    for (made, why) in [
        (Breakpoint::line(&ERRAND.into(), "ten"), "not a line number"),
        (Breakpoint::enter(program, "erand"), "did you mean `errand`"),
        (Breakpoint::enter(program, "errand.flying"), "no goal or state"),
        (Breakpoint::enter(program, ""), "no goal or state"),
        (Breakpoint::condition(&world, "self.x", ann), "not true or false"),
        (Breakpoint::condition(&world, "self.x >", ann), "expected"),
        (Breakpoint::condition(&world, "nobody.x > 1", ann), "nobody"),
    ] {
        let refusal = made.unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn a_trace_has_the_statements_of_a_past_tick_with_their_variables() {
    let mut watched = Watched::new(ERRAND, 40);
    watched.timeline.seek(10);
    let trace = watched.timeline.trace(id(watched.timeline.world(), "ann")).unwrap();
    let said = trace.statements.iter().find(|ran| watched.line(Some(ran.span)) == Some(10));
    assert_eq!(said.unwrap().variables, [("laps".into(), Value::Number(7.0))]);
}

#[test]
fn a_probe_reads_the_world_as_the_selected_actor() {
    let world = world(ERRAND);
    for (text, value) in
        [("self.y", 4.0), ("ann.n + 2 // two", 2.0), ("1 + 1", 2.0), ("distance(ann)", 3.0)]
    {
        let read = Probe::new(text).read(&world, Some(id(&world, "bob")));
        assert_eq!(read, Ok(Value::Number(value)), "{text}");
    }
    assert!(Probe::new("self.y").read(&world, None).is_err());
}

#[test]
fn a_probe_refuses_dice_and_anything_but_one_expression() {
    let world = world(&format!("{ERRAND}\ndefine luck() = random(1, 2)"));
    let (hash, ann) = (world.hash(), Some(id(&world, "ann")));
    let refusal = Probe::new("random(1, 2)").check(&world).unwrap_err().sentence("watching");
    assert!(refusal.contains("random") && !refusal.contains("`when`"), "{refusal}");
    for text in ["luck()", "chance(0.5)", "", "1;", "1; var x = 2", "1) == (2"] {
        assert!(Probe::new(text).read(&world, ann).is_err(), "{text}");
    }
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_probe_survives_an_edit() {
    let (mut world, probe) = (world(ERRAND), Probe::new("ann.n"));
    assert_eq!(probe.read(&world, None), Ok(Value::Number(0.0)));
    world.apply(&Input::Edit(ERRAND.replace("var n = 0", "var m = 9"))).unwrap();
    assert!(probe.read(&world, None).is_err());
    world.apply(&Input::Edit(ERRAND.replace("var n = 0", "var m = 9; var n = 3"))).unwrap();
    assert_eq!(probe.read(&world, None), Ok(Value::Number(3.0)));
}

/// Checks that a scenario raises one warning, and none once it is mended.
#[track_caller]
fn assert_warns(text: &str, start: &str, (bug, mend): (&str, &str)) {
    let found = Watched::new(text, 600).warnings();
    assert!(found.len() == 1 && found[0].text.starts_with(start), "{found:#?}");
    assert_eq!(Watched::new(&text.replace(bug, mend), 600).warnings(), []);
}

#[test]
fn an_actor_that_flips_between_two_goals_is_warned_of() {
    assert_warns(
        "actor ann : creature at (5, 1) { pursue out() priority 1; pursue home() }
         goal out { do go_to((15, 1)); wait 1h }
         goal home { boost 2 when self.x > 6; do go_to((1, 1)); wait 1h }",
        "ann flips between",
        ("goal home {", "goal home { boost 5 when running;"),
    );
}

#[test]
fn an_actor_that_is_stuck_is_warned_of() {
    assert_warns(
        "map open 9 by 9
         actor ann : creature at (4, 4) { pursue roam() }
         goal roam { do steer(0); repeat }",
        "ann is stuck",
        ("steer(0)", "steer(10)"),
    );
}

const FAILER: &str = "actor ann : creature at (1, 1) { pursue chore() }
    goal chore { wait 1s
      fail \"no broom\" }";

#[test]
fn an_actor_that_keeps_failing_is_warned_of() {
    assert_warns(FAILER, "Again and again, ann fails chore: no broom", ("1s", "10s"));
}

#[test]
fn a_goal_state_or_effect_that_never_runs_is_warned_of_after_a_minute() {
    let sound = "status wet
        effect slick: while self is wet, gain speed * 2
        effect dive: for 1 ap, apply wet to self
        actor ann : creature at (1, 1) { has slick, dive; pursue day() }
        goal day { state early { do use(dive); goto late }
                   state late { do nap() } }
        goal nap { wait 1h }";
    for (mend, bug, start) in [
        ("do nap()", "if false { do nap() }; wait 1h", "The goal `nap`"),
        ("goto late }", "do nap(); goto late }", "The state `day.late`"),
        ("while self is wet", "while self is not wet and self is wet", "The effect `slick`"),
    ] {
        let text = sound.replace(mend, bug);
        assert_warns(&text, start, (bug, mend));
        assert_eq!(Watched::new(&text, 599).warnings(), []);
    }
}

#[test]
fn an_inquiry_gives_a_failure_with_its_line_and_tick_but_not_before_it_happens() {
    let mut watched = Watched::new(ERRAND, 40);
    let answers = watched.ask("ann", |inquiry| inquiry.failures());
    let told: Vec<_> = answers.iter().map(|answer| watched.told(answer)).collect();
    assert_eq!(told, [("ann fails errand: lost.", Some(12), Some(30))]);
    watched.timeline.seek(29);
    assert_eq!(watched.ask("ann", |inquiry| inquiry.failures()), []);
}

#[test]
fn a_failure_from_before_an_edit_points_at_no_line_of_the_new_text() {
    let mut watched = Watched::new(FAILER, 100);
    assert_eq!(watched.line(watched.warnings()[0].span), Some(3));
    watched.timeline.apply(Input::Edit("actor ann : creature at (1, 1)".into())).unwrap();
    assert_eq!(watched.warnings()[0].span, None);
    watched.run(1);
    assert_eq!(watched.ask("ann", |inquiry| inquiry.failures())[0].span, None);
}

#[test]
fn a_tick_after_an_edit_can_be_traced_but_not_the_one_that_it_followed() {
    let mut watched = Watched::new(FAILER, 5);
    let ann = id(watched.timeline.world(), "ann");
    watched.timeline.apply(Input::Edit(FAILER.replace("1s", "2s"))).unwrap();
    assert!(watched.timeline.trace(ann).is_none());
    watched.run(3);
    assert_eq!(watched.timeline.trace(ann).unwrap().scores.len(), 1);
}

#[test]
fn a_large_world_has_lanes_only_for_the_watched_and_is_not_run_again() {
    let text = "map open 99 by 99
        actor ann : creature at (1, 1)
        kind post : creature { vision 10 range 1 }
        crowd 6000 post anywhere";
    let (mut timeline, mut chronicle) = (Timeline::new(world(text)), Chronicle::default());
    let ann = id(timeline.world(), "ann");
    timeline.seek(19);
    chronicle.record(timeline.world(), |id| id == ann);
    assert_eq!(chronicle.lanes.keys().collect::<Vec<_>>(), [&ann]);
    assert!(timeline.trace(ann).is_none());
}

#[test]
fn snapshots_are_thinned_to_stay_under_their_cap_and_seeking_stays_exact() {
    let text = "map open 100 by 100\ncrowd 5000 item anywhere
                actor bob : creature at (1, 1) { vision 90 range 2; pursue wander() }";
    let (mut timeline, mut unbroken) = (Timeline::new(world(text)), world(text));
    let one = timeline.snapshot_bytes();
    let ticks = 20 * (SNAPSHOT_BYTES / one + 5) as u64;
    timeline.seek(ticks);
    assert!((SNAPSHOT_BYTES / 3..=SNAPSHOT_BYTES).contains(&timeline.snapshot_bytes()));
    timeline.seek(70);
    run(&mut unbroken, 70);
    assert_eq!(timeline.world().hash(), unbroken.hash());
}

#[test]
fn what_ran_only_in_a_replaced_future_counts_as_never_run() {
    let text = "actor bob : creature at (1, 1) { pursue nap() }
                goal nap { state dozing { wait 65s; goto up } ; state up { wait 1h } }";
    let (mut world, mut chronicle) = (world(text), Chronicle::default());
    for _ in 0..700 {
        world.step();
        chronicle.record(&world, |_| true);
    }
    assert_eq!(warnings(world.reader(), &chronicle), []);
    chronicle.cut_after(600);
    let found = warnings(world.reader(), &chronicle);
    assert_eq!(found[0].text, "The state `nap.up` has not run in 1min");
}

#[test]
fn a_line_breakpoint_follows_its_line_through_an_edit() {
    let old = "goal a {\nwait 1s\nsay 1\n}\ngoal b {\nwait 1s\n}";
    let moved =
        |line, new: &str| Some(on_line(line).after_edit(&old.into(), &new.into())?.on_line()?.line);
    let longer = format!("// One\n// Two\n{}", old.replace("wait", "  wait"));
    assert_eq!([2, 3, 6].map(|line| moved(line, &longer)), [Some(4), Some(5), Some(8)]);
    assert_eq!(moved(2, &old.replacen("1s", "2s", 1)), Some(2));
    assert_eq!([3, 6].map(|line| moved(line, &old.replace("say 1\n", ""))), [None, Some(5)]);
}

fn lines(stops: &[Breakpoint]) -> Vec<ArmedLine> {
    let armed =
        |line| ArmedLine { file: FileId::SCENARIO, line, known_as: place(None, line).into() };
    stops.iter().filter_map(Breakpoint::on_line).map(|it| armed(it.line)).collect()
}

fn on_line(line: u32) -> Breakpoint {
    Breakpoint::Line(FileLine { path: "main.glass".into(), line })
}
