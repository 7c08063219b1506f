//! The WebAssembly inside the npm package, over the core's promised API alone. Its only caller is
//! `js/`, which checks the type of every argument first. `js/core.d.ts` is generated from it.

mod goals;
mod headroom;
mod inputs;
mod outward;
mod values;

use std::time::Duration;

use glassmind::{EntityId, InputError, Point, Program, Project, Topic, World};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use outward::{Appearance, Body, Diagnostic, Ending, Event, Happening, Request};
use values::{Terrain, Value};

#[wasm_bindgen]
pub struct Core {
    world: World,
    /// The types of event that anyone listens to. A crowd raises too many to hand over the rest.
    wanted: Vec<String>,
    /// How many events the world had before its last input.
    earlier_events: usize,
}

/// What a call throws: a message, or a list of mistakes in a scenario.
type Thrown = JsValue;

#[wasm_bindgen]
impl Core {
    pub fn load(paths: Vec<String>, texts: Vec<String>, seed: Option<u64>) -> Result<Core, Thrown> {
        let program = Program::compile_project(&project(&paths, &texts))
            .map_err(|error| mistakes(error.diagnostics()))?;
        let world =
            seed.map_or_else(|| World::new(&program), |seed| World::with_seed(&program, seed));
        Ok(Self { world, wanted: Vec::new(), earlier_events: 0 })
    }

    pub fn restore(saved: &str) -> Result<Core, Thrown> {
        let world = World::restore(saved).map_err(|error| error.to_string())?;
        Ok(Self { world, wanted: Vec::new(), earlier_events: 0 })
    }

    pub fn save(&self) -> String {
        self.world.save()
    }

    pub fn record(&mut self, seconds: f64) {
        self.world.record(Duration::from_secs_f64(seconds));
    }

    pub fn stop_recording(&mut self) {
        self.world.stop_recording();
    }

    pub fn is_recording(&self) -> bool {
        self.world.is_recording()
    }

    pub fn recording(&self) -> Option<Vec<u8>> {
        self.world.recording()
    }

    pub fn memories(&self) -> Option<String> {
        self.world.memories()
    }

    pub fn hash(&self) -> String {
        format!("{:016x}", self.world.hash())
    }

    pub fn step(&mut self) {
        self.world.step();
        self.earlier_events = 0;
        headroom::keep();
    }

    pub fn listen(&mut self, types: Vec<String>) {
        self.wanted = types;
    }

    /// Those of the last step or input alone.
    pub fn events(&self) -> Vec<Ts<Event>> {
        let wants = |sort: &str| self.wanted.iter().any(|name| name == "*" || name == sort);
        // These are the commonest, and their arguments would be copied for nothing.
        let may_be_wanted = |event: &&glassmind::Event| match event.topic() {
            Topic::Goal => wants("goal"),
            Topic::Step => ["step", "requested", "other"].into_iter().any(wants),
            _ => true,
        };
        let recent = self.world.events()[self.earlier_events..].iter();
        let events = recent.filter(may_be_wanted).filter_map(|event| {
            let happening = Happening::of(&self.world, event);
            wants(happening.name()).then(|| js(Event::of(&self.world, event, happening)))
        });
        events.collect()
    }

    pub fn requests(&self) -> Vec<Ts<Request>> {
        self.world.requests().map(js).collect()
    }

