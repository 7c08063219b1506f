//! Starting, stepping and keeping a world.

use std::time::Duration;

use glassmind::{Input, World};
use godot::prelude::*;

use crate::files::GlassmindFiles;
use crate::values::text;

/// A world, without the nodes that a game uses it through.
#[derive(GodotClass)]
#[class(no_init)]
pub struct GlassmindCore {
    pub world: World,
    /// How many of the world's events have been handed over.
    pub told: usize,
}

#[godot_api]
impl GlassmindCore {
    /// Null if the files have errors. A negative seed means the scenario's own.
    #[func]
    fn start(mut files: Gd<GlassmindFiles>, seed: i64) -> Option<Gd<Self>> {
        let program = files.bind_mut().compile()?;
        let seeded = |seed| World::with_seed(&program, seed);
        Some(Self::of(u64::try_from(seed).map_or_else(|_| World::new(&program), seeded)))
    }

    /// A core, or else why there is none.
    #[func]
    fn restore(saved: String) -> Variant {
        match World::restore(&saved) {
            Ok(world) => Self::of(world).to_variant(),
            Err(error) => text(error.to_string()).to_variant(),
        }
    }

    /// Gives why it was refused, if it was.
    #[func]
    fn edit(&mut self, mut files: Gd<GlassmindFiles>) -> GString {
        let Some(program) = files.bind_mut().compile() else {
            return text("the edited scenario has errors");
        };
        let outcome = self.world.apply(&Input::EditProject(program.project().clone()));
        outcome.err().map(|error| text(error.to_string())).unwrap_or_default()
    }

    #[func]
    fn step(&mut self) {
        self.world.step();
        self.told = 0;
    }

    #[func]
    fn save(&self) -> String {
        self.world.save()
    }

    /// With 0 it stops. Gives false if the seconds are no length of time.
    #[func]
    fn record(&mut self, seconds: f64) -> bool {
        match Duration::try_from_secs_f64(seconds) {
            Ok(Duration::ZERO) => self.world.stop_recording(),
            Ok(keep) => self.world.record(keep),
            Err(_) => return false,
        }
        true
    }

    #[func]
    fn recording(&self) -> PackedByteArray {
        self.world.recording().unwrap_or_default().into()
    }

    #[func]
    fn memories(&self) -> String {
        self.world.memories().unwrap_or_default()
    }

    #[func]
    fn state_hash(&self) -> String {
        format!("{:016x}", self.world.hash())
    }
}

impl GlassmindCore {
    fn of(world: World) -> Gd<Self> {
        Gd::from_object(Self { world, told: 0 })
    }
}
