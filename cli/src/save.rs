//! Save files.

use std::path::Path;

use glassmind::World;
use glassmind_lang::base::limits;

use crate::Stop;
use crate::files::{self, refusal};

fn read(path: &Path) -> Result<String, Stop> {
    Ok(files::read_text(path, "a save", limits::SAVE_BYTES)?.1)
}

/// A save replaces nothing but another save. That is told by what the file holds, so no other
/// name for it, and no link, gets round this.
pub fn check_target(path: &Path) -> Result<(), Stop> {
    let is_save =
        |text: String| text.trim_start().starts_with('{') && text.contains("\"glassmind_save\"");
    let why = match files::replaceable(path) {
        Err(error) => error.to_string(),
        Ok(_) if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("glass")) => {
            "that is the name of a scenario; end it in `.glassave`".into()
        }
        Ok(Some(old)) if old.len() > 0 && !read(path).is_ok_and(is_save) => {
            "that file is not a save, and would be lost; choose another name".into()
        }
        Ok(_) => return Ok(()),
    };
    Err(refusal(path, format!("cannot save: {why}")))
}

pub fn store(world: &World, path: &Path) -> Result<(), Stop> {
    check_target(path)?;
    files::write(path, world.save().as_bytes())
        .map_err(|error| refusal(path, format!("cannot save: {error}")))
}
