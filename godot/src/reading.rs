//! What a game reads. An entity that is not in the world reads as nothing.

use glassmind::{Body, Readout};
use godot::prelude::*;

use crate::running::GlassmindCore;
use crate::values::{TERRAINS, entity, number, outward, point, text, vector, vectors};

#[godot_api(secondary)]
impl GlassmindCore {
    #[func]
    fn tick(&self) -> i64 {
        self.world.tick() as i64
    }

    #[func]
    fn title(&self) -> GString {
        text(self.world.program().title())
    }

    #[func]
    fn ending(&self) -> VarDictionary {
        let ending = self.world.ending();
        ending.map(|it| vdict! { "won" => it.won, "why" => &text(it.why) }).unwrap_or_default()
    }

    #[func]
    fn size(&self) -> Vector2i {
        let (width, height) = self.world.size();
        Vector2i::new(width as i32, height as i32)
    }

    #[func]
    fn terrain(&self, at: Vector2) -> u8 {
        let terrain = self.world.terrain(point(at));
        TERRAINS.iter().position(|&it| it == terrain).unwrap_or(TERRAINS.len() - 1) as u8
    }

    #[func]
    fn light(&self, at: Vector2) -> f64 {
        self.world.light(point(at))
    }

    #[func]
    fn light_map(&self) -> PackedFloat32Array {
        self.world.light_map().into_iter().map(|light| light as f32).collect()
    }

    /// `{ "value": … }` or `{ "refusal": why }`. With a null id, it is a shared variable.
    #[func]
    fn variable(&self, of: Variant, name: String) -> VarDictionary {
        match self.world.variable(of.try_to().ok().map(entity), &name) {
            Ok(value) => vdict! { "value" => &outward(&value) },
            Err(error) => vdict! { "refusal" => &text(error.to_string()) },
        }
    }

    #[func]
    fn ids(&self) -> PackedInt64Array {
        self.world.entities().map(|body| number(body.id())).collect()
    }

    /// -1 if nobody has the name.
    #[func]
    fn find(&self, name: String) -> i64 {
        self.world.entity(&name).map_or(-1, |body| number(body.id()))
    }

    #[func]
    fn has(&self, id: i64) -> bool {
        self.body(id).is_some()
    }

    #[func]
    fn name_of(&self, id: i64) -> GString {
        text(self.body(id).map_or("", Body::name))
    }

    #[func]
    fn kind(&self, id: i64) -> GString {
        text(self.body(id).map_or("", Body::kind))
    }

    #[func]
    fn position(&self, id: i64) -> Vector2 {
        self.body(id).map(|body| vector(body.position())).unwrap_or_default()
    }

    #[func]
    fn heading(&self, id: i64) -> f64 {
        self.body(id).map_or(0.0, Body::heading)
    }

    #[func]
    fn gaze(&self, id: i64) -> f64 {
        self.body(id).map_or(0.0, Body::gaze)
    }

    #[func]
    fn is_alive(&self, id: i64) -> bool {
        self.body(id).is_some_and(Body::is_alive)
    }

    #[func]
    fn is_creature(&self, id: i64) -> bool {
        self.body(id).is_some_and(Body::is_creature)
    }

    #[func]
    fn is_player(&self, id: i64) -> bool {
        self.body(id).is_some_and(Body::is_player)
    }

    /// -1 if nobody carries it.
    #[func]
    fn carrier(&self, id: i64) -> i64 {
        self.body(id).and_then(Body::carrier).map_or(-1, number)
    }

    #[func]
    fn activity(&self, id: i64) -> String {
        self.world.activity(entity(id)).unwrap_or_default()
    }

    #[func]
    fn explain(&self, id: i64) -> String {
        self.world.explain(entity(id)).unwrap_or_default()
    }

    #[func]
    fn appearance(&self, id: i64) -> VarDictionary {
        let Some(looks) = self.world.appearance(entity(id)) else { return VarDictionary::new() };
        let colour = looks.colour.and_then(|colour| Color::from_string(&colour));
        vdict! {
            "icon" => &text(looks.icon.unwrap_or_default()),
            "colour" => &colour.map(|colour| colour.to_variant()).unwrap_or_default(),
            "readouts" => &looks.readouts.iter().map(readout).collect::<VarArray>(),
            "errors" => &looks.errors.iter().map(text).collect::<PackedStringArray>(),
        }
    }

    #[func]
    fn sees(&self, id: i64, other: i64) -> bool {
        self.body(id).is_some_and(|body| body.sees(entity(other)))
    }

    #[func]
    fn cone(&self, id: i64) -> PackedVector2Array {
        vectors(self.world.cone(entity(id)).unwrap_or_default())
    }

    #[func]
    fn route(&self, id: i64) -> PackedVector2Array {
        vectors(self.world.route(entity(id)))
    }

    #[func]
    fn exposure(&self, id: i64) -> f64 {
        self.world.exposure(entity(id))
    }

    #[func]
    fn would_see(&self, id: i64, at: Vector2) -> bool {
        self.has(id) && self.world.would_see(entity(id), point(at))
    }

    #[func]
    fn view(&self, id: i64) -> PackedVector2Array {
        self.body(id).map(|body| vectors(self.world.view(body.id()))).unwrap_or_default()
    }

    #[func]
    fn awareness(&self, id: i64, other: i64) -> f64 {
        self.world.awareness(entity(id), entity(other))
    }

    /// A point, or null.
    #[func]
    fn likely_spot(&self, id: i64, quarry: i64) -> Variant {
        let spot = self.world.likely_spot(entity(id), entity(quarry));
        spot.map(|at| vector(at).to_variant()).unwrap_or_default()
    }

    /// Each cell's heat.
    #[func]
    fn belief(&self, id: i64, quarry: i64) -> VarDictionary {
        let mut heats = VarDictionary::new();
        for (at, heat) in self.world.belief(entity(id), entity(quarry)) {
            heats.set(vector(at).to_vector2i(), heat);
        }
        heats
    }

    /// By id, for each body that the game drives.
    #[func]
    fn velocities(&self) -> VarDictionary {
        let mut velocities = VarDictionary::new();
        for (id, velocity) in self.world.wanted_velocities() {
            velocities.set(number(id), vector(velocity));
        }
        velocities
    }

    #[func]
    fn taken_over(&self) -> PackedStringArray {
        self.world.taken_over().map(text).collect()
    }

    #[func]
    fn is_awaited(&self, request: i64) -> bool {
        self.world.request((request as u64).into()).is_some()
    }
}

impl GlassmindCore {
    fn body(&self, id: i64) -> Option<Body<'_>> {
        self.world.get(entity(id))
    }
}

fn readout(Readout { name, text: printed, share, .. }: &Readout) -> Variant {
    let share = share.map(|share| share.to_variant()).unwrap_or_default();
    vdict! { "name" => &text(name), "text" => &text(printed), "share" => &share }.to_variant()
}
