//! Each fast path gives what the plain way would.

use glassmind::eval::Observer;
use glassmind::senses::{Eye, Figure, Sightlines};
use glassmind::world::{Sense, Track, Tracks};
use glassmind::{EntityId, Point, Terrain, World};
use glassmind_lang::base::geometry::{normal, tidy};
use glassmind_lang::base::{Id, Sorting};
use glassmind_lang::map::{Cell, Grid};
use glassmind_studio::debug::Probe;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use glassmind_test_support::*;

/// Any number, and often one on which a rounding or a wrap turns.
fn awkward() -> impl Strategy<Value = f64> {
    let near = |(at, nudge): (f64, usize)| [at, -at, at.next_up(), at.next_down()][nudge];
    let turns = (-9..9).prop_map(|quarters| f64::from(quarters) * 90.0);
    let halves = (-99..99).prop_map(|halves| f64::from(halves) * 0.5e-9);
    (prop_oneof![-800.0..800.0, -2e6..2e6, turns, halves], 0..4usize).prop_map(near)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn our_sort_is_the_standard_stable_one(mut items in vec((0..9u8, any::<u8>()), 0..40)) {
        let mut ours = items.clone();
        ours.order_by_key(|item| item.0);
        items.sort_by_key(|item| item.0);
        prop_assert_eq!(ours, items);
    }

    #[test]
    fn headings_and_roundings_are_the_same_to_the_bit(a in awkward(), b in awkward()) {
        let wrap = |heading: f64| {
            let wrapped = heading.rem_euclid(360.0);
            if wrapped > 0.0 && wrapped < 360.0 { wrapped } else { 0.0 }
        };
        prop_assert_eq!(normal(a).to_bits(), wrap(a).to_bits());
        let rounded = if a.abs() < 1e6 { (a * 1e9).round() / 1e9 + 0.0 } else { a };
        prop_assert_eq!(tidy(a).to_bits(), rounded.to_bits());
        for (x, y) in [(a, b), (a, a), (a, -a), (a, 0.0), (0.0, a)] {
            if let Some(heading) = Point::default().heading_to(Point::new(x, y)) {
                prop_assert_eq!(heading.to_bits(), wrap(libm::atan2(-y, x).to_degrees()).to_bits());
            }
        }
    }
}

/// A crowd that walks and turns among walls and a door, with cones of every shape.
fn milling(seed: u64, cells: &[char], width: u32, range: f64) -> World {
    let rows: Vec<_> = cells.chunks(20).map(String::from_iter).collect();
    world(&format!(
        r#"seed {seed}
        map """
        {}
        ....................
        """
        kind folk : creature {{ vision {width} by 40 range {range}; tracks 3; pursue wander() }}
        kind shy : folk {{ visibility 0.5; every 0.7s {{ self.vision_width = random(0, 360) }} }}
        kind tall : folk {{ elevation 1; every 1s {{ if chance(0.1) {{ self.hp = 0 }} }} }}
        thing door : furniture at (5, 12) {{ blocks sight }}
        
        crowd 15 folk anywhere
        crowd 8 shy anywhere
        crowd 8 tall anywhere"#,
        rows.join("\n        ")
    ))
}

