//! The WebAssembly inside the npm package. Its only caller is `js/`, which checks every argument
//! first and declares these exports in `core.d.ts`.

use glassmind::{Input, Program, World};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Core(World);

#[wasm_bindgen]
impl Core {
    pub fn load(text: &str, seed: Option<u64>) -> Result<Core, JsError> {
        let program = Program::compile(text)?;
        Ok(Self(seed.map_or_else(|| World::new(&program), |seed| World::with_seed(&program, seed))))
    }

    pub fn restore(saved: &str) -> Result<Core, JsError> {
        World::resume(saved).map(Self).map_err(|why| JsError::new(&why))
    }

    pub fn save(&self) -> String {
        self.0.save()
    }

    pub fn step(&mut self) {
        self.0.step();
    }

    pub fn apply(&mut self, input: JsValue) -> Result<(), JsError> {
        Ok(self.0.apply(&serde_wasm_bindgen::from_value::<Input>(input)?)?)
    }

    pub fn hash(&self) -> String {
        format!("{:016x}", self.0.hash())
    }

    pub fn positions(&self) -> Vec<f64> {
        self.0.entities().flat_map(|body| [body.position().x, body.position().y]).collect()
    }
}
