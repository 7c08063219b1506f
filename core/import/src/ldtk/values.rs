//! Which values of an IntGrid are walls.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Layer, LayerDefinition};
use crate::clues::{self, Clue};
use crate::level::{Tile, Tileset};
use glassmind_lang::base::limits;
use glassmind_lang::base::words::shorten;

/// A tile for each value that the layer uses.
pub fn read(layer: &Layer, definition: Option<&LayerDefinition>) -> Tileset {
    let name = |identifier: &Option<String>| shorten(identifier.as_deref().unwrap_or(""), 100);
    let groups = definition.iter().flat_map(|it| &it.int_grid_values_groups);
    let groups: BTreeMap<_, _> = groups.map(|it| (it.uid, name(&it.identifier))).collect();
    // The name of each value, and of its group.
    let names: BTreeMap<_, _> = (definition.iter().flat_map(|it| &it.int_grid_values))
        .map(|it| {
            let group = groups.get(&it.group_uid).cloned().unwrap_or_default();
            (it.value, [name(&it.identifier), group])
        })
        .collect();
    let is_wall = |name: &String| clues::of_name(name).is_some_and(|clue| clue <= Clue::Named);
    let layer_name = shorten(&layer.identifier, 100);
    let is_for_walls = is_wall(&layer_name);
    // Where the author has said which values are walls, the rest are less likely to be.
    let has_wall_group = names.values().any(|[_, group]| is_wall(group));
    let has_wall_value = names.values().any(|[own, _]| is_wall(own));

    let used: BTreeSet<_> = layer.int_grid_csv.iter().copied().filter(|&it| it != 0).collect();
    let tile = |&value: &u32| {
        let both = names.get(&value).cloned().unwrap_or_default();
        let any = |test: &dyn Fn(&String) -> bool| both.iter().any(test);
        let is_denied = |name: &String| clues::of_name(name) == Some(Clue::Denied);
        let is_likely = is_for_walls
            && !has_wall_group
            && !any(&|name| clues::PASSED_THROUGH.is_in(name))
            && (!has_wall_value || clues::STONEWORK.is_in(&both[0]));
        let is_usual = value == 1 && both[0].is_empty() && definition.is_some();
        let (clue, is_presumed) = match () {
            () if is_denied(&both[0]) => (None, false),
            () if any(&is_wall) => (Some(Clue::Stated), false),
            () if any(&|name| is_denied(name) || clues::FLOOR.is_in(name)) => (None, false),
            () if is_likely => (Some(Clue::Stated), used.len() > 1 && !is_usual),
            () => (Some(Clue::Slight), true),
        };
        let [name, _] = both;
        (value, Tile { name, clue, is_presumed, ..Tile::default() })
    };
    let tiles = used.iter().take(limits::LAYER_TILES).map(tile).collect();
    Tileset { name: layer_name, tiles, ..Tileset::default() }
}
