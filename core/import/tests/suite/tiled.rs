use glassmind_lang::base::limits;
use proptest::prelude::*;

use super::*;

pub const KEEP: (&str, &str) = ("keep.tmx", include_str!("../../../../tests/maps/keep.tmx"));
pub const STONE: (&str, &str) =
    ("tiles/stone.tsx", include_str!("../../../../tests/maps/tiles/stone.tsx"));

/// Three cells by two, of 10 pixels each.
pub fn tmx(inside: &str) -> String {
    format!(r#"<map width="3" height="2" tilewidth="10" tileheight="10">{inside}</map>"#)
}

pub fn tmj(tilesets: &str, layers: &str) -> String {
    format!(
        r#"{{"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10,
             "tilesets": [{tilesets}], "layers": [{layers}]}}"#
    )
}

pub fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{csv}</data></layer>"#)
}

pub fn objects(layer: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{layer}">{objects}</objectgroup>"#)
}

pub fn tileset(tiles: &str) -> String {
    format!(r#"<tileset firstgid="1" name="set">{tiles}</tileset>"#)
}

pub fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

#[test]
fn every_encoding_gives_the_same_tiles_without_their_flips() {
    let mut maps = vec![
        tmx(&layer("L", "1,0,2147483650,\n0,3758096385,0")),
        tmx(r#"<layer name="L"><data><tile gid="1"/><tile/><tile gid="2"/><tile/><tile gid="1"/>
               <tile gid="0"/></data></layer>"#),
        tmj("", r#"{"name": "L", "data": [1, 0, 2147483650, 0, 3758096385, 0]}"#),
    ];
    for (compression, data) in [
        ("", "AQAAAAAAAAACAACAAAAAAAEAAOAAAAAA"),
        ("zlib", "eJxjZIAAJgaGBhDNyMDwAEQDAAs4AWU="),
        ("gzip", "H4sIAAAAAAACA2NkgAAmBoYGEM3IwPAARAMAMmhQ4RgAAAA="),
        ("zstd", "KLUv/SAYwQAAAQAAAAAAAAACAACAAAAAAAEAAOAAAAAA"),
    ] {
        maps.push(tmx(&format!(
            r#"<layer name="L"><data encoding="base64" compression="{compression}"> {data} </data></layer>"#
        )));
        maps.push(tmj(
            "",
            &format!(r#"{{"name": "L", "compression": "{compression}", "data": "{data}"}}"#),
        ));
    }
    for map in maps {
        let level = read(&map);
        let with = |walls: Result<Vec<_>, Problem>| rows(&with_walls(&level, walls.unwrap()));
        assert_eq!(with(level.layers_named("L")), "#.# .#.", "{map}");
        assert_eq!(with(level.tiles_named("1")), "#.. .#.", "{map}");
    }
}

#[test]
fn each_way_of_marking_walls_is_guessed() {
    let ground = layer("Ground", "1,2,2,2,2,1");
    let tile = |inside: &str| tileset(&format!(r#"<tile id="0">{inside}</tile>"#)) + &ground;
    let corners =
        r#"<object width="10" height="10"/><object x="20" y="10" width="9" height="11"/>"#;
    let json = |tiles| tmj(&format!(r#"{{"firstgid": 1, {tiles}}}"#), r#"{"data": [1,2,2,2,2,1]}"#);
    for map in [
        tmx(&tile(&property("collides", "true"))),
        tmx(&tile(&property("isWalkable", "false"))),
        tmx(&tile(r#"<objectgroup><object width="4" height="4"/></objectgroup>"#)),
        tmx(&(tileset(r#"<tile id="0" class="Wall"/>"#) + &ground)),
        tmx(&(layer("collisions", "5,0,0,0,0,5") + &layer("Walls", "1,1,1,0,0,0"))),
        tmx(&(layer("Walls 1", "1,0,0,0,0,0") + &layer("walls_2", "0,0,0,0,0,1") + &ground)),
        tmx(&(layer("Collision", "0,0,0,0,0,0") + &layer("Walls", "1,0,0,0,0,1"))),
        tmx(&objects("Collisions", corners)),
        tmx(&objects("Things", &corners.replace("<object", r#"<object type="wall""#))),
        json(r#""tiles": [{"id": 0, "properties": [{"name": "collides", "value": true}]}]"#),
        json(r#""tileproperties": {"0": {"collides": true}, "1": {"collides": false}}"#),
        json(r#""tiles": {"0": {"objectgroup": {"objects": [{"width": 4}]}}}"#),
    ] {
        assert_eq!(walls(&map), "#.. ..#", "{map}");
    }
}

#[test]
fn a_solid_tile_is_named_in_the_guess_only_if_it_adds_to_the_layers() {
    let set = tileset(&format!(r#"<tile id="0">{}</tile>"#, property("collides", "true")));
    let map = set + &layer("Collisions", "1,0,0,0,0,0");
    assert!(guessed(&read(&tmx(&map))).walls.ends_with("from the layer `Collisions`"));
    let more = guessed(&read(&tmx(&(map + &layer("Props", "0,1,0,0,0,0"))))).walls;
    assert_eq!(more, "2 walls in 3 by 2 cells, from the layer `Collisions` and the tile `set:0`");
}

#[test]
fn where_nothing_marks_walls_the_layers_are_listed() {
    let set = tileset(&format!(r#"<tile id="0">{}</tile>"#, property("collides", "false")));
    let layers = ["Wallpaper", "no collision", "Wall tops"].map(|name| layer(name, "1,1,1,1,1,1"));
    let level = read(&tmx(&(set + &layers.concat())));
    assert_eq!(rows(&guessed(&level)), "... ...");
    assert_eq!(
        guessed(&level).walls,
        "nothing marks walls in these 3 by 2 cells; \
         the layers are `Wallpaper`, `no collision` and `Wall tops`"
    );
    assert!(level.layers_named("walpaper").unwrap_err().message.contains("mean `Wallpaper`?"));
}

#[test]
fn an_infinite_map_is_cut_to_what_is_drawn_and_a_group_names_its_layers() {
    let level = read(include_str!("../../../../tests/maps/cellar.tmj"));
    assert_eq!(rows(&guessed(&level)), "##.. #... ...#");
    assert_eq!(declarations(&guessed(&level)), ["thing rosé : item at (2, 1)"]);
    let counts =
        ["walls", "West", "Walls/east"].map(|name| level.layers_named(name).unwrap().len());
    assert_eq!(counts, [3, 1, 1]);
}

#[test]
fn shapes_of_any_kind_and_thinness_make_walls() {
    for (shape, expected) in [
        (r#"<object x="11" width="2" height="20"/>"#, ".#. .#."),
        (r#"<object x="30" width="20" height="10" rotation="90"/>"#, "..# ..#"),
        (r#"<object gid="1" y="20" width="20" height="10"/>"#, "... ##."),
        (r#"<object x="5" y="5"><polyline points="0,0 20,0 20,10"/></object>"#, "### ..#"),
        (r#"<object><polygon points="-99,-66 129,86 -99,86"/></object>"#, "#.. ##."),
        (r#"<object x="-20" y="-20" width="40" height="40"><ellipse/></object>"#, "##. #.."),
    ] {
        assert_eq!(walls(&tmx(&objects("Collisions", shape))), expected, "{shape}");
    }
    let moved = r#"<group offsetx="10"><objectgroup name="Solid" offsety="10">
                   <object width="10" height="10"/></objectgroup></group>"#;
    assert_eq!(walls(&tmx(moved)), "... .#.");
}

#[test]
fn objects_become_rooms_routes_and_entities_that_run() {
    let import = guessed(&read_level(&[KEEP, STONE], None).unwrap());
    assert_eq!(
        declarations(&import),
        [
            "room Café_b from (1, 1) to (4, 5)",
            "var rounds = [(6, 1), (10, 1), (10, 5), (6, 5)]",
            "kind guard : creature",
            "actor Bob : guard at (6, 1) { var patrol = rounds; pursue follow_path(rounds) }",
            "player Player_start : creature at (2, 2)",
        ]
    );
    assert_eq!(import.notes, ["made 1 room, 1 route, 2 actors", "left out 1 shape with no name"]);
    passes(&(import.text + r#"test "t" { expect Bob.y == 5 within 10s }"#));
}

#[test]
fn what_stands_in_a_wall_is_moved_and_what_is_far_off_is_left_out() {
    let points = r#"<object name="a" x="5" y="5"/><object name="b" x="500" y="5"/>"#;
    let import = guessed(&read(&tmx(&(layer("Walls", "1,1,1,0,1,1") + &objects("O", points)))));
    assert_eq!(declarations(&import), ["thing a : furniture at (0, 1)"]);
    assert!(import.notes[1].ends_with("open cell: `a`") && import.notes[2].ends_with("map: `b`"));
}

#[test]
fn an_object_takes_from_its_template_what_it_does_not_say() {
    let map = tmx(&objects("O", r#"<object template="t\..\kit/imp.tx" x="21" y="1" name="Ned"/>"#));
    let template = r#"<template><tileset firstgid="1" source="../my tiles.tsj"/>
                      <object name="imp" gid="2" width="10" height="10"/></template>"#;
    let tiles = r#"{"objectalignment": "topright", "tiles": [{"id": 1, "type": "Monster"}]}"#;
    let files = [("a.tmx", &*map), ("kit/imp.tx", template), ("my tiles.tsj", tiles)];
    let import = guessed(&read_level(&files, None).unwrap());
    assert_eq!(declarations(&import), ["kind Monster : creature", "actor Ned : Monster at (1, 0)"]);
    assert_eq!(read_level(&files[..2], None).unwrap().missing, ["my tiles.tsj"]);
    assert_eq!(read_level(&files[..1], None).unwrap().missing, ["kit/imp.tx"]);
}

#[test]
fn a_fault_is_refused_with_its_cause() {
    let turned = |shape| tmx("").replace("<map", &format!(r#"<map orientation="{shape}""#));
    let packed = |how, data| tmj("", &format!(r#"{{"compression": "{how}", "data": "{data}"}}"#));
    for (map, cause) in [
        (turned("isometric"), "this map is isometric"),
        (turned("hexagonal"), "this map is hexagonal"),
        (turned("staggered"), "this map is staggered isometric"),
        (
            tmx(&format!("\n{}", layer("L", "1,2"))),
            "2:1: error: the layer `L` has 2 tiles for its 6",
        ),
        (tmx(&layer("L", "1,2,x")), "has `x` for a tile"),
        (tmx(r#"<layer name="L"/>"#), "has no tile data"),
        (tmx(&objects("O", r#"<object x="NaN"/>"#)), "`x` cannot be `NaN`"),
        (packed("", "!!"), "damaged base64"),
        (packed("zlib", "AAAA"), "damaged zlib data"),
        (packed("lz4", "AAAA"), "unknown compression `lz4`"),
        (tmj("", r#"{"data": [-1]}"#), "`-1`, expected a whole number"),
        (tmj("", r#"{"type": "Objects"}"#), "unknown type `Objects`"),
    ] {
        assert!(refusal(&map).contains(cause), "{}", refusal(&map));
    }
    let problem = read_level(&[KEEP, (STONE.0, "<tileset>\n<tile id='x'/></tileset>")], None);
    assert!(problem.unwrap_err().to_string().starts_with("tiles/stone.tsx:2:1: error"));
}

#[test]
fn what_is_over_a_limit_is_refused_with_that_limit() {
    let chunk = |x| format!(r#"{{"x": {x}, "y": 0, "width": 1, "height": 1, "data": [1]}}"#);
    let far_apart = tmj("", &format!(r#"{{"chunks": [{}, {}]}}"#, chunk(-9000), chunk(9000)));
    let far_line = r#"<object><polyline points="0,0 1e15,0"/></object>"#;
    let tilesets = (0..=limits::MAP_FILES).map(|n| format!(r#"<tileset source="{n}"/>"#));
    for (map, limit) in [
        (tmx("").replace("\"3\"", "\"4000000000\""), "2048 by 2048"),
        (far_apart.replacen('{', r#"{"infinite": true,"#, 1), "18001 by 1 cells"),
        (tmj("", r#"{"width": 99999, "height": 99999, "data": ""}"#), "64000000 cells"),
        (
            tmj(
                "",
                r#"{"compression": "zlib", "data": "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"}"#,
            ),
            "more tiles than its 6 cells",
        ),
        (tmx(&objects("Walls", far_line)), "128000000 cells"),
        (tmx(&objects("O", "").repeat(limits::MAP_LAYERS + 1)), "1000 layers"),
        (tmx(&tilesets.collect::<String>()), "1000 files"),
        (tmx(&"<group>".repeat(9999)), "nested too deeply"),
        (tmj("", &(r#"{"layers": ["#.repeat(9999) + &"]}".repeat(9999))), "nested too deeply"),
        (" ".repeat(limits::MAP_BYTES + 1), "64 MB"),
    ] {
        assert!(refusal(&map).contains(limit), "{}", refusal(&map));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_names_give_a_scenario_that_compiles(
        names in prop::collection::vec(
            "\\PC{0,6}|[\"{}\\\\\n“”_1 ]{0,4}|(?i)item|self|if|not|at|guard|player|follow_path|a|a_1|door|best|speed|position|\\{self\\}",
            9,
        )
    ) {
        let name = |at: usize| serde_json::to_string(&names[at]).unwrap();
        let line = r#""polyline": [{"x": 0, "y": 0}]"#;
        let patrol = &*format!(
            r#""properties": [{{"name": "route", "type": "object", "value": 7}}, {{"name": {}, "value": {}}}, {{"name": {}, "value": 1}}]"#,
            name(0), name(1), name(2)
        );
        let shapes = [r#""width": 9"#, line, patrol, r#""point": true"#].into_iter().enumerate();
        let objects: Vec<_> = shapes
            .map(|(at, shape)| format!(r#"{{"id": 7, "name": {}, "type": {}, {shape}}}"#, name(at), name(at + 4)))
            .collect();
        let map = tmj("", &format!(r#"{{"type": "objectgroup", "objects": [{}]}}"#, objects.join(",")));
        let import = guessed(&read_level(&[(&names[8], &map)], None).unwrap());
        prop_assert!(world(&import.text).entities().count() >= 2);
    }
}
