//! What a level's objects become: rooms, routes, kinds and entities.

mod bodies;
mod locks;
mod names;
mod places;
mod roster;

use std::collections::BTreeMap;

pub use bodies::text;
pub use names::{Name, spell};
pub use places::{Plan, PlannedEntity};

use crate::declared::Declared;
use crate::legend::Legend;
use crate::level::Level;
use crate::problem::listed;
use crate::raster::Raster;
use glassmind_lang::base::words::counted;
use names::Names;
use places::{Planner, Remark};
use roster::Roster;

/// `kept` are names that are to stay, by their tags.
pub fn plan(
    level: &Level,
    legend: &Legend,
    declared: &Declared,
    raster: &mut Raster,
    kept: BTreeMap<String, String>,
) -> Result<Plan, String> {
    let roster = Roster::of(level, legend, declared)?;
    let mut planner = Planner::new(&roster, declared, raster, Names::new(&declared.names, kept));
    planner.place_all();
    planner.write_bodies();
    let notes = planner.remarks.iter().map(|(&remark, about)| note(remark, about)).collect();
    Ok(Plan { notes, ..planner.plan })
}

fn note(remark: Remark, about: &[String]) -> String {
    let what = match remark {
        Remark::Unnamed => {
            return format!("left out {} with no name", counted(about.len(), "shape"));
        }
        Remark::Moved => "moved to the nearest open cell",
        Remark::Lost => "left out, being deep in a wall or off the map",
        Remark::CutIntoWall => "opened the wall under these doors",
        Remark::Keyless => "doors need these keys, which are not in the level",
        Remark::Dangling => "set to `none`, as what they refer to is not in the level",
        Remark::NoSuchRoute => "kept as text, as no route has that name",
        Remark::Unfit => {
            "given names that end in `_1`, as the built-in of their name cannot take the value"
        }
        Remark::CutShort => "cut short, being too long",
    };
    format!("{what}: {}", listed(about, 6))
}
