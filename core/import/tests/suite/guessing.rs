//! Which layers, tiles and values are taken for walls, and where the guess says that it is unsure.

use super::tiled::{layer, objects, property, tileset, tmx};
use super::*;

fn doubts(level: &Level) -> Vec<String> {
    level.doubts().into_iter().map(|doubt| doubt.label).collect()
}

/// One cell for each value, which is a name or `name/group`.
fn int_grid(name: &str, values: &[&str]) -> Level {
    let (mut known, mut groups) = (Vec::new(), Vec::new());
    for (value, text) in (1..).zip(values) {
        let (name, group) = text.split_once('/').unwrap_or((text, ""));
        known.push(serde_json::json!({"value": value, "identifier": name, "groupUid": value}));
        groups.push(serde_json::json!({"uid": value, "identifier": group}));
    }
    let project = serde_json::json!({
        "defs": {"layers": [{"uid": 1, "intGridValues": known, "intGridValuesGroups": groups}]},
        "levels": [{"identifier": "A", "pxWid": values.len(), "pxHei": 1, "layerInstances": [{
            "__identifier": name, "__type": "IntGrid", "__cWid": values.len(), "__cHei": 1,
            "__gridSize": 1, "layerDefUid": 1, "intGridCsv": Vec::from_iter(1..=values.len()),
        }]}],
    });
    read(&project.to_string())
}

#[test]
fn every_value_of_a_collision_layer_is_a_wall_or_is_asked_about() {
    for (name, values, row, unsure) in [
        ("Collisions", &["dirt", "ladder", "stone"][..], "#.#", 3),
        ("Collisions", &["", ""], "##", 1),
        ("Collisions", &["floor", "crystal"], ".#", 1),
        ("Collisions", &["wall", "grass", "rock"], "#.#", 2),
        ("Ground", &["water/Solids", "moss", "oak/walls"], "#.#", 1),
        ("Collisions", &["stone/Not solid", "wall", "wall_torch"], ".#.", 1),
    ] {
        let level = int_grid(name, values);
        assert_eq!((&*rows(&guessed(&level)), doubts(&level).len()), (row, unsure), "{values:?}");
    }
}

#[test]
fn a_name_makes_walls_only_if_it_is_about_them() {
    let walls_in = |group: &str, name: &str| {
        let inner = layer(name, "1,0,0,0,0,0");
        walls(&tmx(&format!(r#"<group name="{group}">{inner}</group>"#))).starts_with('#')
    };
    for name in [
        "Walls",
        "wall_north",
        "Stone wall 2",
        "Walls and doors",
        "Wall no. 1",
        "SolidTiles",
        "not walkable",
    ] {
        assert!(walls_in("", name), "{name}");
    }
    for name in ["Wall torches", "Behind walls", "Solid colour", "Collision triggers", "Wallpaper"]
    {
        assert!(!walls_in("", name), "{name}");
    }
    for name in [
        "NoCollide",
        "nonsolid",
        "Non-blocking",
        "Walls (no collision)",
        "Collision off",
        "Floor",
        "Passable",
    ] {
        assert!(!walls_in("Walls", name), "{name}");
    }
}

#[test]
fn a_property_makes_walls_only_if_it_is_a_switch_for_them() {
    let is_wall = |name, value| {
        let set = tileset(&format!(r#"<tile id="0">{}</tile>"#, property(name, value)));
        walls(&tmx(&(set + &layer("Ground", "1,0,0,0,0,0")))).starts_with('#')
    };
    for (name, value) in [
        ("isSolid", "yes"),
        ("collides", "1"),
        ("ge_collide", "true"),
        ("type", "wall"),
        ("walkable", "0"),
    ] {
        assert!(is_wall(name, value), "{name}");
    }
    for (name, value) in [
        ("wall_jump", "true"),
        ("collision_layer", "1"),
        ("no_collision", "true"),
        ("wall_height", "1"),
    ] {
        assert!(!is_wall(name, value), "{name}");
    }
}

#[test]
fn walls_that_the_guess_passes_over_are_named_if_they_would_add_any() {
    let with = |more| read(&tmx(&(layer("Collisions", "1,1,0,0,0,0") + &layer("Walls", more))));
    assert_eq!(doubts(&with("2,2,2,0,0,0")), ["Walls"]);
    assert_eq!(doubts(&with("2,0,0,0,0,0")), [""; 0]);
    assert_eq!(doubts(&read(&tmx(&layer("Platforms", "1,0,0,0,0,0")))), ["Platforms"]);
}

#[test]
fn an_object_that_does_not_collide_is_no_wall_on_a_layer_of_walls() {
    let open =
        format!(r#"<object x="10" width="10" height="10">{}</object>"#, property("solid", "false"));
    let shapes = format!(r#"<object width="10" height="10"/>{open}"#);
    assert_eq!(walls(&tmx(&objects("Collisions", &shapes))), "#.. ...");
}

#[test]
fn a_large_tile_makes_walls_where_its_shape_is_drawn() {
    let set = r#"<tileset firstgid="1" tilewidth="20" tileheight="20"><tile id="0"><objectgroup>
                 <object x="10" width="10" height="10"/></objectgroup></tile></tileset>"#;
    // Plain, flipped across, flipped down, and turned a quarter clockwise.
    for (flips, expected) in
        [(0u32, ".#. ..."), (4, "#.. ..."), (2, "... .#."), (5, "... .#."), (1, "... #..")]
    {
        let tiles = layer("Props", &format!("0,0,0,{},0,0", flips << 29 | 1));
        assert_eq!(walls(&tmx(&(set.to_owned() + &tiles))), expected, "{flips}");
    }
}

#[test]
fn lines_stay_on_the_map_and_leave_their_gaps_whichever_way_they_run() {
    for (points, expected) in [
        ("30,20 0,20", "... ###"),
        ("30,20 30,0", "..# ..#"),
        ("20,10 10,10", "... .#."),
        ("10,10 10,0", ".#. ..."),
        ("0,0 20,20", "#.. .#."),
    ] {
        let line = format!(r#"<object><polyline points="{points}"/></object>"#);
        assert_eq!(walls(&tmx(&objects("Collisions", &line))), expected, "{points}");
    }
}

#[test]
fn the_collision_shape_of_a_coin_or_an_enemy_makes_no_wall() {
    let set =
        tileset(r#"<tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile>"#);
    let sprite = r#"<object id="3" gid="1" x="20" y="20" width="10" height="10"/>"#;
    let map = |tiles, sprites| {
        read(&tmx(&[&*set, &layer(tiles, "1,0,0,0,0,0"), &objects(sprites, sprite)].concat()))
    };
    assert_eq!(rows(&guessed(&map("Ground", "Props"))), "#.. ..#");
    let level = map("Coins", "Enemies");
    assert_eq!((&*rows(&guessed(&level)), doubts(&level)), ("... ...", vec!["Coins".into()]));
    assert_eq!(declarations(&guessed(&level)), ["actor npc_3 : creature at (2, 1)"]);
}
