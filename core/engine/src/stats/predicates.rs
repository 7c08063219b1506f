//! Predicates read the world as it is, sensed or not.

use super::StatSheet;
use crate::world::{Census, Entity};
use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::Cell;
use glassmind_lang::program::*;

/// A middle and a radius.
type Circle = (Point, f64);

const ANYWHERE: Circle = (Point::new(0.0, 0.0), f64::INFINITY);
/// A class of no more than this many, or a circle wider than this, is searched member by member.
const FEW: usize = 32;
const WIDEST_CIRCLE: f64 = 64.0;

impl<'a> StatSheet<'a> {
    pub fn holds(&self, predicate: &Predicate, me: &Entity, source: Option<EntityId>) -> bool {
        match predicate {
            Predicate::Atom(atom) => self.atom_holds(atom, me, source),
            Predicate::Not(inner) => !self.holds(inner, me, source),
            Predicate::All(parts) => parts.iter().all(|part| self.holds(part, me, source)),
            Predicate::Any(parts) => parts.iter().any(|part| self.holds(part, me, source)),
        }
    }

    pub fn atom_holds(&self, atom: &Atom, me: &Entity, source: Option<EntityId>) -> bool {
        if atom.who == Who::Me {
            return self.passes(atom.check, &self.entities[me.id], me, source) == atom.passes;
        }
        let circle = match atom.check {
            Check::Within(cells, Who::Me) if atom.passes => (me.position, cells),
            _ => ANYWHERE,
        };
        self.someone(atom.who, me, source, circle, &|subject| {
            self.passes(atom.check, subject, me, source) == atom.passes
        })
    }

    /// Someone whose state decides an atom about `any` or the `closest` of a class.
    pub fn witness(&self, atom: &Atom, me: &Entity) -> Option<EntityId> {
        let found = std::cell::Cell::new(None);
        let holds = self.someone(atom.who, me, None, ANYWHERE, &|subject| {
            found.set(Some(subject.id));
            self.passes(atom.check, subject, me, None) == atom.passes
        });
        found.get().filter(|_| holds || matches!(atom.who, Who::Closest(_)))
    }

    /// Whether an entity is a living, or whole, one of a class on the map.
    #[inline]
    pub fn is_of(&self, entity: &Entity, class: Class) -> bool {
        self.program.kinds[entity.kind].is(class.kind)
            && entity.is_alive()
            && entity.is_on_map()
            && class.status.is_none_or(|status| entity.has_status(status))
    }

    /// Whether `test` holds for someone that `who` may mean. It fails for all outside `circle`.
    fn someone(
        &self,
        who: Who,
        me: &Entity,
        source: Option<EntityId>,
        circle: Circle,
        test: &dyn Fn(&'a Entity) -> bool,
    ) -> bool {
        match who {
            Who::Me => test(&self.entities[me.id]),
            Who::Source => source.and_then(|source| self.entities.get(source)).is_some_and(test),
            Who::Any(class) => self.any_other(class, me, circle, &mut |other| test(other)),
            Who::Closest(class) => self.closest(class, me).is_some_and(test),
        }
    }

    /// It looks in wider and wider circles. Of equals, it gives the oldest.
    fn closest(&self, class: Class, me: &Entity) -> Option<&'a Entity> {
        let mut best: Option<(f64, &Entity)> = None;
        for cells in [8.0, 32.0, f64::INFINITY] {
            best = None;
            self.any_other(class, me, (me.position, cells), &mut |other| {
                let distance = me.position.distance(other.position);
                best = best.filter(|best| best.0 <= distance).or(Some((distance, other)));
                false
            });
            if best.is_some_and(|best| best.0 <= cells) || self.census_for(class).is_none() {
                break;
            }
        }
        best.map(|best| best.1)
    }

    /// The census, if a class is so large that it is quicker to look round than to go through it.
    fn census_for(&self, class: Class) -> Option<&'a Census> {
        self.census.filter(|census| census.of_kind(class.kind).len() > FEW)
    }

    /// Tests the others of a class, oldest first. Those outside `circle` may be left out.
    fn any_other(
        &self,
        class: Class,
        me: &Entity,
        (middle, cells): Circle,
        test: &mut dyn FnMut(&'a Entity) -> bool,
    ) -> bool {
        let mut passes = |it: &'a Entity| it.id != me.id && self.is_of(it, class) && test(it);
        let Some(census) = self.census else { return self.entities.all().iter().any(passes) };
        let near = self.census_for(class).filter(|_| cells <= WIDEST_CIRCLE);
        let near = near.map(|census| census.around(middle, cells));
        let ids = near.as_deref().unwrap_or(census.of_kind(class.kind));
        ids.iter().any(|&id| passes(&self.entities[id]))
    }

    fn passes(
        &self,
        check: Check,
        subject: &'a Entity,
        me: &Entity,
        source: Option<EntityId>,
    ) -> bool {
        let is = |id: EntityId, kind| self.program.kinds[self.entities[id].kind].is(kind);
        match check {
            Check::Is(status) => subject.has_status(status),
            Check::IsKind(kind) => is(subject.id, kind),
            Check::Within(cells, other) => {
                self.someone(other, me, source, (subject.position, cells), &|other| {
                    other.id != subject.id
                        && subject.position.distance(other.position) <= cells + EPSILON
                })
            }
            Check::In(room) => self.program.rooms[room].area.contains(Cell::of(subject.position)),
            Check::Carries(kind) => subject.carried.iter().any(|&item| is(item, kind)),
            Check::FreeHand => {
                Some(subject.carried.len() as f64)
                    < self.value(subject, Attribute::Stat(Stat::Hands))
            }
            Check::Compare(quantity, operator, limit) => {
                self.quantity(subject, quantity).is_some_and(|value| match operator {
                    Operator::Less => value < limit,
                    Operator::AtMost => value <= limit,
                    Operator::Greater => value > limit,
                    Operator::AtLeast => value >= limit,
                    Operator::Equal => value == limit,
                    _ => value != limit,
                })
            }
        }
    }

    fn quantity(&self, of: &'a Entity, quantity: Quantity) -> Option<f64> {
        let (stat, load) = (|stat| self.value(of, Attribute::Stat(stat)), of.carried.len() as f64);
        match quantity {
            Quantity::Of(attribute) => self.value(of, attribute),
            Quantity::HealthPercent => Some(100.0 * stat(Stat::Hp)? / of.powers.full_hp),
            Quantity::Inventory => Some(load),
            Quantity::InventoryPercent => Some(100.0 * load / stat(Stat::Capacity)?),
        }
    }
}
