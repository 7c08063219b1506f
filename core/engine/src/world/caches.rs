//! What is kept beside a state only to save work.

use std::sync::{Mutex, MutexGuard, OnceLock};

use glassmind_lang::base::{EntityId, SortedSet};
use glassmind_lang::map::Cell;
use glassmind_lang::program::{Compiled, Kind, Trigger};

use super::{Atlas, Census, Entities, Entity, Optics, Signal, State, Viewers};
use crate::routes::Router;

/// All of it follows from the [`State`], so none of it is saved or hashed, and making it afresh
/// never changes a run.
#[derive(Debug, Default)]
pub struct Caches {
    pub census: Census,
    /// The things that may block or muffle a cell.
    pub blockers: Atlas,
    /// Those of them that block walking whatever happens.
    solids: SortedSet<EntityId>,
    /// Made when first needed, and again after a solid has changed.
    solid_cells: OnceLock<Vec<Cell>>,
    /// Every door that is open, and some that have closed.
    pub open_doors: SortedSet<EntityId>,
    /// Who has an `on moved` on its way.
    pub moved: SortedSet<EntityId>,
    pub optics: Optics,
    /// Made when first needed after a sensing.
    pub viewers: OnceLock<Viewers>,
    /// Locked once for each search, since those who only read a world may search too.
    router: Mutex<Router>,
}

impl Caches {
    pub fn of(program: &Compiled, state: &State) -> Self {
        let (moved, optics) = (moved(&state.signals), Optics::of(program, state));
        let mut caches = Self { moved, optics, ..Self::default() };
        state.entities.present().for_each(|it| caches.admit(it, &program.kinds[it.kind]));
        caches
    }

    /// Takes note of an entity that has come into the world.
    pub fn admit(&mut self, entity: &Entity, kind: &Kind) {
        self.census.set_present(entity, kind, true);
        if kind.is_in_the_way() {
            self.blockers.insert((Cell::of(entity.position), entity.id));
        }
        if kind.is_solid() {
            self.solids.insert(entity.id);
            self.doubt(entity.id);
        }
        if kind.is_door {
            self.open_doors.insert(entity.id);
        }
    }

    /// And of one that has left it.
    pub fn dismiss(&mut self, entity: &Entity, kind: &Kind) {
        self.census.set_present(entity, kind, false);
        self.blockers.remove((Cell::of(entity.position), entity.id));
        self.doubt(entity.id);
        self.solids.remove(&entity.id);
        self.optics.dismiss(entity.id);
    }

    /// And of one that has gone from one cell to another.
    pub fn follow(&mut self, id: EntityId, from: Cell, to: Cell) {
        self.census.follow(id, from, to);
        if self.blockers.remove((from, id)) {
            self.blockers.insert((to, id));
            self.doubt(id);
        }
    }

    /// And of one that has been broken, picked up or put down.
    pub fn doubt(&mut self, id: EntityId) {
        if self.solids.contains(&id) {
            self.solid_cells.take();
        }
    }

    /// The cells that are shut to every walker, sorted.
    pub fn solid_cells(&self, entities: &Entities) -> &[Cell] {
        self.solid_cells.get_or_init(|| {
            let stands = |id| entities[id].is_alive() && entities[id].is_on_map();
            let solid = |mark: &&(Cell, EntityId)| self.solids.contains(&mark.1) && stands(mark.1);
            let mut cells: Vec<_> = self.blockers.iter().filter(solid).map(|mark| mark.0).collect();
            cells.dedup();
            cells
        })
    }

    pub fn router(&self) -> MutexGuard<'_, Router> {
        self.router.lock().expect("no search panics")
    }
}

pub fn moved(signals: &[Signal]) -> SortedSet<EntityId> {
    signals.iter().filter(|it| it.trigger == Trigger::Moved).map(|signal| signal.to).collect()
}

impl Clone for Caches {
    fn clone(&self) -> Self {
        Self {
            census: self.census.clone(),
            blockers: self.blockers.clone(),
            solids: self.solids.clone(),
            solid_cells: OnceLock::new(),
            open_doors: self.open_doors.clone(),
            moved: self.moved.clone(),
            optics: self.optics.clone(),
            viewers: OnceLock::new(),
            router: self.router().clone().into(),
        }
    }
}
