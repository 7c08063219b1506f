//! Tells apart the worlds in which something has been achieved. `World::hash` cannot, since every
//! moment differs.

use std::collections::BTreeMap;

use super::aim::{Aim, players};
use glassmind::World;
use glassmind::eval::{Reader, Scope};
use glassmind::world::{Entity, Memory, Role, Subject};
use glassmind_lang::base::{Id, Point, SortedSet, Sorting};
use glassmind_lang::map::Cell;
use glassmind_lang::program::{Callee, Expr, ExprKind, Operator, Root, Stat, Value};

/// A feature that takes more values than this with nobody playing is a clock, and says nothing.
const MOST_IDLE_VALUES: usize = 3;
/// Whole numbers up to this are told apart exactly: they may be a count, or a code.
const LARGEST_EXACT: f64 = 10_000.0;

/// Something that is so in a world and may be a sign of progress, such as who has the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sign {
    pub feature: u64,
    pub value: u64,
}

/// What the search tells worlds apart by.
pub struct Situation {
    /// Those signs that never hold if the player does nothing.
    pub signs: Vec<Sign>,
    /// A digest of which goal each NPC runs.
    pub mood: u64,
    /// A digest of that, of roughly where they are and look, and of every sign.
    pub likeness: u64,
}

/// The signs that hold at some time if the player does nothing.
#[derive(Default)]
pub struct Ordinary {
    values: BTreeMap<u64, SortedSet<u64>>,
    /// Where each entity was at first.
    places: Vec<(glassmind::EntityId, Point)>,
}

pub fn mix(a: u64, b: u64) -> u64 {
    let mixed = (a.rotate_left(23) ^ b).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 29)
}

fn digest(text: &str) -> u64 {
    text.bytes().fold(7, |sum, byte| mix(sum, byte.into()))
}

pub fn block(at: Point, side: i32) -> u64 {
    let Cell { x, y } = Cell::of(at);
    mix(x.div_euclid(side) as u64, y.div_euclid(side) as u64)
}

/// The same for numbers within about a factor of the square root of 2.
fn magnitude(number: f64) -> u64 {
    mix((number < 0.0).into(), (number * number).max(0.1).to_bits() >> 52)
}

/// None for what drifts too freely to mean progress. An NPC's measurements and places do.
fn coarse(value: &Value, is_npc: bool) -> Option<u64> {
    Some(match *value {
        Value::Bool(holds) => holds.into(),
        Value::Number(n) if n.fract() == 0.0 && n.abs() <= LARGEST_EXACT => mix(2, n as i64 as u64),
        Value::Number(_) | Value::Point(_) if is_npc => return None,
        Value::Number(n) => magnitude(n),
        Value::Point(at) => block(at, 2),
        Value::Text(ref text) => digest(text),
        Value::List(ref items) => items.iter().filter_map(|it| coarse(it, is_npc)).fold(3, mix),
        Value::Entity(id) => mix(4, id.0.into()),
        Value::Kind(id) => mix(5, id.0.into()),
        Value::Room(id) => mix(6, id.0.into()),
        Value::Status(id) => mix(7, id.0.into()),
        Value::Faction(id) => mix(8, id.0.into()),
        _ => 9,
    })
}

#[derive(Clone, Copy)]
enum Feature {
    Global,
    Variable,
    Life,
    Place,
    Status,
    Abilities,
    Knowledge,
    Recollection,
    Opinion,
    Offer,
    PartOfAim,
    Changed,
    Carried,
}

impl Feature {
    fn is(self, of: u64, value: u64) -> Sign {
        Sign { feature: mix(self as u64, of), value }
    }
}

impl Ordinary {
    pub fn starting_from(world: &World) -> Self {
        let places = world.state().entities.all().iter().map(|it| (it.id, it.position)).collect();
        Self { places, ..Self::default() }
    }

    pub fn admit(&mut self, world: &World, aim: &Aim) {
        let (reader, mut signs) = (world.reader(), Vec::new());
        of_world(reader, aim, &mut signs);
        reader.state.entities.all().iter().for_each(|it| self.of_entity(reader, it, &mut signs));
        for Sign { feature, value } in signs {
            let values = self.values.entry(feature).or_default();
            if values.len() <= MOST_IDLE_VALUES {
                values.insert(value);
            }
        }
    }