    pub fn is_awaited(&self, request: f64) -> bool {
        self.world.request(inputs::request_id(request)).is_some()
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

    pub fn paths(&self) -> Vec<String> {
        self.world.program().project().files().map(|(path, _)| path.into()).collect()
    }

    pub fn texts(&self) -> Vec<String> {
        self.world.program().project().files().map(|(_, text)| text.into()).collect()
    }

    pub fn warnings(&self) -> Vec<Ts<Diagnostic>> {
        self.world.program().warnings().iter().map(js).collect()
    }

    pub fn ending(&self) -> Option<Ts<Ending>> {
        self.world.ending().map(js)
    }

    pub fn width(&self) -> usize {
        self.world.size().0
    }

    pub fn height(&self) -> usize {
        self.world.size().1
    }

    pub fn terrain(&self, x: f64, y: f64) -> Ts<Terrain> {
        js(self.world.terrain(Point::new(x, y)))
    }

    pub fn variable(&self, of: Option<u32>, name: &str) -> Result<Ts<Value>, Thrown> {
        self.world.variable(of.map(EntityId::from), name).map(js).map_err(refusal)
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.world.entity(name).map(|body| body.id().into())
    }

    pub fn has(&self, id: u32) -> bool {
        self.world.get(id.into()).is_some()
    }

    pub fn body(&self, id: u32) -> Option<Ts<Body>> {
        self.world.get(id.into()).map(|body| js(Body::of(&self.world, body)))
    }

    pub fn appearance(&self, id: u32) -> Option<Ts<Appearance>> {
        self.world.appearance(id.into()).map(js)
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

    pub fn light(&self, x: f64, y: f64) -> f64 {
        self.world.light(Point::new(x, y))
    }

    pub fn light_map(&self) -> Vec<f64> {
        self.world.light_map()
    }

    pub fn exposure(&self, id: u32) -> f64 {
        self.world.exposure(id.into())
    }

    pub fn would_see(&self, id: u32, x: f64, y: f64) -> bool {
        self.world.would_see(id.into(), Point::new(x, y))
    }

    pub fn view(&self, id: u32) -> Vec<f64> {
        pairs(self.world.view(id.into()).into_iter())
    }

    pub fn awareness(&self, id: u32, other: u32) -> f64 {
        self.world.awareness(id.into(), other.into())
    }

    pub fn likely_spot(&self, id: u32, quarry: u32) -> Vec<f64> {
        pairs(self.world.likely_spot(id.into(), quarry.into()).into_iter())
    }

    pub fn belief(&self, id: u32, quarry: u32) -> Vec<f64> {
        let cells = self.world.belief(id.into(), quarry.into()).into_iter();
        cells.flat_map(|(at, heat)| [at.x, at.y, heat]).collect()
    }

    pub fn ids(&self) -> Vec<u32> {
        self.world.entities().map(|body| body.id().into()).collect()
    }

    pub fn positions(&self) -> Vec<f64> {
        pairs(self.world.entities().map(glassmind::Body::position))
    }

    pub fn headings(&self) -> Vec<f64> {
        self.world.entities().map(glassmind::Body::heading).collect()
    }

    pub fn driven(&self) -> Vec<u32> {
        self.world.wanted_velocities().map(|(id, _)| id.into()).collect()
    }

    pub fn velocities(&self) -> Vec<f64> {
        pairs(self.world.wanted_velocities().map(|(_, velocity)| velocity))
    }
}

/// The first file is the opened one, and keeps its text even if its path comes again.
fn project(paths: &[String], texts: &[String]) -> Project {
    let files = paths.iter().zip(texts);
    let all = files.fold(Project::new(&paths[0], ""), |all, (path, text)| all.with(path, text));
    all.with_text(&texts[0])
}

fn pairs(points: impl Iterator<Item = Point>) -> Vec<f64> {
    points.flat_map(|point| [point.x, point.y]).collect()
}

fn js<T: Tsify + Serialize>(data: impl Into<T>) -> Ts<T> {
    data.into().into_ts().expect("plain data serialises")
}

fn mistakes(found: &[glassmind::Diagnostic]) -> Thrown {
    let each = found.iter().map(|found| js::<Diagnostic>(found).js_value());
    each.collect::<Vec<_>>().into()
}

fn refusal(error: InputError) -> Thrown {
    match error {
        InputError::Invalid(found) => mistakes(&found),
        other => other.to_string().into(),
    }
}
