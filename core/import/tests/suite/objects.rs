//! What objects and their properties become.

use glassmind::{Program, World};
use serde_json::{Value, json};

use super::tiled::{objects, tmx};
use super::*;

/// A yard of 7 by 3 cells of 10 pixels, with a wall down the middle.
pub fn yard(objects: &[Value]) -> String {
    let walls = [0, 0, 0, 1, 0, 0, 0].repeat(3);
    let layers =
        json!([{"name": "Walls", "data": walls}, {"type": "objectgroup", "objects": objects}]);
    json!({"width": 7, "height": 3, "tilewidth": 10, "tileheight": 10, "layers": layers})
        .to_string()
}

/// A property's value may be `{"to": ID}`, for a reference.
pub fn point(id: u32, name: &str, class: &str, (x, y): (u32, u32), properties: Value) -> Value {
    let property = |(name, value): (&String, &Value)| match value.get("to") {
        Some(id) => json!({"name": name, "type": "object", "value": id}),
        None => json!({"name": name, "value": value}),
    };
    let properties: Vec<_> = properties.as_object().into_iter().flatten().map(property).collect();
    json!({"id": id, "name": name, "type": class, "x": 10 * x + 5, "y": 10 * y + 5, "point": true, "properties": properties})
}

#[track_caller]
fn holds(import: &Import, claims: &str) {
    passes(&format!("{}\ntest \"t\" {{ {claims} }}", import.text));
}

