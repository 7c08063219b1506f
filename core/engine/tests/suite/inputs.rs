//! Changes from outside.

use glassmind::{Input, InputError, Order, Point, Terrain, World};

use glassmind_test_support::*;

fn scene() -> World {
    world(&with_bob(
        r#"map open 12 by 6
           thing penny : item at (4, 1)
           actor ann : person at (8, 1) { on spoken_to(by, text) { mark(text) } }
           command poke(who : person) when self.n == 0 { who.log += "ouch"; self.n = 1 }"#,
    ))
}

/// Gives bob an order, and time to carry it out.
fn order(world: &mut World, order: Order) {
    world.apply(&Input::Order(id(world, "bob"), order)).unwrap();
    assert_eq!(run(world, 50), [""; 0]);
}

#[test]
fn a_creature_goes_where_it_is_told_until_it_is_stopped() {
    let mut world = scene();
    let bob = id(&world, "bob");
    order(&mut world, Order::GoTo(Point::new(3.0, 4.0)));
    world.apply(&Input::Order(bob, Order::Head(0.0))).unwrap();
    run(&mut world, 10);
    order(&mut world, Order::Stop);
    assert_eq!(position(&world, "bob"), Point::new(5.0, 4.0));
}

#[test]
fn calling_off_an_order_leaves_the_same_goal_of_its_own_as_it_was() {
    let mut world = world(&with_bob(
        "actor ann : person at (1, 1) { pursue stand() priority 5; pursue go_to((9, 1)) }",
    ));
    let ann = id(&world, "ann");
    for order in [Order::GoTo(Point::new(9.0, 1.0)), Order::Stop] {
        world.apply(&Input::Order(ann, order)).unwrap();
        run(&mut world, 10);
    }
    assert_eq!(position(&world, "ann").x, 3.0);
    assert_eq!(world.reader().entity(ann).mind.stacks.len(), 2);
}

#[test]
fn a_creature_takes_puts_down_and_gives_as_told() {
    let mut world = scene();
    let [bob, ann, penny] = ["bob", "ann", "penny"].map(|name| id(&world, name));
    for (told, carrier) in [
        (Order::Take(penny), Some(bob)),
        (Order::PutDown(penny), None),
        (Order::Take(penny), Some(bob)),
        (Order::Give(penny, ann), Some(ann)),
    ] {
        order(&mut world, told);
        assert_eq!(world.reader().entity(penny).carrier, carrier);
    }
}

#[test]
fn a_creature_speaks_strikes_and_uses_commands_as_told() {
    let mut world = scene();
    let (bob, ann) = (id(&world, "bob"), id(&world, "ann"));
    let poke = Order::Command("POKE".into(), vec![Point::new(8.4, 1.0)]);
    order(&mut world, Order::Say("hi;".into(), Some(ann)));
    order(&mut world, poke.clone());
    order(&mut world, Order::Attack(ann));
    assert_eq!(var(&world, "ann", "log"), "hi;ouch");
    assert_eq!(world.reader().entity(ann).stats[glassmind_lang::program::Stat::Hp], 9.0);
    let refusal = world.apply(&Input::Order(bob, poke)).unwrap_err();
    assert!(refusal.to_string().contains("cannot be used now"));
}

#[test]
fn opening_a_wall_opens_a_route_that_had_failed() {
    let (mut world, there) = (scene(), Point::new(3.0, 0.0));
    for y in 0..6 {
        world.apply(&Input::Terrain(Point::new(2.0, f64::from(y)), Terrain::Wall)).unwrap();
    }
    order(&mut world, Order::GoTo(there));
    assert_eq!(position(&world, "bob"), Point::new(1.0, 1.0));
    world.apply(&Input::Terrain(Point::new(2.0, 2.0), Terrain::Floor)).unwrap();
    order(&mut world, Order::GoTo(there));
    assert_eq!(position(&world, "bob"), there);
}

#[test]
fn a_skip_moves_the_clock_and_not_the_tick() {
    let mut world = scene();
    world.apply(&Input::Skip(60.0)).unwrap();
    assert_eq!((world.tick(), world.reader().state.clock), (0, 600));
}

#[test]
fn a_bad_input_is_refused_and_changes_nothing() {
    let mut world = scene();
    let [bob, gone, penny] = ["bob", "ann", "penny"].map(|name| id(&world, name));
    let (never, nan) = (serde_json::from_str("999").unwrap(), Point::new(f64::NAN, 1.0));
    world.apply(&Input::Remove(gone)).unwrap();
    let orders = [
        Order::GoTo(nan),
        Order::Head(f64::INFINITY),
        Order::Take(never),
        Order::PutDown(never),
        Order::Give(penny, gone),
        Order::Attack(gone),
        Order::Say("hi".into(), Some(never)),
        Order::Say("a".repeat(200_000), None),
        Order::Command("fly".into(), vec![]),
        Order::Command("poke".into(), vec![]),
        Order::Command("poke".into(), vec![nan]),
        Order::Command("mark".into(), vec![nan]),
    ];
    let others = [
        Input::Order(gone, Order::Stop),
        Input::Order(penny, Order::Stop),
        Input::Place(bob, nan),
        Input::Place(bob, Point::new(1e300, 0.0)),
        Input::Place(never, Point::default()),
        Input::Remove(gone),
        Input::Terrain(nan, Terrain::Wall),
        Input::Terrain(Point::new(1.0, 1.0), Terrain::Wall),
        Input::Terrain(Point::new(-1.0, 1.0), Terrain::Floor),
        Input::Skip(-1.0),
        Input::Skip(f64::NAN),
        Input::Skip(f64::INFINITY),
    ];
    let hash = world.hash();
    for input in orders.into_iter().map(|order| Input::Order(bob, order)).chain(others) {
        assert!(matches!(world.apply(&input), Err(InputError::Refused(_))), "{input:?}");
        assert_eq!(world.hash(), hash, "{input:?}");
    }
}
