use super::*;

pub const CAVES: (&str, &str) = ("caves.ldtk", include_str!("../../../../tests/maps/caves.ldtk"));
pub const DEEP: (&str, &str) =
    ("caves/Deep.ldtkl", include_str!("../../../../tests/maps/caves/Deep.ldtkl"));

#[test]
fn value_1_of_the_collisions_layer_is_wall_and_entities_keep_their_patrols() {
    let import = guessed(&read(CAVES.1));
    assert_eq!(rows(&import), "##.. #...");
    assert_eq!(
        declarations(&import),
        [
            "room Nest from (2, 0) to (3, 1)",
            "var Bat_1_patrol = [(1, 1), (3, 1), (3, 0)]",
            "kind Bat : creature",
            "actor Bat_1 : Bat at (1, 1) { var patrol = Bat_1_patrol; pursue follow_path(Bat_1_patrol) }",
            "thing Item_1 : item at (2, 0)",
        ]
    );
}

#[test]
fn the_grid_is_as_fine_as_the_finest_layer_of_walls() {
    let level = read(CAVES.1);
    let mut walls = level.layers_named("fine").unwrap();
    walls.extend(level.tiles_named("Collisions:2").unwrap());
    let import = with_walls(&level, walls);
    assert_eq!(rows(&import), "#.....## ......## ......## ......##");
    assert_eq!(declarations(&import)[0], "room Nest from (4, 0) to (7, 3)");
}

#[test]
fn a_level_is_chosen_by_name_and_may_be_in_a_file_of_its_own() {
    assert_eq!(rows(&guessed(&read_level(&[CAVES, DEEP], Some("deep")).unwrap())), ".#");
    assert_eq!(walls(DEEP.1), ".#");
    assert_eq!(read_level(&[CAVES], Some("Deep")).unwrap().missing, [DEEP.0]);
    let problem = read_level(&[CAVES], Some("Sky")).unwrap_err();
    assert_eq!(problem.message, "there is no level `Sky`; the levels are `Mouth` and `Deep`");
}

#[test]
fn levels_are_found_in_each_world() {
    let world = |name| format!(r#"{{"identifier": "{name}", "levels": [{}]}}"#, DEEP.1);
    let project = format!(r#"{{"defs": {{}}, "worlds": [{}, {}]}}"#, world("Day"), world("Night"));
    let level = read_level(&[("a.ldtk", &project)], Some("Night/Deep")).unwrap();
    assert_eq!((level.index, &*level.siblings.join(" ")), (1, "Day/Deep Night/Deep"));
}

#[test]
fn tiles_that_are_tagged_solid_are_walls() {
    let project = r#"{
        "defs": {"tilesets": [{"uid": 9, "enumTags": [{"enumValueId": "Solid", "tileIds": [0]}]}]},
        "levels": [{"identifier": "A", "pxWid": 24, "pxHei": 8, "layerInstances": [{
            "__type": "Tiles", "__cWid": 3, "__cHei": 1, "__gridSize": 8, "__tilesetDefUid": 9,
            "gridTiles": [{"px": [0, 0], "t": 4}, {"px": [8, 0], "t": 0}, {"px": [-8, 0], "t": 0}]
        }]}]}"#;
    assert_eq!(walls(project), ".#.");
}

#[test]
fn a_layer_of_an_unknown_type_or_with_too_few_values_is_refused() {
    assert!(refusal(&DEEP.1.replace("IntGrid", "Grid")).ends_with("unknown type `Grid`"));
    let refusal = refusal(&DEEP.1.replace("[0, 1]", "[0]"));
    assert!(refusal.ends_with("the layer `Collisions` has 1 values for its 2 cells"), "{refusal}");
}
