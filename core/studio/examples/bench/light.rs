//! What torches add to a tick.

use glassmind::{Program, World};

const SIDE: usize = 256;
const WARM_UP: usize = 100;
const TIMED: usize = 1000;

const TORCHES: &str = "
    kind lantern : item { glow 5 }
    crowd 150 furniture anywhere { glow 6 }
    crowd 50 guard anywhere { carries lantern }
    crowd 950 guard anywhere";
/// The same things, which guards see as they do the torches.
const UNLIT: &str = "
    crowd 150 furniture anywhere
    crowd 50 guard anywhere { carries item }
    crowd 950 guard anywhere";
const NONE: &str = "crowd 1000 guard anywhere";

/// Each is a name, its daylight, and its cast. The last is compared with the others.
const WORLDS: [(&str, &str, &str); 4] = [
    ("day, no torches", "", NONE),
    ("night, no torches", "daylight 0.1", NONE),
    ("night, 200 unlit", "daylight 0.1", UNLIT),
    ("night, 200 torches", "daylight 0.1", TORCHES),
];

#[expect(clippy::disallowed_types, reason = "the clock is what is being read")]
pub fn measure() {
    println!("Light: 1,000 guards, median ms a tick over {TIMED} ticks, taken in turn");
    let mut runs = WORLDS.map(|(_, daylight, cast)| (world(daylight, cast), Vec::new()));
    for _ in 0..WARM_UP + TIMED {
        for (world, times) in &mut runs {
            let start = std::time::Instant::now();
            world.step();
            times.push(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    let medians = runs.map(|(_, mut times)| {
        times[WARM_UP..].sort_by(f64::total_cmp);
        times[WARM_UP + TIMED / 2]
    });
    println!("{:<20}{:>8}{:>16}", "", "ms", "torches add");
    for ((name, ..), median) in WORLDS.iter().zip(medians) {
        println!("{name:<20}{median:>8.3}{:>15.0}%", 100.0 * (medians[3] / median - 1.0));
    }
}

/// Guards who stroll between short walls, and count those that they meet.
fn world(daylight: &str, cast: &str) -> World {
    let cell = |x: usize, y: usize| if y % 12 == 6 && x % 16 < 5 { '#' } else { '.' };
    let rows: String =
        (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| cell(x, y)).chain(['\n'])).collect();
    let text = format!(
        "map \"\"\"\n{rows}\"\"\"
         {daylight}
         kind guard : creature {{
           vision 120 range 10
           var met = 0
           on see(x) {{ if x is guard {{ self.met += 1 }} }}
           pursue wander()
         }}
         {cast}"
    );
    World::new(&Program::compile(&text).unwrap())
}
