//! What a game does through the promised API: externals, bodies that it moves, and its inputs.

use glassmind::{Detail, Input, Order, Point, Program, Request, Value, World};

use glassmind_test_support::{id, passes, position, run, world};

const ARCHER: &str = r#"
map open 12 by 5
room yard from (8, 0) to (11, 4)
var result = "nothing"
var exits = 0
external define light = if self in yard then 1 else 0.25
external goal shoot(x, power = 2) {
  when not x.alive fail "it is dead"
  on exit { exits += 1 }
  do perform("aiming", 0.5s)
  finish "stand-in"
}
goal volley(x) { result = do shoot(x) else { result = "failed" } }
goal pause { wait 0.3s }
actor ann : creature at (1, 1) { var seen = 0; every 0.1s { self.seen = light() }; pursue volley(hare) once }
actor hare : creature at (9, 1) { var seen = 0; every 0.1s { self.seen = light() } }
"#;

fn apply(world: &mut World, input: Input) {
    world.apply(&input).unwrap_or_else(|error| panic!("{input:?}: {error}"));
}

fn shared(world: &World, name: &str) -> Value {
    world.variable(None, name).unwrap()
}

fn pursue(world: &World, actor: &str, goal: &str, args: &[Value], priority: f64) -> Input {
    Input::Pursue { actor: id(world, actor), goal: goal.into(), args: args.into(), priority }
}

/// Steps, and gives the requests that were made and withdrawn, in order.
fn post(world: &mut World) -> Vec<Detail> {
    assert_eq!(run(world, 1), [""; 0]);
    let details = world.events().iter().filter_map(|event| world.detail(event));
    details.filter(|detail| matches!(detail, Detail::Requested(_) | Detail::Withdrawn(_))).collect()
}

fn shooting() -> (World, Request) {
    let mut world = world(ARCHER);
    apply(&mut world, Input::TakeOver("SHOOT".into()));
    let [Detail::Requested(request)] = &post(&mut world)[..] else { panic!("no request") };
    (world, request.clone())
}

#[test]
fn without_a_game_the_stand_ins_run() {
    passes(&format!(
        "{ARCHER} test \"it\" {{ expect result == \"stand-in\" within 1s
         expect ann.light() == 0.25 and hare.light() == 1 and exits == 1 }}"
    ));
}

#[test]
fn an_actor_waits_on_the_game_and_takes_its_result() {
    let (mut world, request) = shooting();
    assert_eq!((request.actor, &*request.goal), (id(&world, "ann"), "shoot"));
    assert_eq!(request.args, [id(&world, "hare").into(), 2.0.into()]);
    assert!((0..50).all(|_| post(&mut world).is_empty()));
    assert_eq!(shared(&world, "result"), "nothing".into());

    let result = Value::List(vec![Value::Name("yard".into()), Point::new(1.0, 2.0).into()]);
    apply(&mut world, Input::Reply(request.id, Ok(result.clone())));
    assert!(world.apply(&Input::Reply(request.id, Ok(Value::None))).is_err());
    assert_eq!(post(&mut world), []);
    assert_eq!([shared(&world, "result"), shared(&world, "exits")], [result, 1.0.into()]);
}

#[test]
fn a_failure_from_the_game_runs_the_callers_else() {
    let (mut world, request) = shooting();
    let earlier = world.events().len();
    apply(&mut world, Input::Reply(request.id, Err("no arrows".into())));
    assert_eq!(world.describe(&world.events()[earlier]), "ann fails shoot: no arrows");
    world.step();
    assert_eq!(shared(&world, "result"), "failed".into());
}

#[test]
fn however_the_waiting_ends_the_request_is_withdrawn_once() {
    let ways: [fn(&World) -> Input; 8] = [
        |world| Input::Drop(id(world, "ann"), "volley".into()),
        |world| Input::Remove(id(world, "ann")),
        |world| Input::Set(Some(id(world, "ann")), "hp".into(), 0.0.into()),
        |world| Input::Set(Some(id(world, "hare")), "hp".into(), 0.0.into()),
        |world| Input::Order(id(world, "ann"), Order::GoTo(Point::new(11.0, 4.0))),
        |_| Input::StandIn("shoot".into()),
        |_| Input::Edit(ARCHER.replace("external goal", "goal")),
        |_| Input::Edit(ARCHER.replace("shoot", "loose")),
    ];
    for way in ways {
        let (mut world, request) = shooting();
        let input = way(&world);
        apply(&mut world, input.clone());
        assert_eq!(post(&mut world), [Detail::Withdrawn(request.id)], "{input:?}");
        assert_eq!((post(&mut world), world.requests().count()), (vec![], 0), "{input:?}");
        assert!(world.apply(&Input::Reply(request.id, Ok(Value::None))).is_err());
    }
}

