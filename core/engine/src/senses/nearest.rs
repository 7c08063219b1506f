//! Of those in sight, the closest.

use crate::eval::Reader;
use crate::world::Entity;
use glassmind_lang::program::Value;

impl<'a> Reader<'a> {
    /// The closest of a kind or status that `viewer` saw, if it is still alive and on the map.
    pub fn nearest(self, viewer: &Entity, class: &Value) -> Option<&'a Entity> {
        let mut best = None;
        for sighting in &viewer.in_sight {
            let way = sighting.at - viewer.position;
            let found = (way.dot(way), sighting.who);
            // Looking an entity up costs more than measuring, so only a closer one is looked up.
            if best.is_none_or(|best| found < best) && self.is_a(sighting.who, class) {
                let entity = self.entity(sighting.who);
                best = Some(found).filter(|_| entity.is_alive() && entity.is_on_map()).or(best);
            }
        }
        best.map(|(_, who)| self.entity(who))
    }
}
