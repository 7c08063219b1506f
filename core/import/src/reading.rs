use crate::files::{Document, Files, Opener};
use crate::format::Format;
use crate::level::Level;
use crate::problem::Problem;
use crate::{ldtk, moving_ai, tiled};

/// Reads a map, whose format is told by what it holds and not by its name.
pub fn read(name: &str, bytes: &[u8], level: Option<&str>, open: Opener) -> Result<Level, Problem> {
    let (map, mut files) = (Document::new(name, bytes)?, Files::new(open));
    let format = Format::of(&map)?;
    match format {
        Format::Ldtk | Format::LdtkLevel => ldtk::read(&map, format, level, &mut files),
        _ if level.is_some() => Err(map.problem("only an LDtk project has levels to choose from")),
        Format::Tiled => tiled::read(&map, &mut files),
        Format::MovingAi => moving_ai::read(&map),
    }
}
