//! A creature or thing.

use super::{Awareness, Footing, Head, Memory, Mind, Powers, Sighting};
use glassmind_lang::base::{Dice, EntityId, Point, Text, Ticks};
use glassmind_lang::program::{FactionId, KindId, Stats, StatusId, Value};

/// What every tick reads comes first, so that a crowd takes little of the processor's cache.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Entity {
    pub id: EntityId,
    pub kind: KindId,
    pub life: Life,
    pub role: Role,
    /// Removed for good, which matters only for a player.
    pub is_erased: bool,
    pub carrier: Option<EntityId>,
    /// The step at which it left the world.
    pub removed: Option<u64>,
    pub mind: Mind,
    pub position: Point,
    pub heading: f64,
    pub head: Head,
    pub footing: Footing,
    pub carried: Vec<EntityId>,
    /// What it saw at the last sensing, in no particular order.
    pub in_sight: Vec<Sighting>,
    pub memory: Memory,
    /// Before effects are applied.
    pub stats: Stats,

    /// Unique. One that the text does not name is its kind and a number, like `coin#3`.
    pub name: Text,
    /// When it came into the world, from which `every` counts.
    pub born: Ticks,
    /// The earliest time of its next blow.
    pub next_blow: Ticks,
    /// And of its next footstep.
    pub next_footstep: Ticks,
    pub dice: Dice,
    pub vars: Vec<Value>,
    pub factions: Vec<FactionId>,
    pub statuses: Vec<HeldStatus>,
    pub powers: Powers,
    /// By whom it is of.
    pub awareness: Vec<Awareness>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    /// Named in the text.
    Named,
    /// From a crowd, a `carries` line or `spawn`.
    Extra,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Alive,
    /// Dead, with its `on die` still to run.
    Dying {
        by: Option<EntityId>,
    },
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldStatus {
    pub status: StatusId,
    pub until: Option<Ticks>,
}

impl Entity {
    pub fn new(id: EntityId, name: Text, kind: KindId, role: Role) -> Self {
        Self {
            id,
            name,
            kind,
            role,
            life: Life::Alive,
            born: 0,
            removed: None,
            is_erased: false,
            position: Point::default(),
            heading: 0.0,
            head: Head::default(),
            footing: Footing::default(),
            carrier: None,
            carried: Vec::new(),
            next_blow: 0,
            next_footstep: 0,
            stats: Stats::default(),
            vars: Vec::new(),
            statuses: Vec::new(),
            powers: Powers::default(),
            factions: Vec::new(),
            dice: Dice::default(),
            in_sight: Vec::new(),
            awareness: Vec::new(),
            memory: Memory::default(),
            mind: Mind::default(),
        }
    }

    #[inline]
    pub fn is_present(&self) -> bool {
        self.removed.is_none()
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive && self.is_present()
    }

    /// Whether it stands or lies on the map, where it can be seen.
    #[inline]
    pub fn is_on_map(&self) -> bool {
        self.is_present() && self.carrier.is_none()
    }

    /// The heading of its eyes.
    #[inline]
    pub fn gaze(&self) -> f64 {
        glassmind_lang::base::geometry::normal(self.heading + self.head.turned)
    }

    #[inline]
    pub(crate) fn has_status(&self, status: StatusId) -> bool {
        self.statuses.iter().any(|held| held.status == status)
    }

    #[inline]
    pub fn sighting(&self, of: EntityId) -> Option<&Sighting> {
        self.in_sight.iter().find(|sighting| sighting.who == of)
    }
}
