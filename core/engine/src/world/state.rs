//! All that is saved and hashed.

use std::sync::Arc;

use glassmind_lang::base::{Dice, EntityId, Point, SortedMap, SortedSet, Table, Text, Ticks};
use glassmind_lang::map::Grid;
use glassmind_lang::program::{Compiled, FactionId, GlobalId, NamedId, Trigger, Value};

use super::{Args, Belief, Entities, Game, Memory, Moment, Provocation, Sound, Swing};

#[derive(Clone, Debug)]
pub struct State {
    pub seed: u64,
    /// Ticks that have run. Unlike `clock`, it does not jump when time is skipped.
    pub step: u64,
    pub clock: Ticks,
    /// How much time has been skipped since timers last ran.
    pub skipped: Ticks,
    pub grid: Arc<Grid>,
    pub entities: Entities,
    pub named: Table<NamedId, EntityId>,
    pub globals: Table<GlobalId, Value>,
    /// The memory of each faction.
    pub factions: Table<FactionId, Memory>,
    /// The named reputations, as facts about their owners.
    pub renown: Memory,
    /// Where each named item lay as the first tick began, which everyone knows. None before that.
    pub homes: Option<Vec<(EntityId, Point)>>,

    /// Events that triggered effects have yet to answer.
    pub provocations: Vec<Provocation>,
    /// For draws made where there is no `self`.
    pub dice: Dice,
    /// Made, and to be heard at the next sensing.
    pub sounds: Vec<Sound>,
    /// The doors that are about to change.
    pub doors: SortedMap<EntityId, Swing>,
    /// Where actors think that those they have lost may be, by seeker and then by quarry.
    pub beliefs: Vec<Belief>,
    /// Waiting for their handlers.
    pub signals: Vec<Signal>,
    /// Who has a dropped stack, a death or a removal still to be cleaned up after.
    pub unsettled: SortedSet<EntityId>,
    /// For each [`Phase`], the first who was kept waiting in the last tick, or else the oldest.
    pub first_in_line: [EntityId; 3],
    /// When memories were last trimmed.
    pub tidied: Ticks,
    pub ending: Option<Ending>,
    pub game: Game,
    /// The kept memory of and about those that this world lacks. No rule reads it, so it is saved
    /// but not hashed.
    pub unclaimed: Option<Text>,
}

/// The parts of a tick whose work can wait for a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Events,
    Timers,
    Goals,
}

/// An event on its way to an entity's handlers.
#[derive(Clone, Debug)]
pub struct Signal {
    pub to: EntityId,
    pub trigger: Trigger,
    pub args: Args,
}

/// How `win` or `lose` ended the game. The world goes on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// Whether it was `win`.
    pub won: bool,
    /// The reason that was given, if any.
    pub why: String,
}

impl State {
    /// A world with the program's map and nobody in it.
    pub(crate) fn empty(program: &Compiled, seed: u64) -> Self {
        Self {
            seed,
            step: 0,
            clock: 0,
            skipped: 0,
            grid: program.grid.clone(),
            entities: Entities::default(),
            named: Table::default(),
            globals: program.globals.iter().map(|_| Value::Unset).collect(),
            dice: Dice::new(seed, ""),
            factions: program.factions.iter().map(|_| Memory::default()).collect(),
            renown: Memory::default(),
            homes: None,

            provocations: Vec::new(),
            sounds: Vec::new(),
            doors: SortedMap::new(),
            beliefs: Vec::new(),
            signals: Vec::new(),
            unsettled: SortedSet::new(),
            first_in_line: [EntityId(0); 3],
            tidied: 0,
            ending: None,
            game: Game::default(),
            unclaimed: None,
        }
    }

    pub fn now(&self) -> Moment {
        self.clock as Moment
    }

    /// The ticks since a moment.
    pub fn age(&self, moment: Moment) -> Ticks {
        self.now().saturating_sub(moment).max(0) as Ticks
    }
}
