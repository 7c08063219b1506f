//! What is kept beside a state only to save work.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard};

use glassmind_lang::base::{EntityId, SortedSet};
use glassmind_lang::map::Cell;
use glassmind_lang::program::{Compiled, Kind};

use super::{Entity, Optics, State};
use crate::routes::Router;

/// All of it follows from the [`State`], so none of it is saved or hashed, and making it afresh
/// never changes a run.
#[derive(Debug, Default)]
pub struct Caches {
    /// The things that may block or muffle a cell, by cell.
    pub blockers: BTreeSet<(Cell, EntityId)>,
    /// Those of them that block walking whatever happens.
    pub solids: SortedSet<EntityId>,
    pub optics: Optics,
    /// Locked once for each search, since those who only read a world may search too.
    router: Mutex<Router>,
}

impl Caches {
    pub fn of(program: &Compiled, state: &State) -> Self {
        let mut caches = Self { optics: Optics::of(program, state), ..Self::default() };
        state.entities.present().for_each(|it| caches.admit(it, &program.kinds[it.kind]));
        caches
    }

    /// Takes note of an entity that has come into the world.
    pub fn admit(&mut self, entity: &Entity, kind: &Kind) {
        if kind.is_in_the_way() {
            self.blockers.insert((Cell::of(entity.position), entity.id));
        }
        if kind.is_solid() {
            self.solids.insert(entity.id);
        }
    }

    /// And of one that has left it.
    pub fn dismiss(&mut self, entity: &Entity) {
        self.blockers.remove(&(Cell::of(entity.position), entity.id));
        self.solids.remove(&entity.id);
        self.optics.dismiss(entity.id);
    }

    pub fn router(&self) -> MutexGuard<'_, Router> {
        self.router.lock().expect("no search panics")
    }
}

impl Clone for Caches {
    fn clone(&self) -> Self {
        let (blockers, solids) = (self.blockers.clone(), self.solids.clone());
        Self { blockers, solids, optics: self.optics.clone(), router: self.router().clone().into() }
    }
}
