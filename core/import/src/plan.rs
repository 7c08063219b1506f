//! What a level's objects become: rooms, routes and entities.

use std::collections::BTreeMap;

use super::clues::{self, Role};
use super::level::{Layer, Object, Shape};
use super::names::Names;
use super::problem::listed;
use super::raster::Raster;
use super::{Level, WallSource, Walls};
use glassmind_lang::base::limits;
use glassmind_lang::base::words::{counted, fold};
use glassmind_lang::map::{Area, Cell};

/// How far something that stands in a wall is moved, at most.
const NUDGE: i32 = 4;

#[derive(Debug, Default)]
pub struct Plan {
    pub rooms: Vec<(String, Area)>,
    pub routes: Vec<(String, Vec<Cell>)>,
    pub kinds: Vec<(String, Role)>,
    pub entities: Vec<PlannedEntity>,
    /// What was changed or left out.
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub struct PlannedEntity {
    pub name: String,
    pub kind: String,
    pub role: Role,
    pub at: Cell,
    pub route: Option<String>,
}

impl Role {
    pub fn root(self) -> &'static str {
        match self {
            Self::Player | Self::Creature => "creature",
            Self::Item => "item",
            Self::Furniture => "furniture",
        }
    }
}

struct Planner<'a> {
    plan: Plan,
    walls: &'a Raster,
    names: Names,
    /// The name of each route, by its object's id and by its object's name.
    routes: BTreeMap<&'a str, String>,
    kinds: BTreeMap<(String, Role), String>,
    has_player: bool,
    unnamed: usize,
    moved: Vec<String>,
    lost: Vec<&'a str>,
}

pub fn plan(level: &Level, picked: &Walls, walls: &Raster) -> Result<Plan, String> {
    let layers =
        (0..).zip(&level.layers).filter(|(at, _)| !picked.contains(&WallSource::Layer(*at)));
    let objects: Vec<_> = layers
        .flat_map(|(_, layer)| layer.objects.iter().map(move |object| (layer, object)))
        .collect();
    let points = objects.iter().filter(|(_, object)| is_route(object));
    if objects.len() > limits::ENTITIES {
        return Err(format!("a map may have at most {} objects", limits::ENTITIES));
    } else if points.map(|(_, object)| object.points.len()).sum::<usize>() > limits::LIST_ITEMS {
        return Err(format!("a map's routes may have at most {} points", limits::LIST_ITEMS));
    }
    let mut planner = Planner {
        plan: Plan::default(),
        walls,
        names: Names::new(),
        routes: BTreeMap::new(),
        kinds: BTreeMap::new(),
        has_player: false,
        unnamed: 0,
        moved: Vec::new(),
        lost: Vec::new(),
    };
    for (_, object) in &objects {
        match object.shape {
            Shape::Region => planner.room(object),
            Shape::Line | Shape::Polygon => planner.route(object),
            Shape::Figure => {}
        }
    }
    // Last, so that each can name its route.
    for (layer, object) in objects.iter().filter(|(_, object)| object.shape == Shape::Figure) {
        planner.entity(layer, object);
    }
    Ok(planner.finish())
}

fn is_route(object: &Object) -> bool {
    matches!(object.shape, Shape::Line | Shape::Polygon)
}

impl<'a> Planner<'a> {
    fn room(&mut self, object: &'a Object) {
        let area = self.walls.area_of(object.bounds()).within(self.walls.area);
        if object.name.trim().is_empty() {
            self.unnamed += 1;
        } else if area.width() * area.height() == 0 {
            self.lost.push(&object.name);
        } else {
            self.plan.rooms.push((self.names.claim(&[&object.name], "room"), area));
        }
    }

    fn route(&mut self, object: &'a Object) {
        let drawn: Vec<_> = object.points.iter().map(|&pixel| self.walls.cell_of(pixel)).collect();
        let mut stops: Vec<_> = drawn.iter().filter_map(|&cell| self.open_near(cell)).collect();
        let is_moved = stops != drawn;
        stops.dedup();
        if stops.is_empty() {
            return self.lose(object, "route");
        }
        let name = self.names.claim(&[&object.name, &object.class], "route");
        self.moved.extend(is_moved.then(|| name.clone()));
        for key in object.id.iter().chain([&object.name]) {
            self.routes.entry(key).or_insert_with(|| name.clone());
        }
        self.plan.routes.push((name, stops));
    }

    fn entity(&mut self, layer: &Layer, object: &'a Object) {
        let drawn = self.walls.cell_of(object.bounds().centre());
        let Some(at) = self.open_near(drawn) else { return self.lose(object, "point") };
        let route = object.patrols.as_deref().and_then(|key| self.routes.get(key)).cloned();
        let own_words = format!("{} {}", object.class, object.name);
        let role = match [&own_words, &object.tags, &layer.path]
            .into_iter()
            .find_map(|words| clues::role(words))
        {
            _ if route.is_some() => Role::Creature,
            Some(Role::Player) if self.has_player => Role::Furniture,
            role => role.unwrap_or(Role::Furniture),
        };
        self.has_player |= role == Role::Player;
        let kind = self.kind(&object.class, role);
        let sort = if role == Role::Player { "hero" } else { "point" };
        let name = self.names.claim(&[&object.name, &object.class], sort);
        self.moved.extend((at != drawn).then(|| name.clone()));
        self.plan.entities.push(PlannedEntity { name, kind, role, at, route });
    }

    fn kind(&mut self, class: &str, role: Role) -> String {
        let key = fold(class.trim());
        if key.is_empty() || key == role.root() || role == Role::Player {
            return role.root().into();
        }
        let declare = || {
            let name = self.names.claim(&[class], "kind");
            self.plan.kinds.push((name.clone(), role));
            name
        };
        self.kinds.entry((key, role)).or_insert_with(declare).clone()
    }

    fn open_near(&self, cell: Cell) -> Option<Cell> {
        let distance = |other: &Cell| (other.x - cell.x).pow(2) + (other.y - cell.y).pow(2);
        let nearby = Area::around(cell, if self.walls.is_open(cell) { 0 } else { NUDGE }).cells();
        // A tie goes south, since what is drawn on a wall is on the side that faces the viewer.
        nearby.filter(|&other| self.walls.is_open(other)).min_by_key(|at| (distance(at), -at.y))
    }

    fn lose(&mut self, object: &'a Object, sort: &'a str) {
        let names = [&*object.name, &*object.class];
        self.lost.push(names.into_iter().find(|name| !name.is_empty()).unwrap_or(sort));
    }

    fn finish(self) -> Plan {
        let Self { unnamed, moved, lost, plan, .. } = self;
        let notes = [
            (moved.len(), format!("moved to the nearest open cell: {}", listed(&moved, 6))),
            (
                lost.len(),
                format!("left out, being deep in a wall or off the map: {}", listed(&lost, 6)),
            ),
            (unnamed, format!("left out {} with no name", counted(unnamed, "shape"))),
        ];
        let notes = notes.into_iter().filter(|(count, _)| *count > 0).map(|(_, note)| note);
        Plan { notes: notes.collect(), ..plan }
    }
}
