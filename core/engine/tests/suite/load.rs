//! However busy a tick is, sound goals succeed, and nobody goes through everyone. Work is counted,
//! never timed.

use glassmind::eval::Meter;
use glassmind::routes::{Router, Traffic};
use glassmind::senses::{Eye, Figure, Sightlines};
use glassmind::world::Happening;
use glassmind::{Point, Terrain, World};
use glassmind_lang::base::{Dice, limits};
use glassmind_lang::map::{Area, Cell, Grid};
use glassmind_lang::program::Value;
use glassmind_studio::debug::Probe;

use glassmind_test_support::*;

/// `toil()` takes 100,000 steps and next to no time, since a function is paid for by its length.
fn with_toil(text: &str) -> World {
    world(&format!(
        "map open 60 by 60
         var done = 0
         define dear = true or \"{}\" == \"\"
         define toil = [dear() for i in 1..50] != []
         kind worker : creature {{ vision 0 range 0; radius 0; var n = 0 }}
         {text}",
        "x".repeat(64_000)
    ))
}

fn read(world: &World, expr: &str) -> Value {
    Probe::new(expr).read(world, None).ok().unwrap()
}

/// Runs a tick, and gives its steps and whether anyone was kept waiting.
fn metered(world: &mut World) -> (u64, bool) {
    let meter = world.step_metered(Meter::new(|| 0.0));
    let is_wait = |event: &glassmind::Event| matches!(event.happening(), Happening::Postponed(..));
    (meter.costs.iter().map(|cost| cost.steps).sum(), world.events().iter().any(is_wait))
}

/// With no error, in ticks that each keep near the limit, and alike if saved at each.
#[track_caller]
fn works_through(world: &mut World, ticks: usize) {
    let mut has_waited = false;
    for _ in 0..ticks {
        let mut resumed = World::resume(&world.save()).unwrap();
        let (steps, is_waiting) = metered(world);
        has_waited |= is_waiting;
        assert!(steps < limits::LOAD_PER_PHASE * 11 / 10, "{steps}");
        assert_eq!(sentences(world, glassmind::Topic::Error), [""; 0]);
        resumed.step();
        assert_eq!(resumed.hash(), world.hash());
    }
    assert!(has_waited);
}

#[test]
fn thousands_who_each_go_through_every_well_all_find_one() {
    let mut world = world(
        "map open 300 by 300
         var done = 0
         kind well : furniture { }
         crowd 500 well anywhere
         crowd 5000 creature anywhere { vision 0 range 0; pursue drink() once }
         goal drink {
           let mine = none
           for it in all(well) { if mine == none or distance(it) < distance(mine) { mine = it } }
           done += 1
         }",
    );
    assert!(metered(&mut world).1);
    assert_eq!(run(&mut world, 2), [""; 0]);
    assert_eq!(read(&world, "done"), 5000.0.into());
}

#[test]
fn costly_goals_wait_and_lose_none_of_their_time_while_light_ones_go_on() {
    let mut world = with_toil(
        "crowd 450 worker anywhere { pursue task() once }
         actor last : worker at (1, 1) { pursue tally() }
         goal task { do labour() within 0.2s; done += 1 }
         goal labour { wait 0.1s; if toil() { wait 0.1s } }
         goal tally { self.n += 1; repeat }",
    );
    works_through(&mut world, 9);
    assert_eq!(read(&world, "done"), 450.0.into());
    assert_eq!(var(&world, "last", "n"), "9");
}

#[test]
fn under_lasting_load_all_get_their_turns_alike() {
    let mut world = with_toil(
        "crowd 300 worker anywhere { pursue labour() }\ngoal labour { if toil() { self.n += 1 }; repeat }",
    );
    works_through(&mut world, 9);
    assert_eq!(read(&world, "[it for it in all(worker) if it.n not in 3..5] == []"), true.into());
}

#[test]
fn a_costly_timer_runs_late_but_once() {
    let mut world =
        with_toil("crowd 350 worker anywhere { every 0.6s { if toil() { self.n += 1 } } }");
    works_through(&mut world, 11);
    assert_eq!(read(&world, "[it for it in all(worker) if it.n != 1] == []"), true.into());
}

