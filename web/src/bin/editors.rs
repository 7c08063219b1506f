//! The Map and Goals views, and the generator of creatures.

use glassmind::{Program, Project};
use glassmind_lang::base::fingerprint;
use glassmind_studio::generate::roll_creature;
use glassmind_web::guests::{self, GuestProgram};
use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen]
pub fn open() -> GuestProgram {
    guests::editors()
}

/// Gives a new creature's text and its name, or nothing if there is no room for it.
#[wasm_bindgen]
pub fn roll(project: &str, tick: u64, tier: u32) -> Result<Vec<String>, JsError> {
    let project: Project = serde_json::from_str(project)?;
    let program = Program::compile_project(&project)?;
    let rolled = roll_creature(program.code(), fingerprint(&(tick, program.text())), tier);
    Ok(rolled.map_or(Vec::new(), |(text, name)| vec![text, name]))
}
