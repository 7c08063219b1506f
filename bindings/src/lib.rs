//! The WebAssembly inside the npm package, over the core's promised API alone. Its only caller is
//! `js/`, which checks the type of every argument first, and declares these exports in `core.d.ts`.

mod headroom;
mod outward;

use glassmind::{Body, EntityId, Input, InputError, Point, Program, RequestId, World};
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

use outward::{BodyFacts, Happening, Mistake, Occasion, Outcome, Petition};

#[wasm_bindgen]
pub struct Core {
    world: World,
    /// The types of event that anyone listens to. A crowd raises too many to hand over the rest.
    wanted: Vec<String>,
}

/// What a call throws: a message, or a list of mistakes in a scenario.
type Thrown = JsValue;

#[wasm_bindgen]
impl Core {
    pub fn load(text: &str, seed: Option<u64>) -> Result<Core, Thrown> {
        let program = Program::compile(text).map_err(|error| mistakes(error.diagnostics()))?;
        let world =
            seed.map_or_else(|| World::new(&program), |seed| World::with_seed(&program, seed));
        Ok(Self { world, wanted: Vec::new() })
    }

    pub fn restore(saved: &str) -> Result<Core, Thrown> {
        let world = World::restore(saved).map_err(|error| error.to_string())?;
        Ok(Self { world, wanted: Vec::new() })
    }

    pub fn save(&self) -> String {
        self.world.save()
    }

    pub fn memories(&self) -> Option<String> {
        self.world.memories()
    }

    pub fn hash(&self) -> String {
        format!("{:016x}", self.world.hash())
    }

    pub fn step(&mut self) {
        self.world.step();
        headroom::keep();
    }

    pub fn apply(&mut self, input: JsValue) -> Result<(), Thrown> {
        self.world.apply(&from_value(input)?).map_err(refusal)
    }

    pub fn spawn(&mut self, kind: &str, x: f64, y: f64, facing: f64) -> Result<u32, Thrown> {
        self.world.spawn(kind, Point::new(x, y), facing).map(u32::from).map_err(refusal)
    }

    /// Makes every move that can be made, and then throws for the first that could not.
    pub fn move_all(&mut self, ids: &[u32], xy: &[f64], headings: &[f64]) -> Result<(), Thrown> {
        let mut result = Ok(());
        for (index, (&id, &[x, y])) in ids.iter().zip(xy.as_chunks().0).enumerate() {
            let input = Input::Move(id.into(), Point::new(x, y), headings.get(index).copied());
            let moved = self.world.apply(&input);
            result = result
                .and(moved.map_err(|why| format!("the body with id {id} cannot move: {why}")));
        }
        Ok(result?)
    }

    pub fn listen(&mut self, types: Vec<String>) {
        self.wanted = types;
    }

    pub fn events(&self) -> JsValue {
        let events = self.world.events().iter().filter_map(|event| {
            let happening = Happening::of(&self.world, event);
            let is_wanted = self.wanted.iter().any(|name| name == "*" || name == happening.name());
            is_wanted.then(|| Occasion::of(&self.world, event, happening))
        });
        js(&events.collect::<Vec<_>>())
    }

    pub fn requests(&self) -> JsValue {
        js(&self.world.requests().map(Petition::from).collect::<Vec<_>>())
    }

    pub fn is_awaited(&self, request: JsValue) -> Result<bool, Thrown> {
        Ok(self.world.request(from_value::<RequestId>(request)?).is_some())
    }

    pub fn taken_over(&self) -> Vec<String> {
        self.world.taken_over().map(String::from).collect()
    }

    pub fn tick(&self) -> f64 {
        self.world.tick() as f64
    }

    pub fn title(&self) -> String {
        self.world.program().title().into()
    }

    pub fn text(&self) -> String {
        self.world.program().text().into()
    }

    pub fn warnings(&self) -> JsValue {
        mistakes(self.world.program().warnings())
    }

    pub fn ending(&self) -> JsValue {
        js(&self.world.ending().map(Outcome::from))
    }

    pub fn width(&self) -> usize {
        self.world.size().0
    }

    pub fn height(&self) -> usize {
        self.world.size().1
    }

    pub fn terrain(&self, x: f64, y: f64) -> JsValue {
        js(&self.world.terrain(Point::new(x, y)))
    }

    pub fn variable(&self, of: Option<u32>, name: &str) -> Result<JsValue, Thrown> {
        Ok(js(&self.world.variable(of.map(EntityId::from), name).map_err(refusal)?))
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.world.entity(name).map(|body| body.id().into())
    }

    pub fn has(&self, id: u32) -> bool {
        self.world.get(id.into()).is_some()
    }

    pub fn body(&self, id: u32) -> JsValue {
        js(&self.world.get(id.into()).map(|body| BodyFacts::of(&self.world, body)))
    }

    pub fn sees(&self, id: u32, other: u32) -> bool {
        self.world.get(id.into()).is_some_and(|body| body.sees(other.into()))
    }

    pub fn explain(&self, id: u32) -> String {
        self.world.explain(id.into()).unwrap_or_default()
    }

    pub fn cone(&self, id: u32) -> Vec<f64> {
        pairs(self.world.cone(id.into()).into_iter().flatten())
    }

    pub fn ids(&self) -> Vec<u32> {
        self.world.entities().map(|body| body.id().into()).collect()
    }

    pub fn positions(&self) -> Vec<f64> {
        pairs(self.world.entities().map(Body::position))
    }

    pub fn headings(&self) -> Vec<f64> {
        self.world.entities().map(Body::heading).collect()
    }

    pub fn driven(&self) -> Vec<u32> {
        self.world.wanted_velocities().map(|(id, _)| id.into()).collect()
    }

    pub fn velocities(&self) -> Vec<f64> {
        pairs(self.world.wanted_velocities().map(|(_, velocity)| velocity))
    }
}

fn pairs(points: impl Iterator<Item = Point>) -> Vec<f64> {
    points.flat_map(|point| [point.x, point.y]).collect()
}

fn js(data: &impl Serialize) -> JsValue {
    data.serialize(&Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

fn mistakes(found: &[glassmind::Diagnostic]) -> JsValue {
    js(&found.iter().map(Mistake::from).collect::<Vec<_>>())
}

fn refusal(error: InputError) -> Thrown {
    match error {
        InputError::Invalid(found) => mistakes(&found),
        other => other.to_string().into(),
    }
}
