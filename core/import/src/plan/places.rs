//! The plan, and the first step in making it: a name and a place for each object.

use std::collections::BTreeMap;

use super::names::{Name, Names, Wish};
use super::roster::{Calling, Member, Roster};
use crate::clues::{self, Role};
use crate::declared::Declared;
use crate::level::Object;
use crate::raster::Raster;
use glassmind_lang::base::Point;
use glassmind_lang::base::words::fold;
use glassmind_lang::map::{Area, Cell};

/// How far something that stands in a wall is moved, at most.
const NUDGE: i32 = 4;
/// The cells of one door.
const MOST_LEAVES: usize = 64;

#[derive(Debug, Default)]
pub struct Plan {
    pub rooms: Vec<(Name, Area)>,
    pub routes: Vec<(Name, Vec<Cell>)>,
    /// Each with its parent.
    pub kinds: Vec<(Name, String)>,
    pub entities: Vec<PlannedEntity>,
    /// Each counts once, however many leaves it has.
    pub doors: usize,
    /// What was changed or left out.
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub struct PlannedEntity {
    pub name: Name,
    pub kind: String,
    pub role: Role,
    pub at: Cell,
    pub facing: Option<String>,
    pub lines: Vec<String>,
}

/// What there is to say about an object.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    Moved,
    Lost,
    Unnamed,
    CutIntoWall,
    Keyless,
    Dangling,
    NoSuchRoute,
    Unfit,
    CutShort,
}

pub struct Planner<'a> {
    pub plan: Plan,
    pub roster: &'a Roster<'a>,
    pub declared: &'a Declared,
    pub names: Names,
    /// What each member of the roster has become. A door may have become several.
    pub called: Vec<Vec<String>>,
    /// The first entity that each has become, if any.
    pub entities: Vec<Option<usize>>,
    pub remarks: BTreeMap<Remark, Vec<String>>,
    raster: &'a mut Raster,
    kinds: BTreeMap<(String, Role), String>,
}

impl Plan {
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let places = self.rooms.iter().map(|it| &it.0).chain(self.routes.iter().map(|it| &it.0));
        places
            .chain(self.kinds.iter().map(|it| &it.0))
            .chain(self.entities.iter().map(|it| &it.name))
    }
}

impl Role {
    /// What to call one that has no name and no class.
    fn noun(self) -> &'static str {
        match self {
            Self::Player => "hero",
            Self::Creature => "npc",
            Self::Item | Self::Door => self.root(),
            Self::Furniture => "point",
        }
    }

    pub fn root(self) -> &'static str {
        match self {
            Self::Player | Self::Creature => "creature",
            Self::Item => "item",
            Self::Door => "door",
            Self::Furniture => "furniture",
        }
    }
}

/// In a map so old that it has no ids, an object is known by its name.
fn key(object: &Object) -> String {
    object.id.clone().unwrap_or_else(|| format!("{}:{}", object.class, object.name))
}

impl<'a> Planner<'a> {
    pub fn new(
        roster: &'a Roster<'a>,
        declared: &'a Declared,
        raster: &'a mut Raster,
        names: Names,
    ) -> Self {
        let (called, entities) =
            (vec![Vec::new(); roster.members.len()], vec![None; roster.members.len()]);
        let (plan, remarks, kinds) = Default::default();
        Self { plan, roster, declared, names, called, entities, remarks, raster, kinds }
    }

    pub fn remark(&mut self, remark: Remark, about: &str) {
        self.remarks.entry(remark).or_default().push(about.into());
    }

    pub fn place_all(&mut self) {
        // Kinds have the first pick of names, and doors may open the cells that others stand in.
        let kinds: Vec<_> = self.roster.members.iter().map(|it| self.kind(it)).collect();
        let cells: Vec<_> = self.roster.members.iter().map(|it| self.doorway(it)).collect();
        for (index, (kind, cells)) in kinds.into_iter().zip(cells).enumerate() {
            let Member { object, calling, .. } = self.roster.members[index];
            let words = [&*object.name, &object.class];
            let wish = |sort| Wish {
                key: key(object),
                words: &words,
                sort,
                owner: None,
                id: object.id.as_deref(),
                is_common: object.name.is_empty() && calling != Calling::Entity(Role::Player),
            };
            let first = self.plan.entities.len();
            self.called[index] = match calling {
                Calling::Room => self.room(object, &wish("room")).into_iter().collect(),
                Calling::Route => {
                    self.route(&object.outline.points, &wish("route")).into_iter().collect()
                }
                Calling::Entity(role) => {
                    self.entity(object, role, &kind, cells, &wish(role.noun()))
                }
            };
            self.entities[index] = Some(first).filter(|&first| first < self.plan.entities.len());
        }
    }

    fn room(&mut self, object: &Object, wish: &Wish) -> Option<String> {
        let area = self.raster.area_of(object.outline.bounds()).within(self.raster.area);
        if object.name.is_empty() && !clues::REGION.is_in(&object.class) {
            self.remark(Remark::Unnamed, "");
            return None;
        } else if area.width() * area.height() == 0 {
            return self.lose(wish);
        }
        let name = self.names.claim(wish);
        Some(self.plan.rooms.push_mut((name, area)).0.text.clone())
    }

