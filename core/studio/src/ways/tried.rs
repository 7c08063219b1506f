//! How much a search has tried, and how far it came.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::aim::End;
use super::attempt::{Attempted, Footprints};
use super::telling::listed;
use glassmind::World;
use glassmind_lang::base::{EntityId, Ticks};
use glassmind_lang::map::Cell;
use glassmind_lang::program::Root;

/// A list of rooms or items names no more than this many.
const MOST_NAMED: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tried {
    pub ticks: Ticks,
    pub attempts: u64,
    /// Of each cell that a player came to.
    #[serde(with = "pairs")]
    heat: BTreeMap<Cell, Heat>,
    carried: Vec<EntityId>,
    /// How many attempts ended in a run-time error, and the first.
    pub errors: Option<(u64, String)>,
    /// Why the aim cannot be worked out, if it never could.
    pub unreadable: Option<String>,
}

/// How many attempts came into someone's sight in a cell, and how many were lost there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    pub seen: u32,
    pub lost: u32,
}

/// JSON has only text for keys.
mod pairs {
    use super::*;

    pub fn serialize<S: serde::Serializer>(
        map: &BTreeMap<Cell, Heat>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub fn deserialize<'a, D: serde::Deserializer<'a>>(
        from: D,
    ) -> Result<BTreeMap<Cell, Heat>, D::Error> {
        Vec::<(Cell, Heat)>::deserialize(from).map(BTreeMap::from_iter)
    }
}

/// `1,500,000`
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

impl Tried {
    pub(super) fn new(unreadable: Option<String>) -> Self {
        Self { unreadable, ..Self::default() }
    }

    pub(super) fn count(&mut self, Attempted { end, ticks, tracks, read_aim, .. }: &Attempted) {
        // One whose orders were all refused must cost something too, or a search might never end.
        self.ticks += ticks.max(&1);
        self.trace(tracks);
        self.unreadable.take_if(|_| *read_aim);
        if let Some(End::Erred(error)) = end {
            self.errors.get_or_insert_with(|| (0, error.clone())).0 += 1;
        }
    }

    /// Counts an attempt, but not its ticks.
    pub(super) fn trace(&mut self, tracks: &Footprints) {
        self.attempts += 1;
        tracks.entered.iter().for_each(|&cell| self.reach(cell));
        tracks.seen.iter().for_each(|&cell| self.warm(cell, Heat { seen: 1, lost: 0 }));
        tracks.lost.iter().for_each(|&cell| self.warm(cell, Heat { seen: 0, lost: 1 }));
        self.carry(&tracks.carried);
    }

    pub(super) fn reach(&mut self, cell: Cell) {
        self.warm(cell, Heat::default());
    }

    fn warm(&mut self, cell: Cell, more: Heat) {
        let heat = self.heat.entry(cell).or_default();
        *heat = Heat {
            seen: heat.seen.saturating_add(more.seen),
            lost: heat.lost.saturating_add(more.lost),
        };
    }

    fn carry(&mut self, items: &[EntityId]) {
        for item in items {
            if let Err(index) = self.carried.binary_search(item) {
                self.carried.insert(index, *item);
            }
        }
    }

    /// Adds what another search of the same world has tried.
    pub fn add(&mut self, other: &Self) {
        self.ticks += other.ticks;
        self.attempts += other.attempts;
        other.heat.iter().for_each(|(&cell, &heat)| self.warm(cell, heat));
        self.carry(&other.carried);
    }

    pub fn heat(&self) -> impl Iterator<Item = (Cell, Heat)> {
        self.heat.iter().map(|(&cell, &heat)| (cell, heat))
    }

    /// The open cells that no attempt came to.
    pub fn unreached(&self, start: &World) -> impl Iterator<Item = Cell> {
        let grid = &start.state().grid;
        grid.area().cells().filter(|&cell| grid.is_walkable(cell) && !self.heat.contains_key(&cell))
    }

    /// Such as `1,200 attempts and 90,000 ticks`.
    pub fn amount(&self) -> String {
        let plural = if self.attempts == 1 { "" } else { "s" };
        format!("{} attempt{plural} and {} ticks", grouped(self.attempts), grouped(self.ticks))
    }

    /// How far the attempts came, as sentences.
    pub fn extent(&self, start: &World) -> Vec<String> {
        let (reader, reached) = (start.reader(), self.heat.len() as u64);
        let erred = self.errors.as_ref().map(|(count, first)| {
            format!("{} of them ended in a run-time error. The first: {first}", grouped(*count))
        });
        if reached == 0 {
            return ["There is no player, so all that it could try was to wait.".into()]
                .into_iter()
                .chain(erred)
                .collect();
        }
        let open = reached + self.unreached(start).count() as u64;
        let rooms = reader.program.rooms.iter();
        let rooms = rooms.filter(|room| !self.heat.keys().any(|&cell| room.area.contains(cell)));
        let items = reader.state.named.iter().filter(|&&id| reader.kind(id).root == Root::Item);
        let (held, unheld): (Vec<_>, Vec<_>) = items.partition(|id| self.carried.contains(id));
        let names = |ids: Vec<&EntityId>| {
            ids.into_iter().map(|&id| reader.entity(id).name.to_string()).collect()
        };
        let sentence = |start: &str, mut names: Vec<String>| {
            if names.len() > MOST_NAMED {
                let more = names.split_off(MOST_NAMED - 1).len();
                names.push(format!("{more} more"));
            }
            (!names.is_empty()).then(|| format!("{start} {}.", listed(&names)))
        };
        let all = [
            Some(format!(
                "The attempts reached {} of {} open cells.",
                grouped(reached),
                grouped(open)
            )),
            sentence("They got hold of", names(held)),
            sentence("Never entered:", rooms.map(|room| room.name.to_string()).collect()),
            sentence("Never carried:", names(unheld)),
            erred,
        ];
        all.into_iter().flatten().collect()
    }
}
