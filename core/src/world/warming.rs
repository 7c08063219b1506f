//! Fetches what a phase of the tick is about to read into the processor's cache.
//!
//! A crowd does not fit in that cache, and working through one actor at a time waits for each
//! piece of memory in turn. These loops read a word from each piece for a batch of actors, and do
//! nothing else, so the waits overlap. WebAssembly has no instruction that only prefetches.

use std::hint::black_box;

use super::{Entity, Stack};
use crate::program::Stat;

/// How many actors' memory is fetched at once.
pub const BATCH: usize = 16;

#[inline]
fn touch<T>(items: impl IntoIterator<Item = T>, word: impl Fn(T) -> usize) {
    black_box(items.into_iter().fold(0, |all, item| all ^ word(item)));
}

#[inline]
fn stat(entity: &Entity, stat: Stat) -> usize {
    entity.stats[stat].to_bits() as usize
}

#[inline]
fn header(entity: &Entity) -> usize {
    entity.id.0 as usize ^ entity.mind.stacks.len()
}

#[inline]
fn deed(stack: &Stack) -> usize {
    let words = stack.deed.as_ref().map(|deed| deed.args.len() ^ deed.left.to_bits() as usize);
    stack.id.0 as usize ^ stack.frames.len() ^ words.unwrap_or(0)
}

#[inline]
pub fn warm_for_looking(batch: &[&Entity]) {
    touch(batch, |entity| {
        let stats = stat(entity, Stat::VisionWidth) ^ stat(entity, Stat::Elevation);
        header(entity) ^ entity.in_sight.len() ^ stats ^ entity.memory.tracks.len()
    });
    touch(batch, |entity| entity.in_sight.first().map_or(0, |seen| seen.who.0 as usize));
    // Where many are in sight, some come or go at nearly every tick.
    for entity in batch.iter().filter(|entity| entity.in_sight.len() > 4) {
        touch(entity.in_sight.iter().step_by(2), |seen| seen.who.0 as usize);
        touch(entity.memory.tracks.landmarks(), |who| who.0 as usize);
    }
}

#[inline]
pub fn warm_for_thinking(batch: &[Entity]) {
    touch(batch, |entity| header(entity) ^ entity.in_sight.len());
    batch.iter().for_each(|entity| touch(&entity.mind.stacks, deed));
    for entity in batch {
        touch(&entity.mind.stacks, |stack| stack.frames.first().map_or(0, |frame| frame.state));
    }
}

#[inline]
pub fn warm_for_acting(batch: &[Entity]) {
    touch(batch, |entity| header(entity) ^ stat(entity, Stat::Speed));
    batch.iter().for_each(|entity| touch(&entity.mind.stacks, deed));
}