fn ground() -> impl Strategy<Value = Vec<char>> {
    let cluttered = vec(select(Vec::from_iter("..............~*o#".chars())), 240);
    prop_oneof![Just(vec!['.'; 240]), cluttered]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn each_viewer_sees_just_those_that_pass_every_check(
        seed in 0..1000u64, cells in ground(), width in 0..=360u32, range in 0.0..15.0,
    ) {
        let mut world = milling(seed, &cells, width, range);
        for _ in 0..25 {
            let before = world.clone();
            world.step();
            let reader = before.reader();
            let (lines, all) = (Sightlines::new(reader, |_, _| {}), reader.state.entities.all());
            let looks = |id| reader.kind(id).has_sight && world.reader().entity(id).is_alive();
            for viewer in all.iter().filter(|viewer| looks(viewer.id)) {
                let eye = Eye::of(reader, viewer);
                for other in all.iter().filter(|other| other.id != viewer.id) {
                    let is_seen = eye.judge(&Figure::of(reader, other), &lines).is_seen();
                    let sighting = world.reader().entity(viewer.id).sighting(other.id);
                    prop_assert_eq!(sighting.map(|seen| seen.at), is_seen.then_some(other.position));
                }
            }
        }
    }

    /// Whole cells and round angles put many bodies exactly on a cone's edge or at its range.
    #[test]
    fn one_on_the_rim_of_a_cone_is_seen_as_the_rule_says(
        eighths in 0..=8u32, turn in 0..8u32, range in 0..=5u32, far in select(&[6, 2040][..]),
    ) {
        let around = (-5..=5).flat_map(|x| (-5..=5).map(move |y| (far + x, 6 + y)));
        let things = String::from_iter(around.map(|(x, y)| format!("thing t{x}_{y} : item at ({x}, {y})\n")));
        let mut world = world(&format!(
            "map open 2048 by 13
             actor eye : creature at ({far}, 6) facing {} {{ vision {} range {range} }}
             {things}",
            turn * 45,
            eighths * 45,
        ));
        world.step();
        let reader = world.reader();
        let (viewer, lines) = (reader.entity(id(&world, "eye")), Sightlines::new(reader, |_, _| {}));
        for other in reader.state.entities.all().iter().filter(|other| other.id != viewer.id) {
            let verdict = Eye::of(reader, viewer).judge(&Figure::of(reader, other), &lines);
            prop_assert_eq!(viewer.sighting(other.id).is_some(), verdict.is_seen());
        }
    }

    #[test]
    fn the_nearest_is_the_first_of_those_near(seed in 0..1000u64, cells in ground()) {
        let mut world = milling(seed, &cells, 200, 8.0);
        let agrees = ["folk", "tall"].map(|kind| Probe::new(&format!(
            "nearest({kind}) == (if near({kind}, 99) == [] then none else near({kind}, 99)[0])"
        )));
        for _ in 0..4 {
            run(&mut world, 7);
            for (body, probe) in world.entities().skip(1).zip(agrees.iter().cycle()) {
                prop_assert_eq!(probe.read(&world, Some(body.id())).ok(), Some(true.into()));
            }
        }
    }

    #[test]
    fn tracks_behave_as_a_list(changes in vec((0..8, 0..90usize), 0..600)) {
        let (mut tracks, mut list) = (Tracks::default(), Vec::<Track>::new());
        let is_spared = |who: EntityId| who.index().is_multiple_of(7);
        for (when, (change, number)) in (0..).zip(changes) {
            let (who, pinned) = (EntityId::new(number), number.is_multiple_of(11));
            tracks.remove(who);
            list.retain(|track| track.who != who);
            match change {
                0 => {
                    let mut count = number % 4;
                    tracks.drop_oldest(count, is_spared);
                    list.retain(|track| {
                        let goes = count > 0 && !track.pinned && !is_spared(track.who);
                        count -= usize::from(goes);
                        !goes
                    });
                }
                1 => {
                    tracks.retain(|track| track.when % 50 != when % 50);
                    list.retain(|track| track.when % 50 != when % 50);
                }
                _ => {
                    let track = Track { who, at: Point::default(), when, how: Sense::Sight, pinned };
                    tracks.push(track);
                    list.push(track);
                }
            }
            prop_assert!(tracks.iter().eq(&list) && tracks.len() == list.len());
            prop_assert_eq!(tracks.unpinned(), list.iter().filter(|track| !track.pinned).count());
            let other = EntityId::new(number / 2);
            prop_assert_eq!(tracks.get(other), list.iter().find(|track| track.who == other));
        }
    }

    #[test]
    fn a_grid_changed_in_place_is_as_one_made_anew(
        changes in vec((0..35usize, select(&[Terrain::Floor, Terrain::Bush, Terrain::Wall][..])), 60),
    ) {
        let (mut grid, mut cells) = (Grid::open(7, 5), vec![Terrain::Floor; 35]);
        for (index, terrain) in changes {
            grid.set(Cell::new(index as i32 % 7, index as i32 / 7), terrain);
            cells[index] = terrain;
            prop_assert_eq!(&grid, &Grid::new(7, cells.clone()));
        }
    }
}

/// `when` lines of each sort: on variables alone, on the world, and on variables that others change.
const FIDGETS: &str = "
var bell = 0
goal fidget(friend) {
  let n = 0
  let spot = (1, 1)
  every 0.9s { n += 1 }
  on see(x) { spot = x.position }
  state calm { when n > 2 goto busy; when distance(spot, (1, 1)) > 6 goto shy; do wander() }
  state busy { when bell > 3 goto shy; n = 0; do wander() priority 9 for 2s; bell += 1; goto calm }
  state shy { when distance(friend, spot) < 2 goto calm; spot = (2, 2); bell = 0; sleep 1s; goto calm }
}
crowd 4 creature in yard { pursue fidget(ann) priority 1; pursue wander() }
";

struct Everyone;

impl Observer for Everyone {
    fn watches(&self, _: EntityId) -> bool {
        true
    }
}

fn told(world: &World) -> Vec<String> {
    world.events().iter().map(|event| world.describe(event)).collect()
}

#[test]
fn being_watched_changes_nothing() {
    let fidgets = ("fidgets".to_owned(), world(&format!("{BUSY}{FIDGETS}")), 600);
    for (name, mut world, ticks) in examples().into_iter().chain([fidgets]) {
        let mut watched = world.clone();
        for tick in 0..ticks {
            world.step();
            watched.step_with(&mut Everyone);
            assert_eq!(told(&world), told(&watched), "{name}, tick {tick}");
        }
        assert_eq!(world.hash(), watched.hash(), "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    /// A resumed world starts with no caches.
    #[test]
    fn a_world_that_forgets_its_working_at_every_tick_runs_alike(seed in 0..1000u64) {
        let mut world = World::with_seed(&compile(&format!("{BUSY}{FIDGETS}")), seed);
        for _ in 0..100 {
            let mut fresh = World::resume(&world.save()).unwrap();
            world.step();
            fresh.step();
            prop_assert_eq!((world.hash(), told(&world)), (fresh.hash(), told(&fresh)));
        }
    }
}

#[test]
fn threads_that_read_one_world_get_what_one_alone_does() {
    let mut world = world(&format!("{BUSY}{FIDGETS}"));
    run(&mut world, 30);
    let read = || -> Vec<_> { world.entities().map(|body| world.explain(body.id())).collect() };
    let (alone, hash) = (read(), world.hash());
    std::thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| (0..20).for_each(|_| assert_eq!(read(), alone)));
        }
    });
    assert_eq!(world.hash(), hash);
}
