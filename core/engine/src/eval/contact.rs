//! What one entity does to another: harm, healing, statuses and the passing of items.

use super::Stage;
use crate::world::{Deed, Happening, HeldStatus, Holder, Life};
use glassmind_lang::base::{EntityId, Ticks, time};
use glassmind_lang::program::{Conduct, Stat, StatusId, Trigger, Value};

impl Stage<'_> {
    pub(crate) fn land_blow(&mut self, by: EntityId, victim: EntityId, damage: f64) {
        self.signal(by, Trigger::Hit, [victim.into()]);
        self.harm(victim, damage, Some(by), None);
    }

    /// Takes hp and raises `hurt`.
    pub fn harm(
        &mut self,
        victim: EntityId,
        amount: f64,
        by: Option<EntityId>,
        with: Option<StatusId>,
    ) {
        if !self.entity(victim).is_alive() {
            return;
        }
        let amount = amount.max(0.0);
        self.emit(victim, Happening::Hurt { by, amount });
        self.signal(
            victim,
            Trigger::Hurt,
            [by.into(), amount.into(), with.map(Value::Status).into()],
        );
        let hp = self.entity(victim).stats[Stat::Hp] - amount;
        self.set_hp(victim, hp, by);
        let Some(by) = by.filter(|&by| by != victim && self.reader().kind(victim).is_creature())
        else {
            return;
        };
        let conduct = if self.entity(victim).is_alive() { Conduct::Harm } else { Conduct::Killing };
        self.deeds.push(Deed { conduct, by, to: victim.into(), item: None });
        if conduct == Conduct::Killing {
            self.signal(by, Trigger::Kill, [victim.into()]);
        }
    }

    /// Up to the hp that it started with.
    pub(crate) fn heal(&mut self, id: EntityId, amount: f64, by: EntityId) {
        let patient = self.entity(id);
        let amount = amount.min(patient.powers.full_hp - patient.stats[Stat::Hp]);
        if amount > 0.0 {
            patient.stats[Stat::Hp] += amount;
            self.emit(id, Happening::Healed { amount });
            self.signal(id, Trigger::Healed, [by.into(), amount.into()]);
        }
    }

    /// Sets the base value. It dies if that, with its effects, comes to nothing.
    pub(crate) fn set_hp(&mut self, id: EntityId, hp: f64, by: Option<EntityId>) {
        let is_alive = self.entity(id).is_alive();
        self.entity(id).stats[Stat::Hp] = if is_alive { hp } else { hp.max(0.0) };
        if is_alive && self.reader().stat(&self.state.entities[id], Stat::Hp) <= 0.0 {
            let entity = self.entity(id);
            (entity.life, entity.stats[Stat::Hp]) = (Life::Dying { by }, 0.0);
            self.caches.doubt(id);
            self.state.unsettled.insert(id);
            self.emit(id, Happening::Died { by });
            self.provoke(id, Trigger::Die, &[by.into()]);
        }
    }

    /// With no time given, it lasts as its declaration says. A status that the entity has already
    /// keeps whichever end is later.
    pub fn add_status(&mut self, id: EntityId, status: StatusId, lasting: Option<Ticks>) {
        let lasting = lasting.or(self.program.statuses[status].lasts.map(time::ticks));
        let until = lasting.map(|lasting| self.state.clock + lasting);
        let statuses = &mut self.entity(id).statuses;
        if let Some(held) = statuses.iter_mut().find(|held| held.status == status) {
            held.until = held.until.zip(until).map(|(old, new)| old.max(new));
        } else {
            statuses.push(HeldStatus { status, until });
            self.signal(id, Trigger::Become, [Value::Status(status)]);
        }
    }

    pub fn remove_status(&mut self, id: EntityId, status: StatusId) {
        self.entity(id).statuses.retain(|held| held.status != status);
    }

    pub(crate) fn put_down(&mut self, holder: EntityId, item: EntityId) {
        self.hand_over(item, None);
        self.emit(holder, Happening::PutDown(item));
    }

    /// Puts a loose item into someone's hands. That is theft if it belongs to someone else.
    pub(crate) fn pick_up(&mut self, taker: EntityId, item: EntityId) {
        let reader = self.reader();
        let owner = reader
            .var_named(item, "owner")
            .and_then(|var| Holder::of(&reader.entity(item).vars[var]));
        let is_robbed = |owner: &Holder| match *owner {
            Holder::Faction(faction) => !reader.entity(taker).factions.contains(&faction),
            other => other != taker.into(),
        };
        let theft = owner.filter(is_robbed).map(|to| Deed {
            conduct: Conduct::Theft,
            by: taker,
            to,
            item: Some(item),
        });
        self.deeds.extend(theft);
        self.hand_over(item, Some(taker));
        self.emit(taker, Happening::Took(item));
        self.signal(taker, Trigger::Take, [item.into()]);
    }

    /// Hands an item over, and with it the giver's ownership. One that is the taker's already, as
    /// after a sale or a theft, is no gift.
    pub(crate) fn give(&mut self, giver: EntityId, item: EntityId, to: EntityId) {
        let owner =
            self.reader().var_named(item, "owner").map(|var| &mut self.entity(item).vars[var]);
        let is_gift = owner.as_deref() != Some(&to.into());
        owner
            .filter(|owner| **owner == giver.into())
            .into_iter()
            .for_each(|owner| *owner = to.into());
        if is_gift && self.reader().kind(to).is_creature() {
            self.deeds.push(Deed {
                conduct: Conduct::Gift,
                by: giver,
                to: to.into(),
                item: Some(item),
            });
        }
        self.hand_over(item, Some(to));
        self.emit(giver, Happening::Gave { item, to });
        self.signal(to, Trigger::Given, [giver.into(), item.into()]);
    }
}
