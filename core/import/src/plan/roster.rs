//! Sorts a level's objects into rooms, routes and entities, and finds what each refers to.

use std::collections::{BTreeMap, BTreeSet};

use crate::clues::{self, Role, loosely};
use crate::declared::{Declared, OwnKind};
use crate::legend::{Legend, meaning};
use crate::level::{Layer, Level, Object};
use crate::properties::{Datum, member};
use crate::shapes::Shape;
use glassmind_lang::base::{Point, limits};

/// How many waypoints are followed from one to the next.
const LONGEST_CHAIN: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Calling {
    Room,
    Route,
    Entity(Role),
}

pub enum Patrol {
    /// Along the route with this index.
    Drawn(usize),
    /// Through these pixels.
    Stops(Vec<Point>),
}

pub struct Member<'a> {
    pub object: &'a Object,
    pub calling: Calling,
    pub kind: Option<&'a OwnKind>,
    /// With the name of the property that gives it.
    pub patrol: Option<(&'a str, Patrol)>,
}

/// In the order in which they were made, so that the order in the file counts for nothing.
pub struct Roster<'a> {
    pub members: Vec<Member<'a>>,
    by_id: BTreeMap<&'a str, usize>,
    /// Exactly, and loosely.
    routes_by_name: BTreeMap<String, usize>,
}

/// Tiled counts its objects. LDtk's codes hold the time, with its highest digits third.
fn age(object: &Object) -> (usize, Vec<&str>) {
    let Some(id) = &object.id else { return (usize::MAX, Vec::new()) };
    let mut parts: Vec<_> = id.split('-').collect();
    let time = parts.len().min(3);
    parts[..time].reverse();
    (id.len(), parts)
}

impl<'a> Roster<'a> {
    pub fn of(level: &'a Level, legend: &Legend, declared: &'a Declared) -> Result<Self, String> {
        let mut objects = Vec::new();
        for (at, layer) in (0..).zip(&level.layers) {
            let is_terrain = meaning(legend, at, None).is_some();
            let own =
                layer.objects.iter().filter(|it| !is_terrain || it.role() == Some(Role::Door));
            objects.extend(own.map(|object| (layer, object)));
        }
        if objects.len() > limits::ENTITIES {
            return Err(format!("a map may have at most {} objects", limits::ENTITIES));
        }
        objects.sort_by_cached_key(|it| age(it.1));
        let members = objects.iter().map(|&(layer, object)| Member::new(layer, object, declared));
        let mut roster = Self {
            members: members.collect(),
            by_id: BTreeMap::new(),
            routes_by_name: BTreeMap::new(),
        };
        for (index, &Member { object, calling, .. }) in roster.members.iter().enumerate().rev() {
            roster.by_id.extend(object.id.as_deref().map(|id| (id, index)));
            if calling == Calling::Route && !object.name.is_empty() {
                roster
                    .routes_by_name
                    .extend([(object.name.clone(), index), (loosely(&object.name), index)]);
            }
        }
        roster.find_patrols()?;
        roster.find_keys();
        roster.choose_player();
        Ok(roster)
    }

    pub fn referred_by(&self, value: &Datum) -> Option<usize> {
        if let Datum::Reference(id) = value { self.by_id.get(&**id).copied() } else { None }
    }

    fn find_patrols(&mut self) -> Result<(), String> {
        let mut points = 0;
        for index in 0..self.members.len() {
            let Member { object, calling, kind, .. } = self.members[index];
            let can_walk = match calling {
                Calling::Entity(Role::Door) | Calling::Room | Calling::Route => false,
                Calling::Entity(role) if kind.is_some_and(|it| it.role.is_some()) => {
                    role <= Role::Creature
                }
                Calling::Entity(_) => !is_waypoint(object),
            };
            let given = object.properties.iter().filter(|it| can_walk && clues::ROUTE.is_in(it.0));
            let found = given.filter_map(|(name, value)| {
                Some((&**name, self.patrol(object, name, value)?, value))
            });
            if let Some((name, patrol, _)) = found.min_by_key(|it| matches!(it.2, Datum::Text(_))) {
                points += if let Patrol::Stops(stops) = &patrol { stops.len() } else { 0 };
                self.members[index].calling = Calling::Entity(Role::Creature);
                self.members[index].patrol = Some((name, patrol));
            } else if calling == Calling::Route {
                points += object.outline.points.len();
            }
            if points > limits::LIST_ITEMS {
                return Err(format!(
                    "a map's routes may have at most {} points",
                    limits::LIST_ITEMS
                ));
            }
        }
        Ok(())
    }

