//! What the fuzz targets share.

use glassmind::eval::Observer;
use glassmind::{EntityId, Program, World};
use serde_json::{Value, json};

/// A world larger than this is only slow to run.
const MOST_ENTITIES: usize = 300;

/// A scenario that keeps most of the machinery in use.
pub fn busy_world() -> World {
    thread_local!(static BUSY: Program = Program::compile(include_str!("busy.glass")).unwrap());
    BUSY.with(World::new)
}

/// One that is watched takes no short cuts.
struct Everyone;

impl Observer for Everyone {
    fn watches(&self, _: EntityId) -> bool {
        true
    }
}

/// Whatever was accepted must also run, alike when watched, be described, and come back from a save.
pub fn exercise(mut world: World) {
    if world.entities().count() > MOST_ENTITIES {
        return;
    }
    let mut watched = world.clone();
    for _ in 0..8 {
        world.step();
        watched.step_with(&mut Everyone);
        world.events().iter().for_each(|event| drop(world.describe(event)));
    }
    assert_eq!(watched.hash(), world.hash(), "watching changed the run");
    world.memories();
    assert_eq!(World::restore(&world.save()).unwrap().hash(), world.hash());
}

/// Changes one node of `json` for every four bytes. Changing its text instead would nearly always
/// be refused for its syntax, and reach none of the code behind that.
pub fn damage(json: &mut Value, bytes: &[u8]) {
    for &[high, low, how, detail] in bytes.as_chunks().0.iter().take(8) {
        let (count, detail) = (count_nodes(json), usize::from(detail));
        let at = usize::from(u16::from_be_bytes([high, low])) % count;
        let other = nth_node(json, &mut ((at + detail) % count)).unwrap().clone();
        let node = nth_node(json, &mut { at }).unwrap();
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

fn count_nodes(json: &Value) -> usize {
    1 + match json {
        Value::Array(items) => items.iter().map(count_nodes).sum(),
        Value::Object(fields) => fields.values().map(count_nodes).sum(),
        _ => 0,
    }
}

/// Counts `skip` down as it passes nodes, each before its children.
fn nth_node<'a>(json: &'a mut Value, skip: &mut usize) -> Option<&'a mut Value> {
    let Some(fewer) = skip.checked_sub(1) else { return Some(json) };
    *skip = fewer;
    match json {
        Value::Array(items) => items.iter_mut().find_map(|item| nth_node(item, skip)),
        Value::Object(fields) => fields.values_mut().find_map(|item| nth_node(item, skip)),
        _ => None,
    }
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
