//! The Tests view, the views of lessons, and the workers that run tests. `web/ts/worker.ts` is the
//! workers' other side.

use glassmind_studio::lab::{self, Job};
use glassmind_web::guests::{self, GuestProgram};
use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen]
pub fn open() -> GuestProgram {
    guests::lab()
}

#[wasm_bindgen(js_name = openSyllabus)]
pub fn open_syllabus() -> GuestProgram {
    guests::syllabus()
}

#[wasm_bindgen(js_name = openTutor)]
pub fn open_tutor() -> GuestProgram {
    guests::tutor()
}

#[wasm_bindgen]
pub struct Bench {
    job: Job,
    bench: lab::Bench,
}

#[wasm_bindgen]
impl Bench {
    #[wasm_bindgen(constructor)]
    pub fn new(job: &str) -> Result<Self, JsError> {
        Ok(Self { job: serde_json::from_str(job)?, bench: lab::Bench::default() })
    }

    /// Gives the outcome as JSON.
    pub fn run(&mut self, part: usize) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.bench.run(&self.job, part))?)
    }
}
