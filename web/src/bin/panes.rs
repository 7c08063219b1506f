//! The Debug view, and the inspector's Memory, Social and Wants tabs.

use glassmind_web::guests::{self, GuestProgram};
use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen]
pub fn debug() -> GuestProgram {
    guests::debug()
}

#[wasm_bindgen]
pub fn memory() -> GuestProgram {
    guests::memory()
}

#[wasm_bindgen]
pub fn social() -> GuestProgram {
    guests::social()
}

#[wasm_bindgen]
pub fn wants() -> GuestProgram {
    guests::wants()
}
