//! The changing part of an entity's effects.

use std::collections::BTreeMap;

use crate::base::{EntityId, Ticks};
use crate::program::{EffectId, Modifier, Stat, StatusId, Trigger};

#[derive(Clone, Debug)]
pub struct Powers {
    /// Its own, apart from those of its items, its statuses and the room.
    pub effects: Vec<EffectId>,
    /// The hp that it started with, up to which it heals.
    pub full_hp: f64,
    /// Action points used in this second.
    pub spent: f64,
    pub uses: BTreeMap<EffectId, u64>,
    pub boons: Vec<Boon>,
    pub last_draw: Option<Draw>,
}

impl Default for Powers {
    fn default() -> Self {
        let (effects, uses, boons) = Default::default();
        Self { effects, full_hp: Stat::Hp.default(), spent: 0.0, uses, boons, last_draw: None }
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
    pub tickets: f64,
    pub total: f64,
    pub when: Ticks,
}

/// An event on its way to an entity's triggered effects.
#[derive(Clone, Copy, Debug)]
pub struct Provocation {
    pub owner: EntityId,
    pub trigger: Trigger,
    pub source: Option<EntityId>,
    pub status: Option<StatusId>,
}