#[test]
fn properties_become_stats_variables_and_references() {
    let properties = json!({
        "Speed": 3.5, "visionRange": "4", "radius": 12, "money": 7, "alert level": -2, "x": 9,
        "boss": {"to": 2}, "gone": {"to": 99}, "is_armed": true, "facing": "Up",
        "motto": "say \"{self.hp}\"\n}\nactor evil : creature at (0, 0)",
    });
    let map = yard(&[
        point(1, "Ann", "guard", (1, 1), properties),
        point(2, "Bo", "guard", (2, 2), json!({})),
    ]);
    let import = guessed(&read(&map));
    holds(
        &import,
        "expect Ann.speed == 3.5 and Ann.vision_range == 4 and Ann.money == 7 and Ann.alert_level == -2
         expect Ann.radius == 0.3 and Ann.radius_1 == 12 and Ann.x == 1 and Ann.x_1 == 9
         expect Ann.boss == Bo and Ann.gone == none and Ann.is_armed and Ann.heading == north
         expect count(all(creature)) == 2",
    );
    assert!(import.text.contains(r#""say \"\{self.hp}\"\n}\nactor evil"#), "{}", import.text);
    assert!(import.notes.concat().contains("`Ann.radius` and `Ann.x`"), "{:?}", import.notes);
}

#[test]
fn an_object_overrules_its_template_and_that_its_class() {
    let project = json!({"propertyTypes": [
        {"name": "Kit", "members": [{"name": "hp", "type": "int", "value": 4}, {"name": "size", "type": "int", "value": 1}]},
        {"name": "guard", "members": [
            {"name": "speed", "type": "float", "value": 1}, {"name": "damage", "type": "int", "value": 1},
            {"name": "reach", "type": "int", "value": 2},
            {"name": "kit", "type": "class", "propertyType": "Kit", "value": {"size": 2}},
        ]},
    ]});
    let template = r#"<template><object type="guard"><properties><property name="speed" value="5"/>
        <property name="damage" type="int" value="5"/></properties></object></template>"#;
    let own = r#"<object template="g.tx" name="Al" x="5" y="5"><properties>
        <property name="damage" type="int" value="9"/><property name="oath">a &amp;
b</property></properties></object>"#;
    let files = [
        ("a.tmx", &*tmx(&objects("O", own))),
        ("g.tx", template),
        ("*.tiled-project", &project.to_string()),
    ];
    holds(
        &guessed(&read_level(&files, None).unwrap()),
        r#"expect [Al.reach, Al.speed, Al.damage, Al.hp, Al.kit_size] == [2, 5, 9, 4, 2]
           expect Al.oath == "a &\nb""#,
    );
}

#[test]
fn a_door_opens_only_for_its_key_however_the_map_names_that() {
    for (lock, name, class, own) in [
        (json!({"key": {"to": 3}}), "brass", "", json!({})),
        (json!({"needs": "Brass"}), "brass", "", json!({})),
        (json!({"requires": "RedCard"}), "brass", "red card", json!({})),
        (json!({"lockedWith": "KeyA"}), "brass", "item", json!({"type": "KeyA"})),
        (json!({"key_id": 7}), "brass", "key", json!({"key_id": 7})),
        (json!({}), "brass", "key", json!({"opens": {"to": 2}})),
        (json!({"locked": true}), "brass", "key", json!({})),
        (json!({"key": "gold"}), "brass", "GoldKey", json!({})),
        (json!({"key": "Red"}), "brass", "key_red", json!({})),
    ] {
        let door = point(2, "", "IronGate", (3, 1), lock);
        let map = yard(&[
            point(1, "Ann", "npc", (0, 1), json!({})),
            door,
            point(3, name, class, (0, 0), own),
        ]);
        let import = guessed(&read(&map));
        assert_eq!(rows(&import), "...#... ....... ...#...");
        holds(
            &import,
            "expect IronGate_2 is door and Ann.path_to((6, 1)) == none
             Ann.order(fetch, brass)
             expect Ann.path_to((6, 1)) != none within 3s",
        );
    }
}

#[test]
fn a_door_that_is_not_locked_needs_no_key_even_if_it_has_one() {
    for lock in
        [json!({"locked": false, "key": {"to": 3}}), json!({"isUnlocked": true, "key": "brass"})]
    {
        let map = yard(&[
            point(1, "Ann", "npc", (0, 1), json!({})),
            point(2, "", "door", (3, 1), lock),
            point(3, "brass", "key", (0, 0), json!({})),
        ]);
        holds(&guessed(&read(&map)), "expect Ann.path_to((6, 1)) != none");
    }
}

#[test]
fn every_leaf_of_a_wide_door_follows_the_first() {
    let door = json!({"id": 1, "name": "North door", "x": 30, "y": 0, "width": 10, "height": 30});
    let import = guessed(&read(&yard(&[door, point(2, "Gate guard", "", (0, 0), json!({}))])));
    assert!(import.notes.contains(&"made 1 actor, 1 door".into()), "{:?}", import.notes);
    passes(&format!(
        "{}\nextend North_door {{ needs item }}\n\
         test \"t\" {{ expect count(all(door)) == 3 and Gate_guard.path_to((6, 1)) == none }}",
        import.text
    ));
}

#[test]
fn a_wide_rectangle_that_is_named_after_a_gate_is_a_room() {
    let court = json!({"id": 1, "name": "West gate", "width": 30, "height": 30});
    assert_eq!(
        declarations(&guessed(&read(&yard(&[court])))),
        ["room West_gate from (0, 0) to (2, 2)"]
    );
}

#[test]
fn waypoints_that_lead_to_each_other_are_a_patrol() {
    let map = yard(&[
        point(1, "Ann", "", (0, 0), json!({"patrol": {"to": 2}})),
        point(2, "", "waypoint", (2, 0), json!({"next": {"to": 3}})),
        point(3, "", "waypoint", (2, 2), json!({"next_waypoint": {"to": 2}})),
    ]);
    holds(
        &guessed(&read(&map)),
        "expect Ann.patrol == [(0, 0), (2, 0), (2, 2)] and count(all(creature)) == 1",
    );
}

#[test]
fn objects_take_the_kinds_and_variables_of_an_included_file() {
    let own = "kind night_watch : creature { var alert_level = 0; var beat = none; pursue wander(hall) }\n\
               kind Lamp : item\nvar Bo = 1";
    let hall = json!({"id": 9, "name": "hall", "width": 30, "height": 30});
    let map = yard(&[
        point(1, "Bo", "NightWatch", (1, 1), json!({"AlertLevel": 3})),
        point(2, "lamp 2", "", (2, 2), json!({})),
        hall,
    ]);
    let path = String::from("ai/own.glass");
    let recipe = Recipe {
        includes: vec![path.clone()],
        files: vec![(path, own.into())],
        ..Recipe::default()
    };
    let import = read(&map).import(&recipe).unwrap();
    let expected = [
        "actor Bo_1 : night_watch at (1, 1) { var alert_level = 3 }",
        "thing lamp_2 : Lamp at (2, 2)",
    ];
    assert_eq!(declarations(&import)[1..], expected);
    let project = glassmind::Project::new("a.glass", &import.text).with("ai/own.glass", own);
    assert_eq!(World::new(&Program::compile_project(&project).unwrap()).entities().count(), 2);

    let faulty =
        Recipe { files: vec![("ai/own.glass".into(), "var a = b".into())], ..recipe.clone() };
    let told = |import: &Import| {
        import.notes.iter().any(|it| it.starts_with("it will not run yet: line 1 of ai/own.glass"))
    };
    assert!(told(&read(&map).import(&faulty).unwrap()) && !told(&import));

    let with_map =
        Recipe { files: vec![("ai/own.glass".into(), "map open 2 by 2".into())], ..recipe };
    assert!(read(&map).import(&with_map).err().unwrap().message.contains("a `map` of its own"));
}
