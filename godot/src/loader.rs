//! Makes `.glass` files resources. A loader in a script would be found only after the editor's first
//! scan, and an export from a fresh checkout would then leave the files out.

use std::cell::Cell;

use godot::classes::{FileAccess, GDScript, IResourceFormatLoader, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;

use crate::files::GlassmindFiles;
use crate::values::text;

const SCRIPT: &str = "res://addons/glassmind/scenario.gd";

thread_local! {
    static INSTALLED: Cell<Option<Gd<GlassmindLoader>>> = const { Cell::new(None) };
}

pub fn install() {
    let loader = GlassmindLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    INSTALLED.set(Some(loader));
}

pub fn uninstall() {
    if let Some(loader) = INSTALLED.take() {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

#[derive(GodotClass)]
#[class(init, tool, base = ResourceFormatLoader)]
struct GlassmindLoader;

#[godot_api]
impl IResourceFormatLoader for GlassmindLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [text("glass")].into()
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if_scenario(&path, "Resource")
    }

    fn get_resource_script_class(&self, path: GString) -> GString {
        if_scenario(&path, "GlassmindScenario")
    }

    /// An export of selected scenes takes the includes from here.
    fn get_dependencies(&self, path: GString, _add_types: bool) -> PackedStringArray {
        let files = GlassmindFiles::gather(path.to_string(), FileAccess::get_file_as_bytes(&path));
        files.bind().files().skip(1).map(|(path, _)| path).collect()
    }

    /// A file with mistakes loads too, so that its scene still opens.
    fn load(&self, path: GString, _original: GString, _threads: bool, _cache: i32) -> Variant {
        let bytes = FileAccess::get_file_as_bytes(&path);
        match (FileAccess::get_open_error(), try_load::<GDScript>(SCRIPT)) {
            (Error::OK, Ok(mut script)) => script.call("_of", vslice![bytes, path]),
            (Error::OK, Err(_)) => Error::ERR_FILE_MISSING_DEPENDENCIES.to_variant(),
            (error, _) => error.to_variant(),
        }
    }
}

fn if_scenario(path: &GString, answer: &str) -> GString {
    text(if path.ends_with(".glass") { answer } else { "" })
}
