//! The page's code as a worker runs it. `web/ts/worker.ts` is the other side.

use glassmind::unstable::lab::{self, Job};
use wasm_bindgen::prelude::*;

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
