//! How two runs differ in what can be seen of them. Their hashes are no use for this, since those
//! part at the very input that made the branch.

use glassmind::World;
use glassmind::eval::Reader;
use glassmind::world::Entity;
use glassmind_lang::base::words::{counted, number};
use glassmind_lang::base::{EntityId, Person};
use glassmind_lang::program::{Stat, Value};

/// The first entity that is not the same in both, and a sentence that says how.
pub fn difference(now: &World, before: &World) -> Option<(EntityId, String)> {
    let (here, there) = (now.reader(), before.reader());
    let ids =
        here.state.entities.present().chain(there.state.entities.present()).map(|entity| entity.id);
    let differs = |id: EntityId| {
        let (own, other) = (here.entity(id), there.entity(id));
        if own.is_present() != other.is_present() {
            let (name, run) = if own.is_present() {
                (&own.name, "this run")
            } else {
                (&other.name, "the old run")
            };
            return Some((id, Person(name).does(&format!("is only in {run}"))));
        }
        let mut pairs = portrait(here, own).into_iter().zip(portrait(there, other));
        let (is, was) = pairs.find(|(is, was)| is != was)?;
        let who = Person(&own.name);
        Some((id, format!("{}; in the old run {}", who.does(&is), who.it_does(&was))))
    };
    ids.into_iter().find_map(differs)
}

fn portrait(reader: Reader, entity: &Entity) -> [String; 5] {
    let doing = entity.mind.running().map(|stack| match stack.frames.first() {
        Some(frame) => reader
            .describe()
            .plain(&Value::State(frame.goal, frame.state))
            .trim_end_matches('.')
            .into(),
        None => reader.program.callee_name(stack.root).to_owned(),
    });
    [
        format!("is doing {}", doing.as_deref().unwrap_or("nothing")),
        format!("has {} hp", number(reader.stat(entity, Stat::Hp))),
        format!("is at {}", entity.position),
        format!("faces {}°", number(entity.heading)),
        format!("carries {}", counted(entity.carried.len(), "item")),
    ]
}
