//! Packs and unpacks links. It is a program of its own, fetched when one is opened or shared.

use glassmind_studio::link;
use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen]
pub fn pack(text: &str) -> Option<String> {
    link::pack(text)
}

#[wasm_bindgen]
pub fn unpack(link: &str) -> Result<String, String> {
    link::unpack(link)
}
