//! Fetches what a phase of the tick is about to read into the processor's cache.
//!
//! A crowd does not fit in that cache, and working through one actor at a time waits for each
//! piece of memory in turn. These loops read a word from each piece for a batch of actors, and do
//! nothing else, so the waits overlap. WebAssembly has no instruction that only prefetches.

use std::hint::black_box;

use super::Entity;

/// How many actors' memory is fetched at once.
pub const BATCH: usize = 16;

#[inline]
fn touch<T>(items: impl IntoIterator<Item = T>, word: impl Fn(T) -> usize) {
    black_box(items.into_iter().fold(0, |all, item| all ^ word(item)));
}

#[inline(never)]
pub fn warm_for_looking(batch: &[&Entity]) {
    touch(batch, |entity| entity.id.0 as usize ^ entity.in_sight.len());
    touch(batch, |entity| entity.in_sight.first().map_or(0, |seen| seen.who.0 as usize));
    // Where many are in sight, some come or go at nearly every tick.
    for entity in batch.iter().filter(|entity| entity.in_sight.len() > 4) {
        touch(entity.in_sight.iter().step_by(2), |seen| seen.who.0 as usize);
        touch(entity.memory.tracks.landmarks(), |who| who.0 as usize);
    }
}