    fn patrol(&self, walker: &Object, name: &str, value: &Datum) -> Option<Patrol> {
        let is_route = |&index: &usize| self.members[index].calling == Calling::Route;
        if let Datum::Text(text) = value {
            // `patrol_pause` names no route, whatever it holds.
            let is_naming = clues::ROUTE.ends(name)
                || ["name", "id"].iter().any(|it| loosely(name).ends_with(it));
            let find = |name: &str| self.routes_by_name.get(name).copied();
            let text = Some(text).filter(|text| is_naming && text.len() < 500)?;
            return find(text.trim()).or_else(|| find(&loosely(text))).map(Patrol::Drawn);
        } else if let [only] = value.items()
            && let Some(route) = self.referred_by(only).filter(is_route)
        {
            return Some(Patrol::Drawn(route));
        }
        let entity = |value| {
            self.referred_by(value)
                .filter(|&it| matches!(self.members[it].calling, Calling::Entity(_)))
        };
        let stop = |value| match value {
            &Datum::Place(pixel) => Some(pixel),
            value => Some(self.members[entity(value)?].object.stands_at),
        };
        let mut stops: Vec<_> = value.items().iter().filter_map(stop).collect();
        // A lone waypoint may lead to the next.
        if let Some(mut at) = entity(value) {
            let is_onward =
                |name: &str| clues::ROUTE.is_in(name) || loosely(member(name)).starts_with("next");
            let mut seen = BTreeSet::from([at]);
            while let Some(next) = (self.members[at].object.properties.iter())
                .find_map(|(name, value)| entity(value).filter(|_| is_onward(name)))
                .filter(|&next| seen.len() < LONGEST_CHAIN && seen.insert(next))
            {
                stops.push(self.members[next].object.stands_at);
                at = next;
            }
        }
        // An editor draws a patrol from the walker itself.
        (!stops.is_empty()).then(|| Patrol::Stops([vec![walker.stands_at], stops].concat()))
    }

    /// What a door names as its key is an item, unless it is plainly something else.
    fn find_keys(&mut self) {
        let doors = self.members.iter().filter(|it| it.calling == Calling::Entity(Role::Door));
        let locks =
            doors.flat_map(|door| &door.object.properties).filter(|it| clues::is_key(member(it.0)));
        let (mut referred, mut named) = (BTreeSet::new(), BTreeSet::new());
        for value in locks.flat_map(|lock| lock.1.items()) {
            referred.extend(self.referred_by(value));
            named.extend(label(value));
        }
        for (index, it) in self.members.iter_mut().enumerate() {
            let is_named =
                [&it.object.name, &it.object.class].iter().any(|it| named.contains(&loosely(it)));
            let is_plain = it.object.role().is_none() && it.kind.is_none();
            if it.calling == Calling::Entity(Role::Furniture)
                && is_plain
                && (is_named || referred.contains(&index))
            {
                it.calling = Calling::Entity(Role::Item);
            }
        }
    }

    /// There is only one. Any other start is a marker, unless it has a creature's kind.
    fn choose_player(&mut self) {
        let players =
            self.members.iter_mut().filter(|it| it.calling == Calling::Entity(Role::Player));
        let mut players: Vec<_> = players.collect();
        players.sort_by_key(|it| {
            (
                !is_playable(it.object),
                !loosely(&[&*it.object.class, &it.object.name].concat()).contains("player"),
            )
        });
        for other in players.into_iter().skip(1) {
            other.calling = Calling::Entity(if other.kind.is_some() {
                Role::Creature
            } else {
                Role::Furniture
            });
        }
    }
}

/// The loose form of a value by which a door may name its key.
pub fn label(value: &Datum) -> Option<String> {
    let label = match value {
        Datum::Text(text) if text.len() < 100 && value.switch().is_none() => loosely(text),
        Datum::Number(number) if *number > 0.0 => number.to_string(),
        _ => return None,
    };
    (!["", "0", "none", "null", "unlocked"].contains(&&*label)).then_some(label)
}

fn is_waypoint(object: &Object) -> bool {
    let words = if object.class.is_empty() { &object.name } else { &object.class };
    let is_marker =
        clues::words(words).last().is_some_and(|last| last == "point" || last == "node");
    clues::ROUTE.is_in(words) && (is_marker || loosely(words).contains("waypoint"))
}

fn is_playable(object: &Object) -> bool {
    let names = ["playable", "isplayer", "player"];
    object
        .properties
        .iter()
        .any(|(name, value)| value.switch() == Some(true) && names.contains(&&*loosely(name)))
}

impl<'a> Member<'a> {
    fn new(layer: &Layer, object: &'a Object, declared: &'a Declared) -> Self {
        let numberless = object.name.trim_end_matches(|c: char| !c.is_alphabetic());
        let kind = declared.kind(if object.class.is_empty() { numberless } else { &object.class });
        let said = if is_playable(object) { Some(Role::Player) } else { object.role() };
        let said_or_layer = || said.or_else(|| clues::role(&layer.path));
        let role = match kind.and_then(|kind| kind.role) {
            Some(Role::Creature) if said_or_layer() == Some(Role::Player) && said.is_some() => {
                Role::Player
            }
            Some(role) => role,
            None => said_or_layer().unwrap_or(Role::Furniture),
        };
        // People also draw doors, and small things, as rectangles.
        let size = object.outline.bounds().size();
        let is_small = size.x <= 2.0 * layer.cell.x && size.y <= 2.0 * layer.cell.y;
        // `North gate` may also be the name of a yard.
        let is_thin = size.x <= 2.0 * layer.cell.x || size.y <= 2.0 * layer.cell.y;
        let is_thing = kind.is_some() || clues::role(&object.class).is_some();
        let is_place = [&object.class, &object.name].iter().any(|it| clues::REGION.ends(it))
            || clues::REGION.is_in(&object.tags);
        let calling = match object.outline.shape {
            Shape::Figure => Calling::Entity(role),
            Shape::Region
                if !is_place
                    && (role == Role::Door && (is_thin || is_thing) || is_small && is_thing) =>
            {
                Calling::Entity(role)
            }
            Shape::Region => Calling::Room,
            _ if object.role() == Some(Role::Door) && !clues::ROUTE.is_in(&object.name) => {
                Calling::Entity(Role::Door)
            }
            Shape::Line | Shape::Polygon => Calling::Route,
        };
        Self { object, calling, kind, patrol: None }
    }
}
