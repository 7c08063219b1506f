//! What queries leave behind them, though they only read.

use std::cell::{Cell, RefCell};

use super::Reader;
use crate::routes::{Odometer, Traffic};
use crate::world::{Entity, Ranking};
use glassmind_lang::base::geometry::direction;
use glassmind_lang::base::{EntityId, Point};

#[derive(Debug, Default)]
pub struct Workings {
    /// How many queries are under way, inside one another.
    depth: Cell<u32>,
    /// Shared by all the rounds of the outermost, during which the world cannot change.
    pub odometer: RefCell<Odometer>,
    pub traffic: RefCell<Traffic>,
    /// For each entity by its place, a heading and its direction.
    facings: RefCell<Vec<(f64, Point)>>,
    pub rankings: RefCell<Vec<(EntityId, Ranking)>>,
}

impl Workings {
    pub fn is_in_query(&self) -> bool {
        self.depth.get() > 0
    }

    pub fn enter(&self) {
        self.depth.update(|depth| depth + 1);
    }

    pub fn leave(&self) {
        self.depth.update(|depth| depth - 1);
        if !self.is_in_query() {
            self.odometer.take();
        }
    }

    pub fn note(&self, actor: EntityId, ranking: Ranking) {
        let mut rankings = self.rankings.borrow_mut();
        rankings.pop_if(|last| last.0 == actor && ranking.replaces(&last.1));
        rankings.push((actor, ranking));
    }
}

impl Reader<'_> {
    /// The direction of a body's heading. In a flock, all its neighbours ask.
    pub(crate) fn facing(self, body: &Entity) -> Point {
        let Some(budget) = self.budget else { return direction(body.heading) };
        let (entities, mut facings) = (&self.state.entities, budget.workings.facings.borrow_mut());
        facings.resize(entities.all().len() + 1, (f64::NAN, Point::default()));
        let known = &mut facings[entities.place(body.id)];
        if known.0 != body.heading {
            *known = (body.heading, direction(body.heading));
        }
        known.1
    }
}
