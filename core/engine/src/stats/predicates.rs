//! Predicates read the world as it is, sensed or not.

use super::StatSheet;
use crate::world::Entity;
use glassmind_lang::base::EntityId;
use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::map::Cell;
use glassmind_lang::program::*;

impl<'a> StatSheet<'a> {
    pub fn holds(self, predicate: &Predicate, me: &Entity, source: Option<EntityId>) -> bool {
        match predicate {
            Predicate::Atom(atom) => self.atom_holds(atom, me, source),
            Predicate::Not(inner) => !self.holds(inner, me, source),
            Predicate::All(parts) => parts.iter().all(|part| self.holds(part, me, source)),
            Predicate::Any(parts) => parts.iter().any(|part| self.holds(part, me, source)),
        }
    }

    pub fn atom_holds(self, atom: &Atom, me: &Entity, source: Option<EntityId>) -> bool {
        self.someone(atom.who, me, source, |subject| {
            self.passes(atom.check, subject, me, source) == atom.passes
        })
    }

    /// Someone whose state decides an atom about `any` or the `closest` of a class.
    pub fn witness(self, atom: &Atom, me: &Entity) -> Option<EntityId> {
        let found = std::cell::Cell::new(None);
        let holds = self.someone(atom.who, me, None, |subject| {
            found.set(Some(subject.id));
            self.passes(atom.check, subject, me, None) == atom.passes
        });
        found.get().filter(|_| holds || matches!(atom.who, Who::Closest(_)))
    }

    /// Whether an entity is a living, or whole, one of a class on the map.
    pub fn is_of(self, entity: &Entity, class: Class) -> bool {
        self.program.kinds[entity.kind].is(class.kind)
            && entity.is_alive()
            && entity.is_on_map()
            && class.status.is_none_or(|status| entity.has_status(status))
    }

    /// Whether `test` holds for someone that `who` may mean.
    fn someone(
        self,
        who: Who,
        me: &Entity,
        source: Option<EntityId>,
        test: impl Fn(&'a Entity) -> bool,
    ) -> bool {
        let entities = self.entities;
        let of = |class| {
            entities.all().iter().filter(move |other| other.id != me.id && self.is_of(other, class))
        };
        let distance = |other: &Entity| me.position.distance(other.position);
        match who {
            Who::Me => test(&entities[me.id]),
            Who::Source => source.and_then(|source| entities.get(source)).is_some_and(test),
            Who::Any(class) => of(class).any(test),
            Who::Closest(class) => {
                of(class).min_by(|a, b| distance(a).total_cmp(&distance(b))).is_some_and(test)
            }
        }
    }

    fn passes(
        self,
        check: Check,
        subject: &'a Entity,
        me: &Entity,
        source: Option<EntityId>,
    ) -> bool {
        let is = |id: EntityId, kind| self.program.kinds[self.entities[id].kind].is(kind);
        match check {
            Check::Is(status) => subject.has_status(status),
            Check::IsKind(kind) => is(subject.id, kind),
            Check::Within(cells, other) => self.someone(other, me, source, |other| {
                other.id != subject.id
                    && subject.position.distance(other.position) <= cells + EPSILON
            }),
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

    fn quantity(self, of: &'a Entity, quantity: Quantity) -> Option<f64> {
        let (stat, load) = (|stat| self.value(of, Attribute::Stat(stat)), of.carried.len() as f64);
        match quantity {
            Quantity::Of(attribute) => self.value(of, attribute),
            Quantity::HealthPercent => Some(100.0 * stat(Stat::Hp)? / of.powers.full_hp),
            Quantity::Inventory => Some(load),
            Quantity::InventoryPercent => Some(100.0 * load / stat(Stat::Capacity)?),
        }
    }
}
