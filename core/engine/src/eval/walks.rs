//! How far it is on foot.

use std::cell::RefCell;

use super::{Eval, Reader};
use crate::routes::{Odometer, Terminus};
use glassmind_lang::base::{EntityId, limits};
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::Value;

impl Reader<'_> {
    /// The length of a walker's cheapest route between two places. One query's calls share their work.
    pub fn walking_distance(
        self,
        walker: Option<EntityId>,
        places: [&Value; 2],
    ) -> Eval<Option<f64>> {
        let (grid, own) = (&self.state.grid, RefCell::default());
        let workings = self.budget.map(|budget| &budget.workings).filter(|it| it.is_in_query());
        let odometer: &RefCell<Odometer> = workings.map_or(&own, |it| &it.odometer);
        if !odometer.borrow_mut().return_to(walker) {
            // A thing's `blocks` line may itself ask for a distance, so nothing is borrowed here.
            let closed = self.cells_closed_to(walker)?;
            odometer.borrow_mut().set_for(walker, closed);
        }
        let mut odometer = odometer.borrow_mut();
        let terminus = |place: &Value| -> Eval<_> {
            let cell = Cell::of(self.point(place)?);
            Ok(match *place {
                Value::Room(room) => {
                    Terminus::within(self.program.rooms[room].area.within(grid.area()))
                }
                Value::Entity(_) if !odometer.is_open(grid, cell) => Terminus::beside(cell),
                _ => Terminus::within(Area::between(cell, cell)),
            })
        };
        let ends = [terminus(places[0])?, terminus(places[1])?];
        let length = odometer.measure(&mut self.caches.router(), grid, ends);
        self.budget.inspect(|budget| budget.note_search(odometer.effort));
        self.spend(odometer.effort / limits::CELLS_PER_STEP)?;
        odometer.effort %= limits::CELLS_PER_STEP;
        Ok(length)
    }

    /// With no walker, the doors that need nothing are a way through.
    fn cells_closed_to(self, walker: Option<EntityId>) -> Eval<Vec<Cell>> {
        self.spend(self.caches.blockers.len() / 8)?;
        let mut closed = Vec::new();
        for &(cell, thing) in self.caches.blockers.iter() {
            let is_barred = match walker {
                Some(walker) => self.bars(thing, walker)?,
                None if self.door(thing).is_some_and(|door| door.needs().is_none()) => false,
                None => self.blocks_walking(thing, None)?,
            };
            closed.extend(is_barred.then_some(cell));
        }
        closed.dedup();
        Ok(closed)
    }
}