#[test]
fn costly_events_are_handled_late_but_once_and_in_order() {
    let mut world = with_toil(
        r#"faction all_hands { }
           crowd 200 worker anywhere {
             member of all_hands
             on message(from, what, digit) { if toil() { self.n = self.n * 10 + digit } }
           }
           actor boss : worker at (1, 1) { pursue call() once }
           goal call { announce(all_hands, "go", 1); wait 0.1s; announce(all_hands, "go", 2) }"#,
    );
    works_through(&mut world, 7);
    assert_eq!(read(&world, "[it for it in members(all_hands) if it.n != 12] == []"), true.into());
}

#[test]
fn a_crowd_of_runaways_fails_by_turns_and_nobody_else_does() {
    let mut world = with_toil(
        "crowd 400 worker anywhere { pursue spin() once }
         actor last : worker at (1, 1) { pursue labour() once }
         goal spin { while toil() { } }
         goal labour { if toil() { done += 1 } }",
    );
    let first = run(&mut world, 1).len();
    assert!(first < 60, "{first}");
    assert_eq!(read(&world, "done"), 1.0.into());
    assert_eq!(first + run(&mut world, 9).len(), 400);
}

#[test]
fn starting_values_are_sound_however_many_there_are() {
    let world = with_toil("crowd 300 worker anywhere { var fit = toil() }");
    assert_eq!(sentences(&world, glassmind::Topic::Error), [""; 0]);
}

#[test]
fn things_that_block_sight_do_not_share_an_allowance() {
    let mut world =
        with_toil("kind mist : furniture { blocks sight when toil() }\ncrowd 5 mist anywhere");
    assert_eq!(run(&mut world, 1), [""; 0]);
}

#[test]
fn doors_that_no_route_or_look_comes_near_are_asked_nothing() {
    let steps = |doors: usize| {
        let door = |at| format!("thing d{at} : gate at ({}, {})\n", 100 + at % 20, at / 20);
        let mut world = world(&format!(
            "map open 120 by 30
             kind gate : door {{ blocks walking when abs(1) > 0; blocks sight when abs(1) > 0 }}
             room west from (0, 0) to (29, 29)
             crowd 50 creature in west {{ pursue wander(west) }}
             {}",
            String::from_iter((0..doors).map(door))
        ));
        (0..30).map(|_| metered(&mut world).0).sum::<u64>()
    };
    assert_eq!(steps(400), steps(0));
}

#[test]
fn among_many_screens_each_sees_what_it_would_if_all_were_asked() {
    let mut world = world(
        "map open 100 by 70
         crowd 900 furniture anywhere { blocks sight }
         crowd 8 creature anywhere { vision 100 range 14; speed 20; pursue wander() }",
    );
    for _ in 0..30 {
        let before = world.clone();
        world.step();
        let reader = before.reader();
        let (lines, all) = (Sightlines::new(reader, |_, _| {}), reader.state.entities.all());
        for viewer in all.iter().filter(|it| reader.kind(it.id).has_sight) {
            let (eye, now) = (Eye::of(reader, viewer), world.reader().entity(viewer.id));
            for other in all.iter().filter(|other| other.id != viewer.id) {
                let is_seen = eye.judge(&Figure::of(reader, other), &lines).is_seen();
                assert_eq!(now.sighting(other.id).is_some(), is_seen);
            }
        }
    }
}

#[test]
fn those_who_set_off_for_one_goal_share_a_search_and_each_gets_a_cheapest_route() {
    let dice = Dice::new(1, "ground");
    let ground = [Terrain::Wall, Terrain::Water].into_iter().chain([Terrain::Floor; 8]);
    let ground = Vec::from_iter(ground);
    let mut grid = Grid::new(90, (0..90 * 90).map(|_| *dice.pick(&ground).unwrap()).collect());
    let (goal, closed) = (Area::around(Cell::new(70, 70), 1), [Cell::new(69, 69)]);
    goal.cells().for_each(|cell| grid.set(cell, Terrain::Floor));
    let (mut shared, mut alone, mut traffic) =
        (Router::default(), Router::default(), Traffic::default());
    for from in (0..1000).map(|_| grid.cell(dice.below(90 * 90))).filter(|&it| grid.is_walkable(it))
    {
        let route = traffic.route(&mut shared, &grid, &closed, from, goal);
        let cost = alone.route(&grid, &closed, from, goal).map(|route| route.cost);
        assert_eq!(route.as_ref().map(|route| route.cost), cost);
        let Some(route) = route else { continue };
        let is_open = |cell| grid.is_walkable(cell) && !closed.contains(&cell);
        let (mut at, mut walked) = (from, 0.0);
        for corner in route.corners {
            while at != corner {
                let (dx, dy) = ((corner.x - at.x).signum(), (corner.y - at.y).signum());
                let next = at.step(dx, dy);
                assert!([next, at.step(dx, 0), at.step(0, dy)].into_iter().all(is_open));
                let slowness = f64::from(grid.at(at).slowness() + grid.at(next).slowness()) / 2.0;
                (walked, at) = (walked + at.centre().distance(next.centre()) * slowness, next);
            }
        }
        assert!(goal.contains(at) && (walked - route.cost).abs() < 1e-4);
    }
    assert!(shared.searches() < alone.searches() / 10, "{}", shared.searches());
}

