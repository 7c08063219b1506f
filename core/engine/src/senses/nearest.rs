//! Of those in sight, the closest.

use std::cell::Cell;

use crate::eval::Reader;
use crate::world::Entity;
use glassmind_lang::base::EntityId;
use glassmind_lang::program::Value;

impl<'a> Reader<'a> {
    /// The closest of a kind or status that `viewer` saw, if it is still alive and on the map.
    #[inline]
    pub fn nearest(self, viewer: &Entity, class: &Value) -> Option<&'a Entity> {
        // A condition often asks twice: whether there is one, and then something about it.
        let last = self.budget.map(|budget| &budget.last_nearest);
        let question = if let Value::Kind(kind) = *class { Some((viewer.id, kind)) } else { None };
        let known = last.and_then(Cell::get).filter(|known| Some(known.0) == question);
        let found = known.map_or_else(|| self.find_nearest(viewer, class), |known| known.1);
        last.inspect(|last| last.set(question.map(|question| (question, found))));
        found.map(|who| self.entity(who))
    }

    fn find_nearest(&self, viewer: &Entity, class: &Value) -> Option<EntityId> {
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
        best.map(|(_, who)| who)
    }
}
