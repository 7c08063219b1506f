//! The Debug view, and the inspector's Memory, Social and Wants tabs.

use glassmind_web::guests::{self, GuestProgram};
use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen(js_name = openDebug)]
pub fn open_debug() -> GuestProgram {
    guests::debug()
}

#[wasm_bindgen(js_name = openMemory)]
pub fn open_memory() -> GuestProgram {
    guests::memory()
}

#[wasm_bindgen(js_name = openSocial)]
pub fn open_social() -> GuestProgram {
    guests::social()
}

#[wasm_bindgen(js_name = openWants)]
pub fn open_wants() -> GuestProgram {
    guests::wants()
}
