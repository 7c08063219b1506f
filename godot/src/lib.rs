//! The native library inside the Godot add-on, over the engine's promised API alone. Its only
//! callers are the add-on's scripts. A world never calls a script, so a script may call it at any time.

mod events;
mod files;
mod inputs;
mod loader;
mod reading;
mod running;
mod values;

#[expect(unsafe_code, reason = "Godot's entry point is a C function")]
mod entry {
    use godot::prelude::*;

    struct Glassmind;

    #[gdextension]
    unsafe impl ExtensionLibrary for Glassmind {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::loader::install();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::loader::uninstall();
            }
        }
    }
}
