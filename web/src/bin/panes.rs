//! The small guests: the Debug view, all the inspector's tabs but Goals, and two lists in dialogs.

use glassmind_web::guests::{self, GuestProgram};
use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen]
pub fn open(name: &str) -> Option<GuestProgram> {
    guests::pane(name)
}
