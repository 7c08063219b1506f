//! `meanwhile`, `cooldown` and `do … within`, through saves, edits and a game.

use glassmind::{Input, Topic, Value, World};
use glassmind_test_support::*;

#[test]
fn the_scenario_of_companions_passes() {
    passes(include_str!("../../../../tests/meanwhile.glass"));
}

const SKIRMISH: &str = r#"
    actor ann : person at (2, 2) { reach 30; var word = "w"; pursue withdraw(); pursue roar() priority 5 while true }
    goal roar { cooldown 1.5s; wait 0.3s }
    goal volley(x) { meanwhile once(); do attack(x); do turn(40); repeat }
    goal once { mark("o") }
    goal hum(word) { on exit { mark("-") }; mark(word); wait 1h }
    goal withdraw {
      meanwhile volley(bob)
      meanwhile hum(self.word)
      state out { meanwhile roar(); do go_to((20, 2)) within 2s else { goto back } }
      state back { do go_to(best p in open_cells(self, 3) by -p.x); goto out }
    }"#;

fn skirmish(ticks: u64) -> World {
    let mut world = world(&with_bob(SKIRMISH));
    assert_eq!(run(&mut world, ticks), [""; 0]);
    world
}

fn edit(world: &mut World, from: &str, to: &str) {
    assert!(SKIRMISH.contains(from));
    world.apply(&Input::Edit(with_bob(&SKIRMISH.replace(from, to)))).unwrap();
}

#[test]
fn a_save_or_an_idle_edit_at_any_tick_changes_nothing() {
    for tick in 0..70 {
        let mut plain = skirmish(tick);
        let (mut restored, mut edited) = (World::restore(&plain.save()).unwrap(), plain.clone());
        edit(&mut edited, "; ", " // and\n");
        for world in [&mut plain, &mut restored, &mut edited] {
            run(world, 25);
        }
        assert_eq!([restored.hash(), edited.hash()], [plain.hash(); 2], "from tick {tick}");
    }
}

#[test]
fn an_edit_reaches_what_runs_beside() {
    for (from, to, log) in [
        ("meanwhile hum(self.word)", "", "wo-o"),
        ("meanwhile hum(self.word)", "meanwhile hum(\"x\")", "wo-xo"),
        ("mark(word); wait 1h", "mark(\"h\"); wait 1h", "woh"),
        ("var word = \"w\"", "var word = \"v\"", "wo-v"),
        ("hum", "drone", "wo"),
    ] {
        let mut world = skirmish(8);
        edit(&mut world, from, to);
        assert_eq!(run(&mut world, 3), [""; 0]);
        assert_eq!(var(&world, "ann", "log"), log, "{to}");
    }
}

#[test]
fn an_edited_cooldown_counts_from_when_it_began() {
    for (to, left) in [("cooldown 10s;", Some("9.6s")), ("cooldown 0.2s;", None), ("", None)] {
        let mut world = skirmish(8);
        edit(&mut world, "cooldown 1.5s;", to);
        let text = world.explain(id(&world, "ann")).unwrap();
        let found = text.lines().find_map(|it| it.strip_prefix("roar is on cooldown for "));
        assert_eq!(found.and_then(|it| it.strip_suffix(" more.")), left, "{text}");
    }
}

#[test]
fn a_game_is_told_of_companions_and_cooldowns() {
    let world = skirmish(8);
    let text = world.explain(id(&world, "ann")).unwrap();
    for line in [
        "  Meanwhile, volley(bob) runs.",
        "  Meanwhile, once() has ended.",
        "  Meanwhile, roar() waits 1.1s more for its cooldown.",
        "roar() waits 1.1s more for its cooldown.",
        "roar is on cooldown for 1.1s more.",
    ] {
        assert!(text.lines().any(|it| it == line), "{line}\n{text}");
    }
}

#[test]
fn each_new_failure_says_why() {
    for (plan, why) in [
        ("do rest(); do rest()", "rest is on cooldown for 5s more"),
        ("do stand() within 0.2s", "the time ran out"),
        ("meanwhile forward(1); wait 1s", "cannot move the body"),
    ] {
        let text = format!(
            "actor ann : person at (2, 2) {{ pursue plan() once }}\ngoal rest {{ cooldown 5s }}\ngoal plan {{ {plan} }}"
        );
        let (mut world, mut log) = (world(&with_bob(&text)), String::new());
        for _ in 0..5 {
            world.step();
            log += &sentences(&world, Topic::Goal).join("\n");
        }
        assert!(log.contains(why), "{log}");
    }
}

#[test]
fn a_game_carries_out_a_goal_and_its_companion_at_once() {
    let mut world = world(&with_bob(
        r#"actor ann : person at (2, 2) { pursue withdraw() once }
           external goal dash { wait 1s }
           external goal shoot { wait 1s }
           goal volley { do shoot(); mark("s"); repeat }
           goal withdraw { meanwhile volley(); do dash() }"#,
    ));
    let open = |world: &World| Vec::from_iter(world.requests().map(|it| (it.goal, it.id)));
    let reply = |world: &mut World, request| {
        world.apply(&Input::Reply(request, Ok(Value::None))).unwrap();
        run(world, 3);
    };
    for goal in ["dash", "shoot"] {
        world.apply(&Input::TakeOver(goal.into())).unwrap();
    }
    run(&mut world, 2);
    let first = open(&world);
    assert_eq!(Vec::from_iter(first.iter().map(|it| &*it.0)), ["dash", "shoot"]);
    reply(&mut world, first[1].1);
    assert_eq!((var(&world, "ann", "log"), open(&world).len()), ("s".into(), 2));
    reply(&mut world, first[0].1);
    assert_eq!(open(&world), []);
}
