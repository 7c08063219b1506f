//! Turns a level from Tiled, LDtk or the Moving AI benchmarks into a scenario.
//!
//! Each format is [`read`] into a [`Level`]. Some of its layers and tiles are then taken for
//! [`Walls`], by a guess or by the user, and [`Level::convert`] writes the text.

mod clues;
mod files;
mod ldtk;
mod level;
pub mod moving_ai;
mod names;
mod plan;
mod problem;
mod raster;
mod scenario;
pub mod session;
mod tiled;
mod walls;

use serde::Deserialize;
use serde::de::IgnoredAny;

use files::Document;
pub use files::{Opener, base_name};
pub use level::Level;
pub use problem::Problem;
pub use scenario::Import;
pub use walls::{Source, Walls};

/// Reads a map, whose format is told by what it holds and not by its name.
pub fn read(name: &str, bytes: &[u8], level: Option<&str>, open: Opener) -> Result<Level, Problem> {
    let (map, mut files) = (Document::new(name, bytes)?, files::Files::new(open));
    let format = Format::of(&map)?;
    match format {
        Format::Ldtk | Format::LdtkLevel => ldtk::read(&map, format, level, &mut files),
        _ if level.is_some() => Err(map.problem("only an LDtk project has levels to choose from")),
        Format::Tiled => tiled::read(&map, &mut files),
        Format::MovingAi => moving_ai::read(&map),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Tiled,
    Ldtk,
    /// One that was saved apart from its project.
    LdtkLevel,
    MovingAi,
}

const NOT_A_MAP: &str = "this is not a map from Tiled, LDtk or Moving AI";
const ONLY_A_PART: &str = "this is a tileset or template; open the map that uses it";

impl Format {
    fn of(file: &Document) -> Result<Self, Problem> {
        match file.text.trim_start().chars().next() {
            None => Err(file.problem("this file is empty")),
            Some('<') => Ok(Self::Tiled),
            Some('{') => Self::of_json(file),
            _ if moving_ai::has_header(&file.text) => Ok(Self::MovingAi),
            _ => Err(file.problem(NOT_A_MAP)),
        }
    }

    fn of_json(file: &Document) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Keys {
            layers: Option<IgnoredAny>,
            tilewidth: Option<IgnoredAny>,
            object: Option<IgnoredAny>,
            defs: Option<IgnoredAny>,
            layer_instances: Option<IgnoredAny>,
        }
        match file.json()? {
            Keys { defs: Some(_), .. } => Ok(Self::Ldtk),
            Keys { layer_instances: Some(_), .. } => Ok(Self::LdtkLevel),
            Keys { layers: Some(_), tilewidth: Some(_), .. } => Ok(Self::Tiled),
            Keys { tilewidth: None, object: None, .. } => Err(file.problem(NOT_A_MAP)),
            _ => Err(file.problem(ONLY_A_PART)),
        }
    }
}
