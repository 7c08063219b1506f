//! Fetches what a phase of the tick is about to read into the processor's cache.
//!
//! A crowd does not fit in that cache, and working through one actor at a time waits for each
//! piece of memory in turn. These loops read a word from each piece for a batch of actors, and do
//! nothing else, so the waits overlap. WebAssembly has no instruction that only prefetches.

use std::hint::black_box;

use super::{Entities, Entity, Task};
use crate::program::Stat;

/// How many actors' memory is fetched at once.
pub const BATCH: usize = 16;

/// Fewer entities than this stay in the last level of the cache, and the deeper reads only cost.
const MANY: usize = 4000;

#[inline]
pub fn touch<T>(items: impl IntoIterator<Item = T>, word: impl Fn(T) -> usize) {
    black_box(items.into_iter().fold(0, |all, item| all ^ word(item)));
}

#[inline(never)]
pub fn warm_for_looking(batch: &[&Entity]) {
    touch(batch, |entity| entity.in_sight.len() ^ entity.memory.tracks.len());
    touch(batch, |entity| entity.in_sight.first().map_or(0, |seen| seen.who.0 as usize));
    // Where many are in sight, some come or go at nearly every tick.
    for entity in batch.iter().filter(|entity| entity.in_sight.len() > 4) {
        touch(entity.in_sight.iter().step_by(2), |seen| seen.who.0 as usize);
        black_box((entity.id, entity.stats[Stat::Tracks]));
        touch(entity.memory.tracks.landmarks(), |who| who.0 as usize);
    }
}

#[inline(never)]
pub fn warm_for_thinking(all: &Entities, batch: &[Entity]) {
    touch(batch, |entity| {
        let cue =
            entity.mind.stacks.note().map_or(0, |routine| {
                routine.until as usize ^ usize::from(routine.cues[0].is_some())
            });
        entity.id.0 as usize ^ entity.mind.stacks.len() ^ entity.in_sight.len() ^ cue
    });
    let closest = batch.iter().filter_map(|entity| entity.in_sight.note()?.who);
    touch(closest, |id| all[id].id.0 as usize);
    if all.all().len() < MANY {
        return;
    }
    // One that only walks or turns will not read its stacks.
    let is_moving =
        |entity: &&Entity| entity.mind.stacks.note().is_some_and(|it| it.task != Task::Wait);
    let stacks = || batch.iter().filter(|entity| !is_moving(entity)).flat_map(|it| &it.mind.stacks);
    touch(stacks(), |stack| stack.frames.len());
    touch(stacks().filter_map(|stack| stack.frames.last()), |frame| frame.op);
}

#[inline(never)]
pub fn warm_for_acting(all: &Entities, batch: &[Entity]) {
    if all.all().len() < MANY {
        return;
    }
    touch(batch, |entity| {
        let task = entity.mind.stacks.note().is_some_and(|routine| routine.task == Task::Wait);
        let pace = entity.stats[Stat::Speed].to_bits() ^ entity.head.wanted.to_bits();
        entity.id.0 as usize ^ usize::from(task) ^ pace as usize
    });
}
