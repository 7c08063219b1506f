//! Seeded random streams.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand_pcg::{Pcg32, rand_core::Rng};
use serde::{Deserialize, Serialize};

use super::{fingerprint, words::fold};

/// One entity's random stream. Rolling needs only `&self`, since it is the one change that an
/// expression may make. Only a tick rolls, so the atomic is never contended: it is there so that
/// threads may share a world between ticks.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Dice {
    state: AtomicU64,
    stream: u64,
}

impl Dice {
    /// A stream that depends on nothing but the seed and the name, so adding an actor to a
    /// scenario does not change what the others roll.
    pub fn new(seed: u64, name: &str) -> Self {
        let name = fold(name);
        let generator = Pcg32::new(fingerprint(&(seed, &name)), fingerprint(&name));
        Self { state: AtomicU64::new(generator.state()), stream: generator.stream() }
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&self) -> f64 {
        let mut generator = Pcg32::from_state(self.state.load(Relaxed), self.stream);
        let bits = generator.next_u64() >> 11;
        self.state.store(generator.state(), Relaxed);
        bits as f64 / (1u64 << 53) as f64
    }

    pub fn between(&self, low: f64, high: f64) -> f64 {
        let share = self.unit();
        low * (1.0 - share) + high * share
    }

    /// A whole number below `count`.
    pub fn below(&self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    pub fn pick<'a, T>(&self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }
}

impl Clone for Dice {
    fn clone(&self) -> Self {
        Self { state: self.state.load(Relaxed).into(), stream: self.stream }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(seed: u64, name: &str) -> [usize; 4] {
        let dice = Dice::new(seed, name);
        [(); 4].map(|()| dice.below(1000))
    }

    #[test]
    fn the_stream_is_pinned_so_that_an_upgraded_library_cannot_change_a_run() {
        assert_eq!(rolls(1, "bob"), [159, 404, 940, 864]);
    }

    #[test]
    fn seed_and_name_both_matter_and_letter_case_does_not() {
        assert_ne!(rolls(1, "bob"), rolls(2, "bob"));
        assert_ne!(rolls(1, "bob"), rolls(1, "ann"));
        assert_eq!(rolls(1, "bob"), rolls(1, "BOB"));
    }
}
