//! All the entities, packed in the order in which they were made.

use std::ops::{Index, IndexMut};

use super::{Entity, Role};
use glassmind_lang::base::{EntityId, Id, SortedMap, Text, words::fold};
use glassmind_lang::program::KindId;

/// Any id can be looked up. One whose entity has been swept away finds a stand-in that is not
/// present, so a stale id in a variable is never a fault of ours.
#[derive(Clone, Debug)]
pub struct Entities {
    /// The stand-in comes first.
    packed: Vec<Entity>,
    /// For each id, its place in `packed`.
    places: Vec<u32>,
    /// How many unnamed entities of each kind have been made.
    pub serials: SortedMap<String, u64>,
}

const STAND_IN: u32 = 0;

impl Default for Entities {
    fn default() -> Self {
        let nobody =
            Entity::new(EntityId::NOBODY, "something gone".into(), KindId::new(0), Role::Extra);
        let packed = vec![Entity { removed: Some(0), ..nobody }];
        Self { packed, places: Vec::new(), serials: SortedMap::new() }
    }
}

impl Entities {
    pub fn next_id(&self) -> EntityId {
        EntityId::new(self.places.len())
    }

    pub fn make_room(&mut self, count: usize) {
        self.packed.reserve(count);
        self.places.reserve(count);
    }

    /// Keeps the ids below `next` from being used.
    pub fn reserve(&mut self, next: EntityId) {
        self.places.resize(next.index().max(self.places.len()), STAND_IN);
    }

    /// Adds an entity whose id is `next_id` or later.
    pub fn add(&mut self, entity: Entity) {
        self.reserve(entity.id);
        self.places.push(self.packed.len() as u32);
        self.packed.push(entity);
    }

    pub(crate) fn next_name(&mut self, kind: &str) -> Text {
        let serial = self.serials.entry(fold(kind)).or_default();
        *serial = serial.wrapping_add(1);
        format!("{kind}#{serial}").into()
    }

    /// None once the entity has been swept away.
    #[inline]
    pub fn get(&self, id: EntityId) -> Option<&Entity> {
        Some(self.place(id)).filter(|&place| place != 0).map(|place| &self.packed[place])
    }

    /// The removed are among them until they are swept away.
    #[inline]
    pub fn all(&self) -> &[Entity] {
        &self.packed[1..]
    }

    pub(crate) fn all_mut(&mut self) -> &mut [Entity] {
        &mut self.packed[1..]
    }

    pub fn present(&self) -> impl Iterator<Item = &Entity> {
        self.all().iter().filter(|entity| entity.is_present())
    }

    pub fn find(&self, name: &str) -> Option<&Entity> {
        let name = fold(name);
        self.all().iter().find(|entity| fold(&entity.name) == name)
    }

    /// Notes who carries an item, and leaves it where it is.
    pub(crate) fn set_carrier(&mut self, item: EntityId, to: Option<EntityId>) {
        if let Some(from) = std::mem::replace(&mut self[item].carrier, to) {
            self[from].carried.retain(|&held| held != item);
        }
        if let Some(to) = to {
            self[to].carried.push(item);
        }
    }

    /// Frees the entities that `is_spent` picks.
    pub fn sweep(&mut self, is_spent: impl Fn(&Entity) -> bool) {
        if !self.all().iter().any(&is_spent) {
            return;
        }
        for entity in self.packed.extract_if(1.., |entity| is_spent(entity)) {
            self.places[entity.id.index()] = STAND_IN;
        }
        for (place, entity) in self.packed.iter().enumerate().skip(1) {
            self.places[entity.id.index()] = place as u32;
        }
    }

    /// Where it is kept, from 1. It changes when others are swept away.
    #[inline]
    pub fn place(&self, id: EntityId) -> usize {
        self.places.get(id.index()).copied().unwrap_or(STAND_IN) as usize
    }

    #[inline]
    pub fn at(&self, place: usize) -> &Entity {
        &self.packed[place]
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, place: usize) -> &mut Entity {
        &mut self.packed[place]
    }
}

impl Index<EntityId> for Entities {
    type Output = Entity;
    #[inline]
    fn index(&self, id: EntityId) -> &Entity {
        self.at(self.place(id))
    }
}

impl IndexMut<EntityId> for Entities {
    #[inline]
    fn index_mut(&mut self, id: EntityId) -> &mut Entity {
        self.at_mut(self.place(id))
    }
}