#[test]
fn an_interrupted_request_is_withdrawn_first_and_made_afresh_on_resuming() {
    let (mut world, first) = shooting();
    let urgent = pursue(&world, "ann", "shoot", &[id(&world, "hare").into(), 9.0.into()], 5.0);
    apply(&mut world, urgent);
    let [Detail::Withdrawn(old), Detail::Requested(second)] = &post(&mut world)[..] else {
        panic!()
    };
    assert_eq!((*old, &second.args[1]), (first.id, &9.0.into()));
    apply(&mut world, Input::Reply(second.id, Ok(Value::None)));
    let [Detail::Requested(third)] = &post(&mut world)[..] else { panic!() };
    assert!(third.id > second.id && third.args == first.args);
}

#[test]
fn a_request_outlasts_a_save_and_an_edit_elsewhere() {
    let (mut world, request) = shooting();
    let mut restored = World::restore(&world.save()).unwrap();
    assert_eq!(restored.requests().collect::<Vec<_>>(), std::slice::from_ref(&request));
    assert_eq!(restored.taken_over().collect::<Vec<_>>(), ["shoot"]);
    for world in [&mut world, &mut restored] {
        apply(world, Input::Edit(format!("goal first {{ wait 1s }}\n{ARCHER}")));
        assert_eq!(post(world), []);
        apply(world, Input::Reply(request.id, Ok(7.0.into())));
        world.step();
        assert_eq!(shared(world, "result"), 7.0.into());
    }
    assert_eq!(world.hash(), restored.hash());
}

/// Written while `ann` waits on `shoot` and the game moves `hare`. Never regenerate it.
const SAMPLE: &str = include_str!("../../../../tests/formats/save-1-game.glassave");

#[test]
fn the_sample_of_a_games_save_resumes_in_mid_action() {
    let mut world = World::restore(SAMPLE).unwrap();
    let (request, hare) = (world.requests().next().unwrap(), id(&world, "hare"));
    assert_eq!(world.wanted_velocities().collect::<Vec<_>>(), [(hare, Point::new(0.0, 2.0))]);
    apply(&mut world, Input::Reply(request.id, Ok("hit".into())));
    world.step();
    assert_eq!(shared(&world, "result"), "hit".into());
    assert_eq!(world.variable(Some(hare), "seen"), Ok(0.5.into()));
}

#[test]
fn the_sandbox_finishes_a_games_save_with_the_stand_ins() {
    let mut world = World::resume(SAMPLE).unwrap();
    assert_eq!(run(&mut world, 20), [""; 0]);
    assert_eq!(shared(&world, "result"), "stand-in".into());
    assert_eq!(position(&world, "hare"), Point::new(9.0, 4.0));
}

#[test]
fn an_entitys_own_value_beats_the_shared_one_which_beats_the_stand_in() {
    let mut world = world(ARCHER);
    let (ann, hare) = (id(&world, "ann"), id(&world, "hare"));
    for (input, expected) in [
        (Input::Supply(Some(ann), "light".into(), 0.7.into()), [0.7, 1.0]),
        (Input::Supply(None, "Light".into(), 0.1.into()), [0.7, 0.1]),
        (Input::StandIn("light".into()), [0.25, 1.0]),
    ] {
        apply(&mut world, input);
        world = World::restore(&world.save()).unwrap();
        world.step();
        let seen = [ann, hare].map(|who| world.variable(Some(who), "seen").unwrap());
        assert_eq!(seen, expected.map(Value::from));
    }
}

#[test]
fn external_is_still_free_as_a_name() {
    passes(
        "kind external : creature { var external = 1 }
actor bob : external at (1, 1) {
external 2
pursue external(3) once
}
goal external(external) {
external = external + 1
self.external += external
}
test \"it\" { run 0.1s; expect bob is external and bob.external == 6 }",
    );
}

#[test]
fn mistakes_in_an_external_say_how_to_mend_them() {
    for (text, expected) in [
        ("external var x = 1", "1:10: expected `goal` or `define`, found `var` (an action is"),
        ("external define f(x) = 1", "1:19: an external value has no parameters"),
        ("external goal g { state s { wait 1s } }", "1:25: an external goal has no states"),
        ("goal g {\nwait 1s\nexternal goal h { }", "1:8: this `{` is never closed"),
    ] {
        let error = Program::compile(text).unwrap_err().to_string();
        assert!(error.starts_with(expected) && !error.contains('\n'), "{error}");
    }
}

const WALKER: &str = r#"
map """
#########
#...#...#
#...#...#
#.......#
#########
"""
var result = none
goal try_to(what) { do what(self.place) else { result = "failed"; finish }; result = "done" }
actor bob : creature at (1, 1) { var place = (7, 1) }
"#;