    fn is_new(&self, sign: &Sign) -> bool {
        let values = self.values.get(&sign.feature);
        values
            .is_none_or(|values| values.len() <= MOST_IDLE_VALUES && !values.contains(&sign.value))
    }

    pub fn situation(&self, world: &World, aim: &Aim) -> Situation {
        let (reader, mut all) = (world.reader(), Vec::with_capacity(16));
        let (mut signs, mut changed, mut mood, mut likeness) = (Vec::new(), Vec::new(), 0, 0);
        of_world(reader, aim, &mut all);
        signs.extend(all.iter().filter(|sign| self.is_new(sign)));
        for entity in reader.state.entities.all() {
            let (first, kind) = (all.len(), reader.kind(entity.id));
            self.of_entity(reader, entity, &mut all);
            let mut new = all[first..].iter().filter(|sign| self.is_new(sign)).peekable();
            if new.peek().is_some() {
                changed.extend(kind.lineage.last().map(|kind| u64::from(kind.0)));
            }
            // One of a crowd is as good as another, so those are only counted.
            signs.extend(new.filter(|_| entity.role != Role::Extra));
            if kind.is_creature() && entity.is_alive() && entity.role != Role::Player {
                mood = mix(mood, entity.mind.running().map_or(0, |stack| goal_digest(stack.root)));
                likeness = mix(
                    mix(likeness, block(entity.position, 3)),
                    (entity.gaze() / 90.0 + 4.5) as u64,
                );
            }
        }
        changed.order();
        let counts = changed.chunk_by(PartialEq::eq);
        signs.extend(counts.map(|same| Feature::Changed.is(same[0], same.len() as u64)));
        let likeness = all.iter().fold(mix(likeness, mood), |sum, sign| mix(sum, sign.value));
        Situation { signs, mood, likeness }
    }

    /// The few signs that are surely the player's doing: where things are, and who is dead.
    pub fn gains(&self, world: &World) -> Vec<Sign> {
        let (reader, mut signs) = (world.reader(), Vec::new());
        for entity in reader.state.entities.all() {
            let id = u64::from(entity.id.0);
            if !entity.is_alive() {
                signs.push(Feature::Life.is(id, entity.is_present().into()));
            } else if !reader.kind(entity.id).is_creature() {
                signs.push(Feature::Place.is(id, self.place(reader, entity)));
            }
        }
        // What has been spawned since the start has no ordinary place, and may be anybody's doing.
        signs.retain(|sign| self.values.contains_key(&sign.feature) && self.is_new(sign));
        signs
    }

    fn of_entity(&self, reader: Reader, entity: &Entity, signs: &mut Vec<Sign>) {
        let (id, kind) = (u64::from(entity.id.0), reader.kind(entity.id));
        let is_player = entity.role == Role::Player;
        let is_npc = kind.is_creature() && !is_player;
        if !entity.is_alive() {
            return signs.push(Feature::Life.is(id, entity.is_present().into()));
        }
        // The player's own wounds are no progress.
        let quarters = (4.0 * entity.stats[Stat::Hp] / entity.powers.full_hp).ceil();
        signs.push(Feature::Life.is(id, if is_player { 2 } else { 2 + quarters as u64 }));
        // Nor is it that a door stands open which the player could open anyway.
        let door = reader.door(entity.id);
        if !door.is_some_and(|door| players(reader).all(|player| door.yields_to(player.id))) {
            for (index, value) in (0..).zip(&entity.vars) {
                signs.extend(
                    coarse(value, is_npc).map(|it| Feature::Variable.is(mix(id, index), it)),
                );
            }
        }
        let statuses = entity.statuses.iter();
        signs.extend(statuses.map(|held| Feature::Status.is(mix(id, held.status.0.into()), 1)));
        if kind.is_creature() {
            of_memory(reader, id, &entity.memory, is_player, signs);
            let factions = entity.factions.iter().map(|faction| u64::from(faction.0));
            let effects = entity.powers.effects.iter().map(|effect| u64::from(effect.0));
            let stats = Stat::ALL.iter().filter(|&&stat| is_player && stat != Stat::Hp);
            let stats = stats.map(|&stat| magnitude(entity.stats[stat]));
            signs
                .push(Feature::Abilities.is(id, factions.chain(effects).chain(stats).fold(0, mix)));
        } else {
            signs.push(Feature::Place.is(id, self.place(reader, entity)));
        }
        if is_player {
            signs.push(Feature::Carried.is(id, entity.carried.len() as u64));
            for (command, code) in reader.program.commands.entries() {
                let holds = |when| reader.holds(when, &Scope::of(entity.id)).unwrap_or(false);
                let of = mix(id, command.0.into());
                signs.extend(
                    code.when.as_ref().map(|when| Feature::Offer.is(of, holds(when).into())),
                );
            }
        }
    }

