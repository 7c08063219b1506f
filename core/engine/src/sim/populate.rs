//! Fills a new world with its cast.

use crate::eval::{Eval, Reader, Stage};
use crate::world::Role;
use glassmind_lang::base::{Dice, EntityId, Point, SortedSet};
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::{Cast, Crowd, NamedId};

pub fn populate(stage: &mut Stage) {
    let program = stage.program;
    stage.state.named = program.named.iter().map(|_| EntityId::NOBODY).collect();
    for cast in &program.cast {
        match cast {
            Cast::Named(named) => add_named(stage, *named),
            Cast::Crowd(crowd) => add_crowd(stage, crowd, crowd.count),
        }
    }
    stage.bring_to_life(0, program.globals.ids());
    crate::goals::settle(stage);
}

pub fn add_named(stage: &mut Stage, id: NamedId) {
    let named = &stage.program.named[id];
    let role = if named.is_player { Role::Player } else { Role::Named };
    let at = named.at.unwrap_or_default();
    match stage.add_body(named.kind, Some((named.name.clone(), role)), at, named.facing) {
        Ok(entity) => stage.state.named[id] = entity,
        Err(fault) => stage.report(None, &fault),
    }
}

/// Each member rolls its own place, so a larger crowd starts with the smaller one inside it.
pub fn add_crowd(stage: &mut Stage, crowd: &Crowd, count: usize) {
    let mut floor = Floor::of(stage.reader(), crowd.area);
    let mut add = |stage: &mut Stage| -> Eval<()> {
        let id = stage.add_body(crowd.kind, None, Point::default(), 0.0)?;
        let member = stage.entity(id);
        let at = floor.take(&member.dice).map_or(crowd.area.centre(), Cell::centre);
        member.heading = member.dice.below(360) as f64;
        stage.put(id, at);
        Ok(())
    };
    if let Err(fault) = (0..count).try_for_each(|_| add(stage)) {
        stage.report(None, &fault);
    }
}

/// The cells on which a crowd may stand.
struct Floor {
    cells: Vec<Cell>,
    is_free: Vec<bool>,
    free: usize,
}

impl Floor {
    fn of(reader: Reader, area: Area) -> Self {
        let Reader { program, state, .. } = reader;
        let present = state.entities.present().map(|entity| entity.position);
        // Those who are declared after the crowd have their cells too.
        let to_come =
            program.named.entries().filter(|&(id, _)| state.named[id] == EntityId::NOBODY);
        let taken: SortedSet<_> =
            present.chain(to_come.filter_map(|(_, it)| it.at)).map(Cell::of).collect();
        let cells: Vec<_> = area.cells().filter(|&cell| state.grid.is_walkable(cell)).collect();
        let is_free: Vec<_> = cells.iter().map(|cell| !taken.contains(cell)).collect();
        Self { free: is_free.iter().filter(|&&it| it).count(), cells, is_free }
    }

    /// A cell of its own while there is one. After that, every cell gets a second, and so on.
    fn take(&mut self, dice: &Dice) -> Option<Cell> {
        if self.free == 0 {
            self.is_free.fill(true);
            self.free = self.cells.len();
        }
        self.free = self.free.checked_sub(1)?;
        let mut rolls = std::iter::repeat_with(|| dice.below(self.cells.len()));
        rolls.find(|&index| std::mem::take(&mut self.is_free[index])).map(|index| self.cells[index])
    }
}
