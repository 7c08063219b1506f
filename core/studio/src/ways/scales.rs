//! About how much memory a copy of a world takes.

use crate::timeline::size_with;
use glassmind::World;
use glassmind::world::Entity;
use glassmind_lang::base::SortedSet;
use glassmind_lang::program::Value;

/// These are not `size_of`, which differs between platforms.
const ENTITY_BYTES: usize = 1000;
const VALUE_BYTES: usize = 32;

pub struct Scales {
    /// Where the lists of the first world lie. Every copy shares them until it changes them.
    shared: SortedSet<usize>,
}

fn address(value: &Value) -> Option<usize> {
    if let Value::List(list) = value { Some(list.as_ptr().addr()) } else { None }
}

fn values(world: &World) -> impl Iterator<Item = &Value> {
    fn of_entity(entity: &Entity) -> impl Iterator<Item = &Value> {
        let frames = entity.mind.stacks.iter().flat_map(|stack| &stack.frames);
        let facts = entity.memory.dossiers.values().flat_map(|dossier| &dossier.facts);
        let locals = frames.flat_map(|frame| &frame.locals);
        entity.vars.iter().chain(locals).chain(facts.map(|fact| &fact.value))
    }
    world.state().globals.iter().chain(world.state().entities.all().iter().flat_map(of_entity))
}

impl Scales {
    /// That world must be kept for as long as these are.
    pub fn starting_from(world: &World) -> Self {
        Self { shared: values(world).filter_map(address).collect() }
    }

    pub fn weigh(&self, world: &World) -> usize {
        let is_own = |value: &&Value| address(value).is_none_or(|at| !self.shared.contains(&at));
        let contents: usize = values(world).filter(is_own).map(|value| value.weight() - 1).sum();
        size_with(world, ENTITY_BYTES) + VALUE_BYTES * contents
    }
}
