//! The inspector's Wants tab.

use glassmind_web::guests::{self, GuestProgram};
use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen]
pub fn open() -> GuestProgram {
    guests::wants()
}
