//! Saves and memory files: any text that starts with `{`, or else damage to a real one.
#![no_main]

use std::sync::LazyLock;

use glassmind::{Input, World};
use glassmind_fuzz::{busy_world, damage, exercise};
use serde_json::Value;

/// A save and a memory file from each of a few moments.
static MOMENTS: LazyLock<[[Value; 2]; 3]> = LazyLock::new(|| {
    let mut world = busy_world();
    [12, 45, 50].map(|ticks| {
        (0..ticks).for_each(|_| world.step());
        [world.save(), world.memories().unwrap()].map(|text| serde_json::from_str(&text).unwrap())
    })
});

fn resume(text: &str) {
    World::restore(text).into_iter().for_each(exercise);
}

fn remember(text: &str) {
    let mut world = busy_world();
    if world.apply(&Input::Memories(Some(text.into()))).is_ok() {
        exercise(world);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&first, rest)) = bytes.split_first() else { return };
    let [save, memory] = &MOMENTS[usize::from(first) % MOMENTS.len()];
    if first == b'{' {
        resume(&String::from_utf8_lossy(bytes));
        remember(&String::from_utf8_lossy(bytes));
    } else if first < 200 {
        let mut save = save.clone();
        // Under other rules, the state's hash is not compared.
        save["rules"] = 0.into();
        damage(&mut save["world"], rest);
        resume(&save.to_string());
    } else {
        let mut memory = memory.clone();
        damage(&mut memory, rest);
        remember(&memory.to_string());
    }
});
