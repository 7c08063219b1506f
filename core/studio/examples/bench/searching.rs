//! How long it takes to find someone who has run off and hidden.

use glassmind::{Point, Program, World};
use glassmind_lang::base::{Dice, time};

const MAPS: u64 = 200;
const SIZE: (usize, usize) = (41, 27);
/// A search that has taken this many seconds has failed, and counts as having taken them all.
const PATIENCE: f64 = 180.0;

/// Each is a name, how many search, and their plan.
const SEARCHES: [(&str, usize, &str); 4] = [
    ("search", 1, "do search(last_seen(fox)) else { }; repeat"),
    ("search, wander", 1, "do search(last_seen(fox)) else { }; do wander()"),
    ("track_down", 1, "do track_down(fox, 1h)"),
    ("3 x track_down", 3, "do track_down(fox, 1h)"),
];

type Spot = (usize, usize);

pub fn measure() {
    println!("Searching: {MAPS} generated maps, with {PATIENCE} s for each search");
    for (title, furthest) in [("within 10 cells", 10.0), ("anywhere", f64::MAX)] {
        println!("{:<18}{:>8}{:>10}{:>10}   hidden {title}", "", "found", "mean s", "median s");
        let chases: Vec<_> = (0..MAPS).map(|seed| Chase::generate(seed, furthest)).collect();
        for (name, hounds, plan) in SEARCHES {
            let times = chases.iter().map(|chase| chase.time_to_find(hounds, plan));
            let mut times: Vec<_> = times.collect();
            times.sort_by(f64::total_cmp);
            let found = times.iter().filter(|&&time| time < PATIENCE).count();
            let (mean, median) = (times.iter().sum::<f64>() / MAPS as f64, times[times.len() / 2]);
            println!("{name:<18}{found:>8}{mean:>10.1}{median:>10.1}");
        }
    }
}

/// Hounds stand at `start` and watch the fox run from there to its den.
struct Chase {
    rows: String,
    start: Spot,
    den: Spot,
}

impl Chase {
    fn generate(seed: u64, furthest: f64) -> Self {
        let dice = Dice::new(seed, "rooms");
        let mut cells = vec![vec![b'#'; SIZE.0]; SIZE.1];
        divide(&mut cells, &dice, (1, 1), (SIZE.0 - 2, SIZE.1 - 2));
        let rows = String::from_utf8(cells.join(&b'\n')).unwrap();
        // Walls are on even rows and columns, so these are floor.
        let spot = || (dice.below(SIZE.0 / 2) * 2 + 1, dice.below(SIZE.1 / 2) * 2 + 1);
        let mut chases =
            std::iter::repeat_with(|| Self { rows: rows.clone(), start: spot(), den: spot() });
        let is_near =
            |Self { start, den, .. }: &Self| point(*start).distance(point(*den)) <= furthest;
        chases.find(|chase| is_near(chase) && chase.is_hidden()).unwrap()
    }

    fn world(&self, hounds: usize, plan: &str) -> World {
        let Self { rows, start, den } = self;
        let pack: String =
            (0..hounds).map(|n| format!("actor h{n} : hound at {start:?}\n")).collect();
        let text = format!(
            "map \"\"\"\n{rows}\n\"\"\"
             kind hound : creature {{
               vision 120 range 8; speed 3; hearing 30; friendly to hound
               pursue hunt() once
             }}
             {pack}
             player fox : creature at {start:?} {{ speed 3; radius 0; pursue go_to({den:?}) once }}
             goal hunt {{
               while fox.position != {den:?} {{ wait 0.1s }}
               do plan()
             }}
             goal plan {{ {plan} }}"
        );
        let mut world = World::new(&Program::compile(&text).unwrap());
        while world.entity("fox").unwrap().position() != point(*den) {
            world.step();
        }
        world.step();
        world
    }

    fn is_hidden(&self) -> bool {
        !is_found(&self.world(1, "wait 1h"))
    }

    /// From when the fox has gone to ground.
    fn time_to_find(&self, hounds: usize, plan: &str) -> f64 {
        let mut world = self.world(hounds, plan);
        let found = (1..time::ticks(PATIENCE)).find(|_| {
            world.step();
            is_found(&world)
        });
        found.map_or(PATIENCE, time::seconds)
    }
}

fn point((x, y): Spot) -> Point {
    Point::new(x as f64, y as f64)
}

fn is_found(world: &World) -> bool {
    let fox = world.entity("fox").unwrap().id();
    world.entities().any(|body| body.sees(fox))
}

/// Fills a rectangle with rooms, by walls that each have one or two doorways.
fn divide(cells: &mut [Vec<u8>], dice: &Dice, min: Spot, max: Spot) {
    let (width, height) = (max.0 - min.0 + 1, max.1 - min.1 + 1);
    if width.max(height) < 7 + 2 * dice.below(4) {
        return cells[min.1..=max.1].iter_mut().for_each(|row| row[min.0..=max.0].fill(b'.'));
    }
    let wall = |from: usize, length: usize| from + 3 + 2 * dice.below((length - 5) / 2);
    let doorway = |from: usize, length: usize| from + 2 * dice.below(length.div_ceil(2));
    let doorways = 0..1 + dice.below(2);
    if width >= height {
        let x = wall(min.0, width);
        divide(cells, dice, min, (x - 1, max.1));
        divide(cells, dice, (x + 1, min.1), max);
        doorways.for_each(|_| cells[doorway(min.1, height)][x] = b'.');
    } else {
        let y = wall(min.1, height);
        divide(cells, dice, min, (max.0, y - 1));
        divide(cells, dice, (min.0, y + 1), max);
        doorways.for_each(|_| cells[y][doorway(min.0, width)] = b'.');
    }
}
