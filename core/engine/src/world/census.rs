//! Who is present, by kind, by faction and by place, so that no rule need go through everyone.

use std::sync::OnceLock;

use glassmind_lang::base::{EntityId, Id, Point, SortedSet};
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::{FactionId, Kind, KindId, List, ListError};

use super::{Atlas, Entity};

/// A district's side is 2 to this power, in cells.
const DISTRICT: u32 = 3;

type Listed = Result<List, ListError>;

#[derive(Clone, Debug, Default)]
pub struct Census {
    kinds: Rosters,
    factions: Rosters,
    districts: Atlas,
}

/// For each group, its members, oldest first.
#[derive(Clone, Debug, Default)]
struct Rosters(Vec<Roster>);

#[derive(Clone, Debug, Default)]
struct Roster {
    ids: SortedSet<EntityId>,
    /// The same as a value, which all who ask for it share.
    list: OnceLock<Listed>,
}

impl Rosters {
    fn get(&self, group: usize) -> &[EntityId] {
        self.0.get(group).map_or(&[], |roster| roster.ids.as_slice())
    }

    fn set(&mut self, group: usize, id: EntityId, is_in: bool) {
        self.0.resize(self.0.len().max(group + 1), Roster::default());
        let Roster { ids, list } = &mut self.0[group];
        list.take();
        if is_in {
            ids.insert(id)
        } else {
            ids.remove(&id)
        };
    }

    fn list(&self, group: usize) -> Listed {
        let make = || List::new(self.get(group).iter().map(|&id| id.into()).collect());
        match self.0.get(group) {
            Some(roster) => roster.list.get_or_init(make).clone(),
            None => make(),
        }
    }
}

#[inline]
fn district(cell: Cell) -> Cell {
    Cell::new(cell.x >> DISTRICT, cell.y >> DISTRICT)
}

impl Census {
    pub fn population(&self) -> usize {
        self.districts.len()
    }

    /// Oldest first, with those of the kinds that descend from it.
    pub fn of_kind(&self, kind: KindId) -> &[EntityId] {
        self.kinds.get(kind.index())
    }

    pub fn list_of_kind(&self, kind: KindId) -> Listed {
        self.kinds.list(kind.index())
    }

    pub fn list_of_members(&self, faction: FactionId) -> Listed {
        self.factions.list(faction.index())
    }

    /// Oldest first.
    pub fn members(&self, faction: FactionId) -> &[EntityId] {
        self.factions.get(faction.index())
    }

    /// Everyone within `cells` of a point and some beyond, oldest first.
    pub fn around(&self, point: Point, cells: f64) -> Vec<EntityId> {
        let area = Area::around(Cell::of(point), cells.clamp(0.0, 1e6) as i32 + 2);
        let marks = self.districts.within(Area::between(district(area.min), district(area.max)));
        SortedSet::from_iter(marks.map(|mark| mark.1)).into_iter().collect()
    }

    pub(super) fn set_present(&mut self, entity: &Entity, kind: &Kind, is_present: bool) {
        let (id, at) = (entity.id, district(Cell::of(entity.position)));
        kind.lineage.iter().for_each(|kind| self.kinds.set(kind.index(), id, is_present));
        entity.factions.iter().for_each(|&faction| self.set_member(id, faction, is_present));
        if is_present {
            self.districts.insert((at, id));
        } else {
            self.districts.remove((at, id));
        }
    }

    pub fn set_member(&mut self, id: EntityId, faction: FactionId, is_member: bool) {
        self.factions.set(faction.index(), id, is_member);
    }

    pub(super) fn follow(&mut self, id: EntityId, from: Cell, to: Cell) {
        if district(from) != district(to) && self.districts.remove((district(from), id)) {
            self.districts.insert((district(to), id));
        }
    }
}
