//! Who sees whom, from the side of the one who is seen.

use glassmind_lang::base::EntityId;

use super::Entities;

const END: u32 = u32::MAX;

/// A chain of viewers for each entity that is in someone's sight.
#[derive(Debug)]
pub struct Viewers {
    /// The first link of each entity's chain, by its place.
    first: Vec<u32>,
    /// A viewer, and the next link.
    links: Vec<(EntityId, u32)>,
}

impl Viewers {
    pub fn of(entities: &Entities) -> Self {
        let (mut first, mut links) = (vec![END; entities.all().len() + 1], Vec::new());
        for viewer in entities.all() {
            for seen in &viewer.in_sight {
                let next = &mut first[entities.place(seen.who)];
                links.push((viewer.id, std::mem::replace(next, links.len() as u32)));
            }
        }
        Self { first, links }
    }

    /// Those who had the entity at a place in sight when this was made.
    pub fn at(&self, place: usize) -> impl Iterator<Item = EntityId> {
        let first = self.first.get(place).and_then(|&link| self.links.get(link as usize));
        std::iter::successors(first, |link| self.links.get(link.1 as usize)).map(|link| link.0)
    }
}