#[test]
fn a_rush_runs_alike_whatever_the_router_has_kept() {
    let rows = format!("{}\n{}\n", "..~#".repeat(20), ".~..".repeat(20)).repeat(40);
    let mut world = world(&format!(
        "map \"\"\"\n{rows}\"\"\"
         crowd 400 creature anywhere {{ vision 0 range 0; pursue dash() }}
         goal dash {{ do go_to((1, 1)) for 0.2s else {{ }}; repeat }}"
    ));
    for _ in 0..5 {
        let mut fresh = world.clone();
        world.step();
        fresh.step();
        assert_eq!(world.hash(), fresh.hash());
    }
    assert!(world.reader().caches.router().searches() < 400);
}

#[test]
fn the_census_keeps_up_with_all_that_comes_goes_moves_and_joins() {
    let mut world = world(
        "map open 40 by 40
         faction guild { }
         kind crate : item { blocks walking }
         kind folk : creature {
           carries item; speed 9; pursue wander()
           every 0.3s {
             if chance(0.3) { join(guild) } else { leave(guild) }
             if chance(0.1) { place self at random_spot(self, 30) }
             if chance(0.05) { spawn folk at self; remove self }
           }
         }
         kind smasher : folk {
           every 0.5s { pick(all(crate)).hp = 0; spawn crate at random_spot(self, 30) }
           every 0.7s { place pick(all(crate)) at random_spot(self, 30) }
         }
         crowd 10 crate anywhere
         crowd 40 folk anywhere
         crowd 3 smasher anywhere",
    );
    for _ in 0..60 {
        world.step();
        let reader = world.reader();
        let (census, entities) = (&reader.caches.census, &reader.state.entities);
        let those = |test: &dyn Fn(&glassmind::world::Entity) -> bool| -> Vec<_> {
            entities.present().filter(|it| test(it)).map(|it| it.id).collect()
        };
        for kind in reader.program.kinds.ids() {
            let ids = those(&|it| reader.kind(it.id).is(kind));
            assert_eq!(census.of_kind(kind), ids);
            assert!(
                census
                    .list_of_kind(kind)
                    .unwrap()
                    .iter()
                    .cloned()
                    .eq(ids.into_iter().map(Value::from))
            );
        }
        for faction in reader.program.factions.ids() {
            assert_eq!(census.members(faction), those(&|it| it.factions.contains(&faction)));
        }
        let is_near = |at: Point| at.distance(Point::new(17.0, 22.0)) <= 7.5;
        let mut near = census.around(Point::new(17.0, 22.0), 7.5);
        assert!(near.len() < entities.all().len());
        near.retain(|&id| is_near(entities[id].position));
        assert_eq!(near, those(&|it| is_near(it.position)));
        let fresh = glassmind::world::Caches::of(reader.program, reader.state);
        assert_eq!(reader.caches.solid_cells(entities), fresh.solid_cells(entities));
    }
}

#[test]
fn a_predicate_about_a_large_class_finds_what_going_through_it_would() {
    let mut world = world(
        "map open 120 by 120
         status lit
         effect warm: while self within 6 of any fire, gain speed + 1
         effect watched: while any fire within 9 of self, gain damage + 1
         effect cheered: while closest fire is lit, gain hearing + 1
         kind fire : furniture { every 0.1s { if chance(0.5) { self.add_status(lit) } } }
         crowd 40 fire anywhere
         crowd 150 creature anywhere { has warm, watched, cheered }",
    );
    world.step();
    let reader = world.reader();
    let plain = glassmind::stats::StatSheet::among(reader.program, &reader.state.entities);
    for effect in reader.program.effects.ids() {
        let all = || reader.state.entities.present();
        let holds = Vec::from_iter(all().map(|it| reader.sheet().is_active(it, effect, None)));
        assert!(holds.contains(&true) && holds.contains(&false));
        assert_eq!(holds, Vec::from_iter(all().map(|it| plain.is_active(it, effect, None))));
    }
}
