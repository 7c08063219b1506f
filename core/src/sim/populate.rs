//! Fills a new world with its cast.

use crate::base::{EntityId, Point};
use crate::eval::{Eval, Stage};
use crate::map::Cell;
use crate::program::{Cast, Crowd, NamedId};
use crate::world::Role;

pub fn populate(stage: &mut Stage) {
    let program = stage.program;
    stage.state.budget.begin_tick();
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
    let open: Vec<Cell> =
        crowd.area.cells().filter(|&cell| stage.state.grid.is_walkable(cell)).collect();
    let add = |stage: &mut Stage| -> Eval<()> {
        let id = stage.add_body(crowd.kind, None, Point::default(), 0.0)?;
        let member = stage.entity(id);
        let at = member.dice.pick(&open).map_or(crowd.area.centre(), |cell| cell.centre());
        member.heading = member.dice.below(360) as f64;
        stage.state.put(id, at);
        Ok(())
    };
    if let Err(fault) = (0..count).try_for_each(|_| add(stage)) {
        stage.report(None, &fault);
    }
}
