//! Grows the WebAssembly's memory in a few large steps.
//!
//! The allocator asks for 64 KB at a time. Past about 64 MB, V8 answers each request by collecting
//! the whole of the game's JavaScript heap, which a crowd that is filling its memories would cause
//! every few ticks.

use std::cell::Cell;
use std::hint::black_box;

/// The spare memory, as a share of all of it.
const ONE_IN: usize = 16;

/// If the memory has grown since the last call, grows it further, and leaves that free.
pub fn keep() {
    thread_local!(static BYTES: Cell<usize> = const { Cell::new(0) });
    if bytes() > BYTES.get() {
        // Near the limit there may be none to spare, which is no fault.
        let mut spare = Vec::<u8>::new();
        _ = spare.try_reserve_exact(bytes() / ONE_IN);
        black_box(spare);
        BYTES.set(bytes());
    }
}

fn bytes() -> usize {
    cfg_select! {
        target_arch = "wasm32" => std::arch::wasm32::memory_size(0).saturating_mul(1 << 16),
        _ => 0,
    }
}
