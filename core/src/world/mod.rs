//! Everything that changes as a scenario runs. It is plain data, so any tick can be copied or
//! saved; the rules that change it are in the folders to the right of this one.

mod budget;
mod describe;
mod entities;
mod entity;
mod event;
mod game;
mod memory;
mod mind;
mod powers;
mod routine;
mod tracks;
mod warming;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use smallvec::SmallVec;

pub use budget::Budget;
pub use describe::Describer;
pub use entities::Entities;
pub use entity::*;
pub use event::*;
pub use game::*;
pub use memory::*;
pub use mind::*;
pub use powers::*;
pub use routine::{Cost, Cue, Line, Routine, Task};
pub use tracks::Tracks;
pub use warming::*;

use crate::base::{EntityId, Point, Table, Text, Ticks};
use crate::map::{Cell, Grid, Terrain};
use crate::program::{Conduct, FactionId, GlobalId, NamedId, Program, Trigger, Value};
use crate::routes::Router;

pub type Args = SmallVec<[Value; 2]>;

#[derive(Clone, Debug)]
pub struct State {
    pub seed: u64,
    /// Ticks that have run. Unlike `clock`, it does not jump when time is skipped.
    pub step: u64,
    pub clock: Ticks,
    pub grid: Arc<Grid>,
    pub entities: Entities,
    pub named: Table<NamedId, EntityId>,
    pub globals: Table<GlobalId, Value>,
    /// The memory of each faction.
    pub factions: Table<FactionId, Memory>,
    /// The named reputations, as facts about their owners.
    pub renown: Memory,
    /// What was done in this tick and is still to be judged. Empty between ticks.
    pub acts: Vec<Act>,
    /// Events that triggered effects have yet to answer.
    pub provocations: Vec<Provocation>,
    /// For draws made where there is no `self`.
    pub dice: crate::base::Dice,
    /// Made, and to be heard at the next sensing.
    pub sounds: Vec<Sound>,
    /// Waiting for their handlers.
    pub signals: Vec<Signal>,
    /// Who has a dropped stack, a death or a removal still to be cleaned up after.
    pub unsettled: BTreeSet<EntityId>,
    /// When memories were last trimmed.
    pub tidied: Ticks,
    pub ending: Option<Ending>,
    pub game: Game,

    /// The things that may block a cell, by cell. Follows from `entities`.
    pub blockers: BTreeSet<(Cell, EntityId)>,
    pub router: RefCell<Router>,
    pub budget: Budget,
}

#[derive(Clone, Debug)]
pub struct Sound {
    pub from: Option<EntityId>,
    pub at: Point,
    pub text: Text,
    pub kind: SoundKind,
}

#[derive(Clone, Debug)]
pub enum SoundKind {
    Speech { to: Option<EntityId>, value: Value, purport: Option<Purport> },
    Noise { range: f64 },
}

/// What speech is meant to do to the one that it is for.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purport {
    /// About a topic.
    Question(Text),
    News {
        topic: Text,
        text: Text,
    },
}

/// A deed that onlookers judge.
#[derive(Clone, Copy, Debug)]
pub struct Act {
    pub conduct: Conduct,
    pub by: EntityId,
    /// Who was given to, robbed or hurt.
    pub to: Holder,
    pub item: Option<EntityId>,
}

impl Act {
    pub fn faction(&self) -> Option<FactionId> {
        if let Holder::Faction(faction) = self.to { Some(faction) } else { None }
    }
}

/// An event on its way to an entity's handlers.
#[derive(Clone, Debug)]
pub struct Signal {
    pub to: EntityId,
    pub trigger: Trigger,
    pub args: Args,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub won: bool,
    pub why: Text,
}

impl State {
    /// A world with the program's map and nobody in it.
    pub fn empty(program: &Program, seed: u64) -> Self {
        Self {
            seed,
            step: 0,
            clock: 0,
            grid: program.grid.clone(),
            entities: Entities::default(),
            named: Table::default(),
            globals: program.globals.iter().map(|_| Value::Unset).collect(),
            dice: crate::base::Dice::new(seed, ""),
            factions: program.factions.iter().map(|_| Memory::default()).collect(),
            renown: Memory::default(),
            acts: Vec::new(),
            provocations: Vec::new(),
            sounds: Vec::new(),
            signals: Vec::new(),
            unsettled: BTreeSet::new(),
            tidied: 0,
            ending: None,
            game: Game::default(),
            blockers: BTreeSet::new(),
            router: RefCell::default(),
            budget: Budget::default(),
        }
    }

    pub fn now(&self) -> Moment {
        self.clock as Moment
    }

    /// The ticks since a moment.
    pub fn age(&self, moment: Moment) -> Ticks {
        self.now().saturating_sub(moment).max(0) as Ticks
    }

    pub fn set_grid(&mut self, grid: Arc<Grid>) {
        self.grid = grid;
        self.router.get_mut().forget_terrain();
    }

    pub fn set_terrain(&mut self, cell: Cell, terrain: Terrain) {
        Arc::make_mut(&mut self.grid).set(cell, terrain);
        self.router.get_mut().repaint(&self.grid, cell);
    }

    /// Moves a body, and with it what it carries.
    #[inline]
    pub fn put(&mut self, id: EntityId, at: Point) {
        let entity = &mut self.entities[id];
        let from = std::mem::replace(&mut entity.position, at);
        if !self.blockers.is_empty() || !entity.carried.is_empty() {
            self.bring_along(id, from, at);
        }
    }

    fn bring_along(&mut self, id: EntityId, from: Point, at: Point) {
        if Cell::of(from) != Cell::of(at) && self.blockers.remove(&(Cell::of(from), id)) {
            self.blockers.insert((Cell::of(at), id));
        }
        for index in 0..self.entities[id].carried.len() {
            let item = self.entities[id].carried[index];
            self.put(item, at);
        }
    }

    /// Passes an item to new hands, or to the ground where it is.
    pub fn hand_over(&mut self, item: EntityId, to: Option<EntityId>) {
        if let Some(from) = std::mem::replace(&mut self.entities[item].carrier, to) {
            self.entities[from].carried.retain(|&held| held != item);
        }
        if let Some(to) = to {
            self.entities[to].carried.push(item);
            self.put(item, self.entities[to].position);
        }
    }
}
