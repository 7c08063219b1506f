//! Whatever is asked of a world, a refusal changes nothing and no input costs it an event.

use glassmind::{Detail, EntityId, Input, Order, Point, Terrain, Value, World};
use glassmind_lang::base::limits;
use glassmind_test_support::{BUSY, id, seeded, world};
use proptest::prelude::*;
use proptest::sample::select;

pub const GAME: &str = r#"
effect haste: gain speed + 1
external define light = 1
external goal shoot(x) { wait 1s }
actor eve : folk at (3, 1) { carries coin; pursue shoot(hero) priority 9 }
command toss(at, who : folk) when shouts < 3 { noise "clink" at at range 9; who.hp -= 1 }
"#;

fn word(words: &'static str) -> impl Strategy<Value = String> + Clone {
    select(words.split(' ').map(String::from).collect::<Vec<_>>())
}

fn number() -> impl Strategy<Value = f64> + Clone {
    select(&[0.0, 1.0, 2.0, 3.0, 3.5, 9.0, -1.0, 1e300, f64::NAN][..])
}

fn point() -> impl Strategy<Value = Point> + Clone {
    (number(), number()).prop_map(|(x, y)| Point::new(x, y))
}

fn who() -> impl Strategy<Value = EntityId> + Clone {
    (0..13u32).prop_map(EntityId::from)
}

fn value() -> impl Strategy<Value = Value> {
    prop_oneof![
        number().prop_map(Value::from),
        point().prop_map(Value::from),
        who().prop_map(|id| Value::List(vec![id.into()])),
        word("yard hero moon").prop_map(Value::Name),
    ]
}

fn order() -> impl Strategy<Value = Order> {
    prop_oneof![
        point().prop_map(Order::GoTo),
        number().prop_map(Order::Head),
        Just(Order::Stop),
        who().prop_map(Order::Take),
        who().prop_map(Order::PutDown),
        who().prop_map(Order::Attack),
        (who(), who()).prop_map(|(item, to)| Order::Give(item, to)),
        who().prop_map(|to| Order::Say("hi".into(), Some(to))),
        who().prop_map(|whom| Order::Ask(whom, "news".into())),
        (point(), point()).prop_map(|aims| Order::Command("toss".into(), [aims.0, aims.1].into())),
    ]
}

pub fn input() -> impl Strategy<Value = Input> {
    let (maybe, goal) = (|| prop::option::of(who()), word("go_to shoot wander turn sulk"));
    let (name, effect) = (word("ann hero yard moon"), word("haste sloth"));
    let texts = [format!("{BUSY}{GAME}"), BUSY.into(), format!("{BUSY} seed")];
    prop_oneof![
        3 => (who(), order()).prop_map(|(id, order)| Input::Order(id, order)),
        1 => (who(), point()).prop_map(|(id, at)| Input::Place(id, at)),
        1 => who().prop_map(Input::Remove),
        1 => (point(), select(&[Terrain::Wall, Terrain::Floor][..]))
            .prop_map(|(at, terrain)| Input::Terrain(at, terrain)),
        1 => (who(), effect.clone()).prop_map(|(id, effect)| Input::Grant(id, effect)),
        1 => (who(), effect).prop_map(|(id, effect)| Input::Revoke(id, effect)),
        1 => number().prop_map(Input::Skip),
        1 => (name.clone(), name, word("mood "), prop::option::of(word("1 [")))
            .prop_map(|(owner, about, key, value)| Input::Remember { owner, about, key, value }),
        1 => prop::option::of(word(r#"{} {"glassmind_memory":1}"#)).prop_map(Input::Memories),
        1 => select(texts.to_vec()).prop_map(Input::Edit),
        1 => (word("folk coin ann"), point(), number())
            .prop_map(|(kind, at, facing)| Input::Spawn(kind, at, facing)),
        1 => (who(), goal.clone(), value(), number()).prop_map(|(actor, goal, arg, priority)| {
            Input::Pursue { actor, goal, args: vec![arg], priority }
        }),
        1 => (who(), goal.clone()).prop_map(|(id, goal)| Input::Drop(id, goal)),
        1 => (who(), who()).prop_map(|(to, other)| Input::Reveal(to, other)),
        1 => (point(), number()).prop_map(|(at, range)| Input::Noise("bang".into(), at, range)),
        2 => (maybe(), word("hp speed x heard shouts"), value())
            .prop_map(|(of, name, value)| Input::Set(of, name, value)),
        1 => goal.prop_map(Input::TakeOver),
        1 => (0..2u64, value())
            .prop_map(|(id, value)| Input::Reply(id.into(), Ok(value))),
        1 => (maybe(), word("light dark"), value())
            .prop_map(|(of, name, value)| Input::Supply(of, name, value)),
        1 => word("light shoot dark").prop_map(Input::StandIn),
        1 => (who(), any::<bool>()).prop_map(|(id, by_game)| Input::Drive(id, by_game)),
        1 => (who(), point(), prop::option::of(number()))
            .prop_map(|(id, to, facing)| Input::Move(id, to, facing)),
    ]
}

fn events(world: &World) -> Vec<(String, Option<Detail>)> {
    world.events().iter().map(|event| (world.describe(event), world.detail(event))).collect()
}

/// Says whether the input was accepted.
#[track_caller]
fn try_input(world: &mut World, input: &Input) -> bool {
    let before = (world.hash(), events(world));
    let is_accepted = world.apply(input).is_ok();
    if is_accepted {
        assert!(events(world).starts_with(&before.1), "{input:?}");
    } else {
        assert_eq!((world.hash(), events(world)), before, "{input:?}");
    }
    is_accepted
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_refused_input_leaves_the_world_like_one_that_never_had_it(
        moves in prop::collection::vec((0..3u8, input()), 40..60),
    ) {
        let mut asked = world(&format!("{BUSY}{GAME}"));
        asked.apply(&Input::TakeOver("shoot".into())).unwrap();
        let mut spared = asked.clone();
        for (ticks, input) in &moves {
            for _ in 0..*ticks {
                asked.step();
                spared.step();
            }
            if try_input(&mut asked, input) {
                spared.apply(input).unwrap();
            }
        }
        prop_assert_eq!(asked.hash(), spared.hash());
        prop_assert_eq!(World::restore(&asked.save()).map(|it| it.hash()), Ok(asked.hash()));
    }
}

#[test]
fn an_input_that_meets_a_limit_changes_nothing() {
    let mut world = world(&format!("{BUSY}{GAME}"));
    let (hero, cat, here) = (id(&world, "hero"), id(&world, "cat"), Point::new(1.0, 3.0));
    assert!(try_input(&mut world, &Input::Order(hero, Order::GoTo(here))));
    let turn = |by: usize| {
        let args = vec![(by as f64).into()];
        Input::Pursue { actor: hero, goal: "turn".into(), args, priority: 0.0 }
    };
    (1..limits::STACKS).for_each(|by| world.apply(&turn(by)).unwrap());
    let bang = Input::Noise("bang".into(), here, 1.0);
    (0..limits::SOUNDS).for_each(|_| world.apply(&bang).unwrap());
    let [attack, say] = [Order::Attack(cat), Order::Say("hi".into(), None)];
    for input in [turn(0), Input::Order(hero, attack), Input::Order(hero, say), bang] {
        assert!(!try_input(&mut world, &input), "{input:?}");
    }
}
