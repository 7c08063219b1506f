//! Compresses links. It is a program of its own, fetched when the Share dialog opens.

use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen]
pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    glassmind_studio::link::deflate(bytes)
}
