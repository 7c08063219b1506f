//! After an edit, a line that has changed takes effect. What an unchanged line once set keeps the
//! value that the run has given it since.

use crate::eval::Stage;
use crate::world::State;
use crate::{goals, memory, sim};
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, SortedMap};
use glassmind_lang::map::Cell;
use glassmind_lang::program::{Attribute, Carried, Cast, Compiled, Crowd, Kind, Stat, Value};

pub fn reconcile(stage: &mut Stage, old: &Compiled, before: &State) {
    let (new, survivors) = (stage.program, stage.state.entities.all().len());
    let ids: Vec<_> = stage.state.entities.present().map(|entity| entity.id).collect();
    if new.grid != old.grid {
        stage.set_grid(new.grid.clone());
    }
    for cast in &new.cast {
        match cast {
            Cast::Named(named) if stage.state.named[*named] == EntityId::NOBODY => {
                sim::add_named(stage, *named);
                memory::note_home(stage, stage.state.named[*named]);
            }
            Cast::Named(_) => {}
            Cast::Crowd(crowd) => resize_crowd(stage, crowd, old),
        }
    }
    let is_as_before = |&id: &_| {
        let global: &glassmind_lang::program::Global = &new.globals[id];
        let mut twins = old.globals.iter().filter(|twin| fold(&twin.name) == fold(&global.name));
        twins.any(|twin| twin.initial.fingerprint == global.initial.fingerprint)
    };
    stage.bring_to_life(survivors, new.globals.ids().filter(|id| !is_as_before(id)));
    move_the_moved(stage, old, before);
    for id in ids {
        update(stage, id, old, &old.kinds[before.entities[id].kind]);
        free_from_walls(stage, id);
    }
    goals::settle(stage);
}

fn resize_crowd(stage: &mut Stage, crowd: &Crowd, old: &Compiled) {
    let key = &stage.program.kinds[crowd.kind].key;
    let was = old.cast.iter().find_map(|cast| match cast {
        Cast::Crowd(twin) if old.kinds[twin.kind].key == *key => Some(twin.count),
        _ => None,
    });
    let was = was.unwrap_or(0);
    sim::add_crowd(stage, crowd, crowd.count.saturating_sub(was));
    let members: Vec<_> = stage
        .state
        .entities
        .present()
        .filter(|entity| entity.kind == crowd.kind)
        .map(|entity| entity.id)
        .collect();
    members.into_iter().rev().take(was.saturating_sub(crowd.count)).for_each(|id| stage.remove(id));
}

/// An entity whose `at` or `facing` was edited goes there.
fn move_the_moved(stage: &mut Stage, old: &Compiled, before: &State) {
    let were: SortedMap<_, _> = before.named.iter().zip(old.named.iter()).collect();
    for (id, named) in stage.program.named.entries() {
        let entity = stage.state.named[id];
        let Some(was) = were.get(&entity).filter(|_| stage.entity(entity).is_present()) else {
            continue;
        };
        if let Some(at) = named.at.filter(|_| named.at != was.at) {
            if stage.place(entity, at, None).is_err() {
                stage.put(entity, at);
            }
            memory::note_home(stage, entity);
        }
        if named.facing != was.facing {
            stage.entity(entity).heading = glassmind_lang::base::geometry::normal(named.facing);
        }
    }
}

fn update(stage: &mut Stage, id: EntityId, old: &Compiled, was: &Kind) {
    let (new, kind) = (stage.program, &stage.program.kinds[stage.state.entities[id].kind]);
    let is_same = |attribute, other| match (attribute, other) {
        (Attribute::Var(var), Attribute::Var(twin)) => {
            fold(&new.vars[var]) == fold(&old.vars[twin])
        }
        _ => attribute == other,
    };
    let sets =
        |kind: &Kind, stat| kind.settings.iter().any(|setting| setting.0 == Attribute::Stat(stat));
    for stat in Stat::ALL.into_iter().filter(|&stat| sets(was, stat) && !sets(kind, stat)) {
        stage.entity(id).stats[stat] = stat.default();
    }
    stage.refresh(id, |attribute, fingerprint| {
        !was.settings.iter().any(|(other, initial)| {
            is_same(attribute, *other) && initial.fingerprint == fingerprint
        })
    });

    for (effect, declared) in new.effects.entries() {
        let had =
            was.effects.iter().any(|&twin| fold(&old.effects[twin].name) == fold(&declared.name));
        if had != kind.effects.contains(&effect)
            && let Err(fault) = sim::grant(stage, id, effect, !had)
        {
            stage.report(id, &fault);
        }
    }
    for (status, declared) in new.statuses.entries() {
        let had =
            was.statuses.iter().any(|&twin| fold(&old.statuses[twin].name) == fold(&declared.name));
        match (had, kind.statuses.contains(&status)) {
            (false, true) => stage.add_status(id, status, None),
            (true, false) => stage.remove_status(id, status),
            _ => {}
        }
    }
    for (faction, declared) in new.factions.entries() {
        let was_member =
            was.factions.iter().any(|&twin| fold(&old.factions[twin].name) == fold(&declared.name));
        if was_member != kind.factions.contains(&faction) {
            crate::social::factions::set_membership(stage, id, faction, !was_member);
        }
    }
    equip_anew(stage, id, old, was);
    let is_new = |line: u64| was.starters.iter().all(|starter| starter.fingerprint != line);
    for starter in kind.starters.iter().filter(|starter| starter.during.is_none()) {
        let callee =
            starter.call.callee.constant().and_then(|callee| super::keys::key(new, callee));
        let mut twins = was.starters.iter().filter(|twin| twin.fingerprint == starter.fingerprint);
        let means_another_goal = twins.any(|twin| {
            twin.call.callee.constant().and_then(|callee| super::keys::key(old, callee)) != callee
        });
        if is_new(starter.fingerprint) || means_another_goal {
            stage.start(id, starter);
        }
    }
}

fn equip_anew(stage: &mut Stage, id: EntityId, old: &Compiled, was: &Kind) {
    let key = |program: &Compiled, carried: Carried| {
        let kind = match carried {
            Carried::Any(kind) => kind,
            Carried::Named(named) => program.named[named].kind,
        };
        super::keys::key(program, &Value::Kind(kind))
    };
    let mut had: Vec<_> = was.carries.iter().map(|&carried| key(old, carried)).collect();
    let first = stage.state.entities.all().len();
    for &carried in &stage.program.kinds[stage.state.entities[id].kind].carries {
        match had.iter().position(|had| *had == key(stage.program, carried)) {
            Some(index) => drop(had.swap_remove(index)),
            None => stage.equip(id, carried),
        }
    }
    stage.bring_to_life(first, []);
}

/// One that the new map has built over steps out to the closest open cell.
fn free_from_walls(stage: &mut Stage, id: EntityId) {
    let (grid, cell) = (stage.state.grid.clone(), Cell::of(stage.entity(id).position));
    let is_stuck = !grid.is_walkable(cell)
        && (stage.reader().kind(id).is_creature() || grid.index(cell).is_none());
    if let Some(open) = is_stuck.then(|| grid.closest_walkable(cell)).flatten() {
        stage.put(id, open.centre());
        stage.note_moved(id);
    }
}
