//! Which effects an entity is under, whether their predicates hold, and what they make of its stats.

mod predicates;

use crate::world::{Census, Entities, Entity, Life};
use glassmind_lang::base::EntityId;
use glassmind_lang::map::Cell;
use glassmind_lang::program::*;

/// A predicate may read a stat that other effects change, whose predicates may do the same. This
/// many deep, it reads the base value.
const DEPTH: usize = 3;

#[derive(Clone, Copy)]
pub struct StatSheet<'a> {
    pub program: &'a Compiled,
    entities: &'a Entities,
    /// Of those entities, unless they are few.
    census: Option<&'a Census>,
    /// The effects whose predicates are being worked out. None of them counts toward itself.
    asking: [Option<(EntityId, EffectId)>; DEPTH],
}

/// Where an entity has an effect from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearer {
    Own,
    Item(EntityId),
    Status(StatusId),
    Room(RoomId),
}

impl<'a> StatSheet<'a> {
    pub fn new(program: &'a Compiled, entities: &'a Entities, census: &'a Census) -> Self {
        Self { census: Some(census), ..Self::among(program, entities) }
    }

    #[inline]
    pub fn among(program: &'a Compiled, entities: &'a Entities) -> Self {
        Self { program, entities, census: None, asking: [None; DEPTH] }
    }

    /// An item's effects are for whoever carries it, and a room's for the creatures in it.
    pub fn effects(self, entity: &'a Entity) -> impl Iterator<Item = (EffectId, Bearer)> {
        let from =
            |effects: &'a [EffectId], bearer| effects.iter().map(move |&effect| (effect, bearer));
        let root = self.program.kinds[entity.kind].root;
        let is_in = move |room: &Room| room.area.contains(Cell::of(entity.position));
        let items = entity
            .carried
            .iter()
            .flat_map(move |&item| from(&self.entities[item].powers.effects, Bearer::Item(item)));
        let statuses = entity.statuses.iter().flat_map(move |held| {
            from(&self.program.statuses[held.status].effects, Bearer::Status(held.status))
        });
        let rooms = self.program.rooms.entries().filter(move |(_, room)| {
            !room.effects.is_empty() && root == Root::Creature && is_in(room)
        });
        let own = if root == Root::Item { &[] } else { &entity.powers.effects[..] };
        from(own, Bearer::Own)
            .chain(items)
            .chain(statuses)
            .chain(rooms.flat_map(move |(id, room)| from(&room.effects, Bearer::Room(id))))
    }

    pub fn has(self, entity: &'a Entity, effect: EffectId) -> bool {
        self.effects(entity).any(|(own, _)| own == effect)
    }

    /// Whether an effect's predicate holds for an entity.
    #[inline]
    pub fn is_active(&self, entity: &Entity, effect: EffectId, source: Option<EntityId>) -> bool {
        let Some(predicate) = &self.program.effects[effect].rule.when else { return true };
        let (mut inner, key) = (*self, Some((entity.id, effect)));
        let free =
            self.asking.iter().position(Option::is_none).filter(|_| !self.asking.contains(&key));
        free.is_some_and(|free| {
            inner.asking[free] = key;
            inner.holds(predicate, entity, source)
        })
    }

    /// The modifiers that apply to one of an entity's numbers now, each with its effect.
    pub fn modifiers(
        self,
        entity: &'a Entity,
        attribute: Attribute,
    ) -> impl Iterator<Item = (EffectId, Modifier)> {
        let standing = self.effects(entity).flat_map(move |(effect, _)| {
            let rule = &self.program.effects[effect].rule;
            rule.outputs.iter().filter_map(move |output| match *output {
                Output::Modify(modifier, _)
                    if modifier.attribute == attribute && rule.timing == Timing::Static =>
                {
                    self.is_active(entity, effect, None).then_some((effect, modifier))
                }
                _ => None,
            })
        });
        let passing =
            entity.powers.boons.iter().filter(move |boon| boon.modifier.attribute == attribute);
        standing.chain(passing.map(|boon| (boon.effect, boon.modifier)))
    }

    /// Sums apply before products.
    #[inline]
    pub(crate) fn modified(&self, entity: &'a Entity, attribute: Attribute, base: f64) -> f64 {
        if matches!(attribute, Attribute::Stat(stat) if !self.program.is_modified[stat as usize])
            || (attribute == Attribute::Stat(Stat::Hp) && entity.life != Life::Alive)
        {
            return base;
        }
        self.with_modifiers(entity, attribute, base)
    }

    #[inline(never)]
    fn with_modifiers(&self, entity: &'a Entity, attribute: Attribute, base: f64) -> f64 {
        let (mut sum, mut factor) = (base, 1.0);
        self.modifiers(entity, attribute).for_each(|(_, modifier)| {
            let part = if modifier.is_factor { &mut factor } else { &mut sum };
            *part = modifier.applied_to(*part);
        });
        if factor == 1.0 { sum } else { sum.clamp(-1e12, 1e12) * factor }
    }

    /// None for a variable that the entity lacks, or that holds no number.
    #[inline]
    pub fn base(&self, entity: &Entity, attribute: Attribute) -> Option<f64> {
        match attribute {
            Attribute::Stat(stat) => Some(entity.stats[stat]),
            Attribute::Var(var) => {
                match entity.vars.get(self.program.kinds[entity.kind].var_index(var)?)? {
                    Value::Number(number) => Some(*number),
                    _ => None,
                }
            }
        }
    }

    #[inline]
    pub fn value(&self, entity: &'a Entity, attribute: Attribute) -> Option<f64> {
        self.base(entity, attribute).map(|base| self.modified(entity, attribute, base))
    }
}