/// Has `bob` try a goal while the game moves him by `physics(from, step)`, and gives the tick at
/// which he is through with it.
fn drive(world: &mut World, goal: &str, physics: impl Fn(Point, Point) -> Point) -> u64 {
    let input = pursue(world, "bob", "try_to", &[Value::Name(goal.into())], 0.0);
    let bob = id(world, "bob");
    apply(world, input);
    apply(world, Input::Drive(bob, true));
    while shared(world, "result") == Value::None {
        let from = position(world, "bob");
        assert_eq!(run(world, 1), [""; 0]);
        assert!(world.tick() < 500 && position(world, "bob") == from, "only the game moves him");
        let (_, velocity) = world.wanted_velocities().next().unwrap();
        apply(world, Input::Move(bob, physics(from, velocity * 0.1), None));
        if world.tick().is_multiple_of(16) {
            *world = World::restore(&world.save()).unwrap();
        }
    }
    world.tick()
}

#[test]
fn a_game_that_does_as_asked_walks_the_sandboxs_route_in_the_same_time() {
    let (mut driven, mut alone) = (world(WALKER), world(WALKER));
    let ticks = drive(&mut driven, "go_to", |from, step| from + step);
    let input = pursue(&alone, "bob", "try_to", &[Value::Name("go_to".into())], 0.0);
    apply(&mut alone, input);
    while shared(&alone, "result") == Value::None {
        alone.step();
    }
    assert_eq!((ticks, shared(&driven, "result")), (alone.tick(), "done".into()));
    assert!(position(&driven, "bob").distance(Point::new(7.0, 1.0)) < 1e-6);
}

#[test]
fn a_body_that_lags_drifts_or_overshoots_still_arrives() {
    for (pace, drift) in [(0.3, 0.0), (1.0, 0.03), (1.9, -0.02)] {
        let mut world = world(WALKER);
        drive(&mut world, "go_to", |from, step| from + step * pace + Point::new(0.0, drift));
        assert_eq!(shared(&world, "result"), "done".into(), "at a pace of {pace}");
        assert!(position(&world, "bob").distance(Point::new(7.0, 1.0)) < 0.35);
    }
}

#[test]
fn forward_counts_the_way_that_was_really_gone() {
    let mut world = world(&WALKER.replace("(7, 1)", "2"));
    assert!(drive(&mut world, "forward", |from, step| from + step * 0.5) >= 20);
    assert!(position(&world, "bob").distance(Point::new(3.0, 1.0)) < 0.01);
}

#[test]
fn a_walk_that_the_game_holds_up_fails_after_two_seconds() {
    let mut world = world(WALKER);
    assert_eq!(drive(&mut world, "walk", |from, _| from), 21);
    assert_eq!(shared(&world, "result"), "failed".into());
}

#[test]
fn a_spawned_creature_hears_and_chases_what_the_game_tells_it_of() {
    let mut world = world(
        "kind dog : creature { var heard = none; on noise(where, what) { self.heard = what } }
         actor cat : creature at (1, 1)",
    );
    let (dog, cat) = (world.spawn("Dog", Point::new(9.0, 1.0), 0.0).unwrap(), id(&world, "cat"));
    apply(&mut world, Input::Noise("hiss".into(), Point::new(1.0, 1.0), 9.0));
    apply(&mut world, Input::Reveal(dog, cat));
    let chase = pursue(&world, "dog#1", "chase", &[cat.into()], 3.0);
    apply(&mut world, chase);
    world.step();
    let explanation = world.explain(dog).unwrap();
    assert!(explanation.contains("chase(cat) runs, scoring 3"), "{explanation}");
    assert!(explanation.contains("It does not see cat, 7.8 cells away"), "{explanation}");
    assert_eq!(run(&mut world, 40), [""; 0]);
    assert_eq!(world.variable(Some(dog), "heard"), Ok("hiss".into()));
    assert!(world.get(dog).unwrap().sees(cat) && position(&world, "dog#1").x < 2.6);
}

