//! What the fuzz targets share.

use glassmind::{Program, World};
use serde_json::{Value, json};

/// A world larger than this is only slow to run.
const MOST_ENTITIES: usize = 300;

/// A scenario that keeps most of the machinery in use.
pub fn busy_world() -> World {
    World::new(&Program::compile(include_str!("busy.glass")).unwrap())
}

/// Whatever was accepted must also run, be described, and come back from a save.
pub fn exercise(mut world: World) {
    if world.entities().count() > MOST_ENTITIES {
        return;
    }
    for _ in 0..4 {
        world.step();
        world.events().iter().for_each(|event| drop(world.describe(event)));
    }
    world.memories();
    assert_eq!(World::restore(&world.save()).unwrap().hash(), world.hash());
}

/// Changes one node of `json` for every four bytes. Changing its text instead would nearly always
/// be refused for its syntax, and reach none of the code behind that.
pub fn damage(json: &mut Value, bytes: &[u8]) {
    for &[high, low, how, detail] in bytes.as_chunks().0.iter().take(8) {
        let mut paths = Vec::new();
        list_paths(json, String::new(), &mut paths);
        let at = usize::from(u16::from_be_bytes([high, low])) % paths.len();
        let other = json.pointer(&paths[(at + usize::from(detail)) % paths.len()]).unwrap().clone();
        let (node, detail) = (json.pointer_mut(&paths[at]).unwrap(), usize::from(detail));
        match (how % 4, &mut *node) {
            (0, _) => *node = other,
            (1, Value::Array(items)) if !items.is_empty() => _ = items.remove(detail % items.len()),
            (2, Value::Array(items)) if !items.is_empty() => {
                items.push(items[detail % items.len()].clone());
            }
            (_, Value::Bool(flag)) => *flag = !*flag,
            (1, _) => *node = json!(detail % 16),
            _ => *node = extreme(detail),
        }
    }
}

fn list_paths(json: &Value, path: String, paths: &mut Vec<String>) {
    let items = json.as_array().into_iter().flatten().enumerate();
    items.for_each(|(index, item)| list_paths(item, format!("{path}/{index}"), paths));
    for (key, item) in json.as_object().into_iter().flatten() {
        list_paths(item, format!("{path}/{}", key.replace('~', "~0").replace('/', "~1")), paths);
    }
    paths.push(path);
}

fn extreme(index: usize) -> Value {
    let all = json!([
        null,
        0,
        -1,
        0.5,
        255,
        65535,
        u32::MAX - 1,
        u32::MAX,
        i64::MIN,
        i64::MAX,
        u64::MAX,
        1e-300,
        1e18,
        1e308,
        -1e308,
        "",
        "é",
        [],
        {}
    ]);
    all[index % all.as_array().unwrap().len()].clone()
}
