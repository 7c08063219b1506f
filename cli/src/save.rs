//! Save files.

use std::fs;
use std::path::Path;

use glassmind::World;
use glassmind::unstable::base::{decode, limits};

use crate::{Stop, scenario};

pub fn load(path: &Path) -> Result<World, Stop> {
    let refuse = |why: String| Stop::BadInput(format!("{}: error: {why}", path.display()));
    let bytes = scenario::read(path, limits::SAVE_BYTES)?;
    if bytes.len() > limits::SAVE_BYTES {
        return Err(refuse(format!("a save may be at most {} MB", limits::SAVE_BYTES >> 20)));
    }
    let text = decode(&bytes).ok_or_else(|| refuse("this is not a Glassmind save".into()))?;
    World::resume(&text).map_err(refuse)
}

/// Writes beside the file and then renames, so that a failure leaves an earlier save whole.
pub fn store(world: &World, path: &Path) -> Result<(), Stop> {
    let refuse = |why: &dyn std::fmt::Display| {
        Stop::BadInput(format!("{}: error: cannot save: {why}", path.display()))
    };
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("glass")) {
        return Err(refuse(&"that is the name of a scenario; end it in `.glassave`"));
    }
    let unfinished = path.with_added_extension("part");
    let result = fs::write(&unfinished, world.save()).and_then(|()| fs::rename(&unfinished, path));
    result.map_err(|error| {
        let _ = fs::remove_file(&unfinished);
        refuse(&error)
    })
}
