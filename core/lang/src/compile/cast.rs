//! Where entities and crowds start.

use super::compiler::{Attempt, Compiler};
use crate::base::DiagnosticCode::*;
use crate::base::{Diagnostic, Point, SortedMap, limits};
use crate::map::{Cell, Terrain};
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax};

pub fn place(c: &mut Compiler) {
    let mut carriers = SortedMap::<NamedId, usize>::new();
    for carried in c.program.kinds.iter().flat_map(|kind| &kind.carries) {
        if let Carried::Named(thing) = carried {
            *carriers.entry(*thing).or_default() += 1;
        }
    }
    let mut population = 0;
    for id in c.kinds.all.ids() {
        let node = c.enter(id);
        let cast = match c.kinds.all[id].named {
            _ if !c.kinds.all[id].is_sound || node.kind() == Syntax::Kind => continue,
            Some(named) => entity(c, named, &node, carriers.get(&named).copied().unwrap_or(0)),
            None => crowd(c, id, &node),
        };
        let Some(cast) = c.check(cast) else { continue };
        let count = if let Cast::Crowd(crowd) = &cast { crowd.count } else { 1 };
        population += count.saturating_mul(1 + c.program.kinds[id].carries.len());
        if population > limits::ENTITIES {
            let message = format!("a world may hold at most {} entities", limits::ENTITIES);
            return c.report(c.error(OverLimit, &node, message));
        }
        c.program.cast.push(cast);
    }
}

fn entity(c: &mut Compiler, id: NamedId, node: &Node, carriers: usize) -> Attempt<Cast> {
    let (name, kind) = (c.first(node)?, &c.program.kinds[c.program.named[id].kind]);
    let root = kind.root;
    if kind.is_creature() == node.has("thing") {
        let (is, word) = if kind.is_creature() { ("is", "actor") } else { ("is not", "thing") };
        let error =
            c.error(WrongSort, &c.part(node, ":")?, format!("`{}` {is} a creature", kind.name));
        return Err(error.with_hint(format!("declare it with `{word} {name}`")));
    } else if carriers > 1 {
        return Err(c.error(Contradiction, &name, format!("`{name}` is carried more than once")));
    }
    match node.after("at") {
        Some(at) => {
            let point = c.point_on_map(&at)?;
            refuse_solid(c, &name, &at, point, root)?;
            c.program.named[id].at = Some(point);
        }
        None if carriers == 1 || c.forgives(&name) => {}
        None => {
            return Err(c
                .error(BadPlace, &name, format!("`{name}` needs a place"))
                .with_hint("add `at (x, y)`"));
        }
    }
    c.program.named[id].facing =
        node.after("facing").map_or(Ok(0.0), |facing| c.number(&facing))?;
    Ok(Cast::Named(id))
}

/// A creature needs open ground. An item may lie on a low block, and furniture may hang on a wall.
fn refuse_solid(c: &mut Compiler, name: &Node, at: &Node, point: Point, root: Root) -> Attempt<()> {
    let terrain = c.program.grid.at(Cell::of(point));
    let is_stuck = terrain == Terrain::Wall || (terrain.is_solid() && root == Root::Creature);
    if !is_stuck || c.map_is_broken || c.has_said_enough() {
        return Ok(());
    }
    let message = format!("`{name}` is placed in {} at {point}", terrain.name());
    let open = c.program.grid.closest_walkable(Cell::of(point));
    let hint = open.map(|cell| format!("the closest open cell is {}", cell.centre()));
    if root == Root::Furniture {
        c.report(Diagnostic::warning(BadPlace, c.span(at), message).or_hint(hint));
        return Ok(());
    }
    Err(c.error(BadPlace, at, message).or_hint(hint))
}

fn crowd(c: &mut Compiler, kind: KindId, node: &Node) -> Attempt<Cast> {
    let count = c.whole(&c.first(node)?, 0, limits::ENTITIES as u64)? as usize;
    let area = match node.after("in") {
        Some(name) => c.program.rooms[c.room(&name)?].area,
        None => c.program.grid.area(),
    };
    if !c.map_is_broken && !area.cells().any(|cell| c.program.grid.is_walkable(cell)) {
        return Err(c.error(BadPlace, node, "there is no open cell for this crowd to stand on"));
    }
    Ok(Cast::Crowd(Crowd { kind, count, area }))
}