    pub fn route(&mut self, pixels: &[Point], wish: &Wish) -> Option<String> {
        let drawn: Vec<_> = pixels.iter().map(|&pixel| self.cell_of(pixel)).collect();
        let mut stops: Vec<_> = drawn.iter().filter_map(|&cell| self.open_near(cell)).collect();
        let is_moved = stops != drawn;
        stops.dedup();
        if stops.is_empty() {
            return self.lose(wish);
        }
        let name = self.names.claim(wish);
        if is_moved {
            self.remark(Remark::Moved, &name.text);
        }
        Some(self.plan.routes.push_mut((name, stops)).0.text.clone())
    }

    /// The route that one of a member's properties gives.
    pub fn own_route(&mut self, index: usize, property: &str, pixels: &[Point]) -> Option<String> {
        let (key, owner) =
            (key(self.roster.members[index].object), self.called[index].first()?.clone());
        let key = format!("{key}/{property}");
        self.route(
            pixels,
            &Wish {
                key,
                words: &[property],
                sort: "route",
                owner: Some(&owner),
                ..Wish::default()
            },
        )
    }

    pub fn cell_of(&self, pixel: Point) -> Cell {
        self.raster.cell_of(pixel)
    }

    fn entity(
        &mut self,
        object: &Object,
        role: Role,
        kind: &str,
        mut cells: Vec<Cell>,
        wish: &Wish,
    ) -> Vec<String> {
        let drawn = cells.first().copied().unwrap_or(self.cell_of(object.stands_at));
        if cells.is_empty() {
            cells.extend(self.open_near(drawn));
        }
        let mut names: Vec<String> = Vec::new();
        for (number, &at) in (1..).zip(&cells) {
            let (key, words) = (format!("{}/{number}", wish.key), [&*format!("leaf_{number}")]);
            let leaf = Wish {
                key,
                words: &words,
                owner: names.first().map(|it| &**it),
                ..Wish::default()
            };
            let name = self.names.claim(if names.is_empty() { wish } else { &leaf });
            names.push(name.text.clone());
            let (kind, facing, lines) = (kind.into(), None, Vec::new());
            self.plan.entities.push(PlannedEntity { name, kind, role, at, facing, lines });
        }
        self.plan.doors += usize::from(role == Role::Door && !cells.is_empty());
        match cells.first() {
            None => _ = self.lose(wish),
            Some(&at) if at != drawn => self.remark(Remark::Moved, &names[0]),
            Some(_) => {}
        }
        names
    }

    /// The open cells that a door is drawn across. One that is drawn on a wall is cut into it.
    fn doorway(&mut self, &Member { object, calling, .. }: &Member) -> Vec<Cell> {
        let area = self.raster.area_of(object.outline.bounds()).within(self.raster.area);
        if calling != Calling::Entity(Role::Door) || area.width() * area.height() > MOST_LEAVES {
            return Vec::new();
        }
        let is_open = |x, y| self.raster.is_open(Cell::new(x, y));
        let open: Vec<_> = area.cells().filter(|cell| is_open(cell.x, cell.y)).collect();
        if !open.is_empty() {
            return open;
        }
        let Area { min, max } = area;
        let joins_floors = |&Cell { x, y }: &Cell| {
            is_open(min.x - 1, y) && is_open(max.x + 1, y)
                || is_open(x, min.y - 1) && is_open(x, max.y + 1)
        };
        let cut: Vec<_> = area.cells().filter(joins_floors).collect();
        cut.iter().for_each(|&cell| self.raster.clear(cell));
        if !cut.is_empty() {
            self.remark(
                Remark::CutIntoWall,
                if object.name.is_empty() { &object.class } else { &object.name },
            );
        }
        cut
    }

    fn kind(&mut self, member: &Member) -> String {
        let (Calling::Entity(role), class) = (member.calling, &member.object.class) else {
            return String::new();
        };
        let key = fold(class.trim());
        if let Some(own) = member.kind {
            return own.name.clone();
        } else if key.is_empty() || key == role.root() || role == Role::Player {
            return role.root().into();
        } else if let Some(known) = self.kinds.get(&(key.clone(), role)) {
            return known.clone();
        }
        let name = self.add_kind(class, role.root());
        self.kinds.insert((key, role), name.clone());
        name
    }

    pub fn add_kind(&mut self, word: &str, parent: &str) -> String {
        let key = fold(&format!("kind {word} : {parent}"));
        let name = self.names.claim(&Wish { key, words: &[word], sort: "kind", ..Wish::default() });
        self.plan.kinds.push_mut((name, parent.into())).0.text.clone()
    }

    fn open_near(&self, cell: Cell) -> Option<Cell> {
        let distance = |other: &Cell| (other.x - cell.x).pow(2) + (other.y - cell.y).pow(2);
        let nearby = Area::around(cell, if self.raster.is_open(cell) { 0 } else { NUDGE }).cells();
        // A tie goes south, since what is drawn on a wall is on the side that faces the viewer.
        nearby.filter(|&other| self.raster.is_open(other)).min_by_key(|at| (distance(at), -at.y))
    }

    fn lose(&mut self, wish: &Wish) -> Option<String> {
        self.remark(
            Remark::Lost,
            wish.words.iter().find(|word| !word.is_empty()).unwrap_or(&wish.sort),
        );
        None
    }
}