#[test]
fn a_refused_input_says_why_and_changes_nothing() {
    let (mut world, request) = shooting();
    let (ann, here, nowhere) = (id(&world, "ann"), Point::new(2.0, 2.0), Point::new(f64::NAN, 0.0));
    let deep = (0..17).fold(Value::None, |inner, _| Value::List(vec![inner]));
    let before = world.hash();
    for (input, why) in [
        (Input::Spawn("creture".into(), here, 0.0), "no kind `creture`; did you mean `creature`?"),
        (Input::Spawn("ann".into(), here, 0.0), "no kind `ann`"),
        (Input::Spawn("item".into(), Point::new(-5.0, 0.0), 0.0), "outside the map"),
        (Input::Spawn("item".into(), here, f64::INFINITY), "not a finite number"),
        (pursue(&world, "ann", "fetch", &[], 0.0), "takes 1 argument, not 0"),
        (pursue(&world, "ann", "turn", &["left".into()], 0.0), "takes a number as `degrees`"),
        (pursue(&world, "ann", "pause", &[], f64::NAN), "not a finite number"),
        (pursue(&world, "ann", "go_to", &[Value::Name("moon".into())], 0.0), "nothing is called"),
        (Input::Drop(ann, "sulk".into()), "no goal `sulk`"),
        (Input::Set(Some(ann), "x".into(), 1.0.into()), "`x` can only be read"),
        (Input::Set(Some(ann), "Speed".into(), (-1.0).into()), "`speed` cannot be negative"),
        (Input::Noise("bang".into(), here, -1.0), "cannot be negative"),
        (Input::Set(Some(ann), "hp".into(), "lots".into()), "expected a number"),
        (Input::Set(None, "result".into(), deep), "nest at most 16"),
        (Input::Set(None, "result".into(), Value::Entity(99.into())), "no longer in the world"),
        (Input::TakeOver("volley".into()), "no external goal `volley`"),
        (Input::Supply(None, "dark".into(), Value::None), "no external value `dark`"),
        (Input::StandIn("pause".into()), "no external goal or value"),
        (Input::Reply(request.id, Ok(nowhere.into())), "two finite numbers"),
        (Input::Noise("x".repeat(100_001), here, 1.0), "at most 100000 bytes"),
        (Input::Drive(u32::MAX.into(), true), "no longer in the world"),
        (Input::Move(ann, Point::new(50.0, 0.0), Some(90.0)), "outside the map"),
    ] {
        let error = world.apply(&input).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
        assert_eq!(world.hash(), before, "{error}");
    }
}

#[test]
fn inputs_add_to_the_events_and_an_edit_leaves_the_earlier_ones_as_they_read() {
    let read = |world: &World| -> Vec<_> {
        world.events().iter().map(|event| (world.describe(event), world.detail(event))).collect()
    };
    let (mut world, request) = shooting();
    let (mut expected, hare) = (read(&world), id(&world, "hare"));
    assert_eq!(expected.last().unwrap().1, Some(Detail::Requested(request)));
    apply(&mut world, Input::Remove(hare));
    expected.push(("hare leaves the world".into(), Some(Detail::Removed)));
    assert_eq!(read(&world), expected);
    for text in ["actor cy : creature at (1, 1)", ""] {
        apply(&mut world, Input::Edit(text.into()));
        assert!(read(&world).starts_with(&expected), "{:#?}", read(&world));
    }
    world.step();
    assert!(matches!(read(&world)[..], [(_, Some(Detail::Withdrawn(_)))]));
}

#[test]
fn a_game_may_set_a_depth_and_strike_past_the_last_hp() {
    let mut world = world(ARCHER);
    let ann = id(&world, "ann");
    apply(&mut world, Input::Set(Some(ann), "elevation".into(), (-1.0).into()));
    apply(&mut world, Input::Set(Some(ann), "hp".into(), (-3.0).into()));
    assert!(!world.get(ann).unwrap().is_alive());
}

#[test]
fn bodies_move_all_together_or_not_at_all() {
    let mut world = world(ARCHER);
    let (ann, hare, hash) = (id(&world, "ann"), id(&world, "hare"), world.hash());
    let [here, outside] = [2.0, 50.0].map(|x| Point::new(x, 2.0));
    let error = world.move_all(&[(ann, here, Some(90.0)), (hare, outside, None)]).unwrap_err();
    assert_eq!(error.to_string(), "the body with id 1 cannot move: (50, 2) is outside the map");
    assert_eq!(world.hash(), hash);
    world.move_all(&[(ann, here, Some(90.0)), (hare, here, None)]).unwrap();
    assert_eq!([position(&world, "ann"), position(&world, "hare")], [here; 2]);
}

#[test]
fn the_stealth_games_scenario_passes_its_tests_in_the_sandbox() {
    passes(include_str!("../../../../bindings/game/moonstone.glass"));
}

#[test]
fn a_route_is_the_rest_of_a_walk() {
    let mut world = world("actor ann : creature at (1, 1) { pursue go_to((4, 1)) once }");
    let ann = id(&world, "ann");
    world.step();
    assert_eq!(world.route(ann).last(), Some(&Point::new(4.0, 1.0)));
    (0..50).for_each(|_| world.step());
    assert_eq!(world.route(ann), []);
}