    /// An item that has been put down counts as with the furniture at hand, or else as in its room.
    fn place(&self, reader: Reader, thing: &Entity) -> u64 {
        let first = self.places.binary_search_by_key(&thing.id, |place| place.0);
        let is_unmoved = first.is_ok_and(|index| self.places[index].1 == thing.position);
        let is_furniture = |it: &Entity| reader.kind(it.id).root == Root::Furniture;
        match thing.carrier {
            Some(carrier) => mix(1, carrier.0.into()),
            None if is_unmoved => 0,
            None if is_furniture(thing) => block(thing.position, 1),
            None => {
                let mut named = reader.state.named.iter().map(|&id| reader.entity(id));
                let beside =
                    named.find(|it| is_furniture(it) && it.position.distance(thing.position) < 1.6);
                let room = reader.program.room_at(Cell::of(thing.position));
                let beside = beside.map_or(0, |it| {
                    mix(it.id.0.into(), (Cell::of(it.position) == Cell::of(thing.position)).into())
                });
                mix(mix(2, beside), room.map_or(0, |room| 1 + u64::from(room.0)))
            }
        }
    }
}

fn goal_digest(callee: Callee) -> u64 {
    match callee {
        Callee::Goal(goal) => mix(1, goal.0.into()),
        Callee::Action(action) => mix(2, action as u64),
    }
}

fn of_world(reader: Reader, aim: &Aim, signs: &mut Vec<Sign>) {
    for (id, value) in reader.state.globals.entries() {
        signs.extend(coarse(value, false).map(|it| Feature::Global.is(id.0.into(), it)));
    }
    for (id, memory) in reader.state.factions.entries() {
        of_memory(reader, mix(1, id.index() as u64), memory, false, signs);
    }
    of_aim(reader, &aim.until, &aim.scope(), signs);
}

/// All that a player knows, and what others know and think of one.
fn of_memory(reader: Reader, holder: u64, memory: &Memory, is_player: bool, signs: &mut Vec<Sign>) {
    let news = memory.news.iter().filter(|_| is_player);
    signs.extend(news.map(|news| Feature::Knowledge.is(mix(holder, digest(&news.topic)), 1)));
    for (subject, dossier) in &memory.dossiers {
        let about = match *subject {
            Subject::Entity(id) if is_player || reader.entity(id).role == Role::Player => id.0,
            _ if is_player => u32::MAX,
            _ => continue,
        };
        let of = mix(holder, about.into());
        for fact in &dossier.facts {
            let value = coarse(&fact.value, !is_player);
            signs.extend(value.map(|it| Feature::Recollection.is(mix(of, digest(&fact.key)), it)));
        }
        for (feeling, record) in (0..).zip(&dossier.records).filter(|_| !is_player) {
            let tens = (record.value / 10.0).round() as i64;
            signs.extend((tens != 0).then(|| Feature::Opinion.is(mix(of, feeling), tens as u64)));
        }
    }
}

/// Which parts of the aim hold, and how far apart the numbers are that it compares.
fn of_aim(reader: Reader, part: &Expr, scope: &Scope, signs: &mut Vec<Sign>) {
    let gap = |sides: &[Expr; 2]| {
        Some(reader.number(&sides[0], scope).ok()? - reader.number(&sides[1], scope).ok()?)
    };
    let value = match &part.kind {
        ExprKind::Not(inner) => return of_aim(reader, inner, scope, signs),
        ExprKind::Binary(Operator::And | Operator::Or, sides) => {
            return sides.iter().for_each(|side| of_aim(reader, side, scope, signs));
        }
        ExprKind::Binary(operator, sides)
            if operator.compares()
                && let Some(gap) = gap(sides) =>
        {
            magnitude(gap)
        }
        _ => reader.holds(part, scope).unwrap_or(false).into(),
    };
    signs.push(Feature::PartOfAim.is(part.span.bytes().start as u64, value));
}
