//! Telling which editor a file is from.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::files::Document;
use crate::moving_ai;
use crate::problem::Problem;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Tiled,
    Ldtk,
    /// One that was saved apart from its project.
    LdtkLevel,
    MovingAi,
}

pub const NOT_A_MAP: &str = "this is not a map from Tiled, LDtk or Moving AI";
pub const ONLY_A_PART: &str = "this is a tileset or template; open the map that uses it";

impl Format {
    pub fn of(file: &Document) -> Result<Self, Problem> {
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
