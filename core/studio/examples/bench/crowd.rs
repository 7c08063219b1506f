//! The time that a tick takes with many actors.

use glassmind::{Program, World};

const SCENARIO: &str = include_str!("../../../../tests/acceptance/crowd.glass");
const WARM_UP: usize = 100;
const TIMED: usize = 300;

#[expect(clippy::disallowed_types, reason = "the clock is what is being read")]
pub fn measure() {
    println!("Crowd: ms a tick over {TIMED} ticks, after {WARM_UP} to warm up");
    println!("{:>8}{:>10}{:>10}{:>10}", "actors", "mean", "median", "worst");
    for actors in [1000, 10_000] {
        let text = SCENARIO.replace("crowd 1000 ", &format!("crowd {actors} "));
        let mut world = World::new(&Program::compile(&text).unwrap());
        assert_eq!(world.entities().count(), actors);
        let tick = |_| {
            let start = std::time::Instant::now();
            world.step();
            start.elapsed().as_secs_f64() * 1000.0
        };
        let mut times = (0..WARM_UP + TIMED).map(tick).collect::<Vec<_>>().split_off(WARM_UP);
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / TIMED as f64;
        println!("{actors:>8}{mean:>10.2}{:>10.2}{:>10.2}", times[TIMED / 2], times[TIMED - 1]);
    }
}
