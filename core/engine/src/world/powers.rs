//! The changing part of an entity's effects.

use glassmind_lang::base::{EntityId, SortedMap, Ticks};
use glassmind_lang::program::{EffectId, Modifier, Stat, StatusId, Trigger, Value};

#[derive(Clone, Debug)]
pub struct Powers {
    /// Its own, apart from those of its items, its statuses and the room.
    pub effects: Vec<EffectId>,
    /// The hp that it started with, up to which it heals.
    pub full_hp: f64,
    /// Action points used in this second.
    pub spent: f64,
    pub uses: SortedMap<EffectId, u64>,
    pub boons: Vec<Boon>,
    pub last_draw: Option<Draw>,
    /// The entity or room that it last chose to walk to, or `none`.
    pub bound_for: Value,
}

impl Default for Powers {
    fn default() -> Self {
        let (effects, uses, boons, last_draw, bound_for) = Default::default();
        Self { effects, full_hp: Stat::Hp.default(), spent: 0.0, uses, boons, last_draw, bound_for }
    }
}

/// A `gain` or `lose` that lasts for a time.
#[derive(Clone, Copy, Debug)]
pub struct Boon {
    pub effect: EffectId,
    pub modifier: Modifier,
    pub until: Ticks,
}

#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub effect: EffectId,
    /// Its stake, and that of the whole raffle.
    pub tickets: f64,
    pub total: f64,
    pub when: Ticks,
}

impl Draw {
    pub fn percent(self) -> f64 {
        100.0 * self.tickets / self.total
    }
}

/// An event on its way to an entity's triggered effects.
#[derive(Clone, Copy, Debug)]
pub struct Provocation {
    pub owner: EntityId,
    pub trigger: Trigger,
    pub source: Option<EntityId>,
    pub status: Option<StatusId>,
}
