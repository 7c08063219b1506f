//! What queries leave behind them, though they only read.

use std::cell::{Cell, RefCell};

use crate::routes::{Odometer, Traffic};
use crate::world::Ranking;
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

    /// The direction of a heading, which is that of the entity at a place.
    pub fn facing(&self, place: usize, heading: f64) -> Point {
        let mut facings = self.facings.borrow_mut();
        if facings.len() <= place {
            facings.resize(place + 1, (f64::NAN, Point::default()));
        }
        if facings[place].0 != heading {
            facings[place] = (heading, direction(heading));
        }
        facings[place].1
    }

    pub fn note(&self, actor: EntityId, ranking: Ranking) {
        let mut rankings = self.rankings.borrow_mut();
        rankings.pop_if(|last| last.0 == actor && ranking.replaces(&last.1));
        rankings.push((actor, ranking));
    }
}
