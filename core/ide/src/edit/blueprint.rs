//! What the text puts on the map, and the handles that move it.

use super::declarations::Section;
use super::nodes::{enclosing, name_of};
use super::scenario::OpenScenario;
use super::splice::Edit;
use glassmind_lang::base::geometry::{normal, turn_between};
use glassmind_lang::base::{Point, words::number};
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::{Root, Stat};
use glassmind_lang::syntax::{CallNode, Node, NodeExt, Syntax};

/// How far from a body its handles for turning and for the cone's width are, in cells.
const NOSE: f64 = 1.3;
const ELBOW: f64 = 3.0;

#[derive(Debug)]
pub struct Blueprint {
    pub starts: Vec<Start>,
    pub rooms: Vec<(String, Area)>,
    pub routes: Vec<(String, Vec<Point>)>,
}

/// Where an entity begins a run.
#[derive(Clone, Debug)]
pub struct Start {
    pub name: String,
    pub at: Point,
    pub facing: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Handle {
    pub at: Point,
    pub grip: Grip,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Grip {
    Start(Node),
    Facing(Node),
    ConeRange(Node),
    ConeWidth(Node),
    Point(Node),
    Room(Node),
    /// Of a room, with the corner that stays.
    Corner(Node, Cell),
}

fn point(node: &Node) -> Option<Point> {
    let coordinate = |part: Option<Node>| part?.to_string().parse().ok();
    Some(Point::new(coordinate(node.first_child())?, coordinate(node.last_child())?))
}

impl OpenScenario {
    pub fn blueprint(&self) -> Blueprint {
        let starts = self.code().named.iter().filter_map(|named| {
            Some(Start { name: named.name.to_string(), at: named.at?, facing: named.facing })
        });
        let routes = self.declarations().into_iter().filter(|it| it.section == Section::Routes);
        let stops = |route: &Node| {
            route
                .descendants()
                .filter(|it| it.kind() == Syntax::Point)
                .filter_map(|it| point(&it))
                .collect()
        };
        Blueprint {
            starts: starts.collect(),
            rooms: self
                .code()
                .rooms
                .iter()
                .map(|room| (room.name.to_string(), room.area))
                .collect(),
            routes: routes.map(|route| (route.name, stops(&route.node))).collect(),
        }
    }

    pub fn start(&self, entity: &Node) -> Option<Start> {
        let name = Some(name_of(entity)).filter(|_| entity.kind() == Syntax::Entity)?;
        let named = self.code().named.iter().find(|named| *named.name == name)?;
        Some(Start { name, at: named.at?, facing: named.facing })
    }

    /// The width and range that a creature's cone starts with, if the text alone tells.
    pub fn cone(&self, body: &Node) -> Option<(f64, f64)> {
        let is_creature = self.root_of_body(body) == Some(Root::Creature);
        let cone = self.stat(body, Stat::VisionWidth).zip(self.stat(body, Stat::VisionRange));
        cone.filter(|_| is_creature)
    }

    fn area(&self, room: &Node) -> Option<Area> {
        let name = Some(name_of(room)).filter(|_| room.kind() == Syntax::Room)?;
        self.code().rooms.iter().find(|it| *it.name == name).map(|it| it.area)
    }

    /// Those of a declaration or a goal.
    pub fn handles(&self, node: &Node) -> Vec<Handle> {
        let mut handles = Vec::new();
        let mut add = |at, grip| handles.push(Handle { at, grip });
        if let Some(Start { at, facing, .. }) = self.start(node) {
            add(at, Grip::Start(node.clone()));
            add(at.offset(facing, NOSE), Grip::Facing(node.clone()));
            if let Some((width, range)) = self.cone(node) {
                add(at.offset(facing, range.max(NOSE + 0.5)), Grip::ConeRange(node.clone()));
                for side in [0.5, -0.5] {
                    add(
                        at.offset(facing + side * width, range.clamp(2.0, ELBOW)),
                        Grip::ConeWidth(node.clone()),
                    );
                }
            }
        }
        if let Some(Area { min, max }) = self.area(node) {
            add((min.centre() + max.centre()) * 0.5, Grip::Room(node.clone()));
            for (x, other_x) in [(f64::from(min.x) - 0.5, max.x), (f64::from(max.x) + 0.5, min.x)] {
                for (y, other_y) in
                    [(f64::from(min.y) - 0.5, max.y), (f64::from(max.y) + 0.5, min.y)]
                {
                    add(Point::new(x, y), Grip::Corner(node.clone(), Cell::new(other_x, other_y)));
                }
            }
        }
        // The points of a curve are on a graph, and not on the map.
        let curve_of = |call: &Node| {
            CallNode::cast(call)
                .filter(|call| call.name.to_string().eq_ignore_ascii_case("curve"))?
                .args
                .pop()
        };
        let is_place = |it: &Node| {
            let is_own = it
                .parent()
                .is_some_and(|parent| parent == *node || parent.kind() == Syntax::Binary);
            it.kind() == Syntax::Point
                && (!is_own || node.kind() == Syntax::Var)
                && enclosing(it, &[Syntax::Feelers]).is_none()
                && it
                    .ancestors()
                    .filter_map(|above| curve_of(&above))
                    .all(|points| !points.text_range().contains_range(it.text_range()))
        };
        let extensions = self.checked.extensions(node).flat_map(|it| it.1.descendants());
        for place in
            node.descendants().chain(extensions).filter(|it| is_place(it) && self.is_own(it))
        {
            point(&place).inspect(|&at| add(at, Grip::Point(place.clone())));
        }
        handles
    }

    /// What comes of holding a handle at a point.
    pub fn drag(&self, grip: &Grip, to: Point) -> Edit {
        let cell = self.code().grid.area().closest(Cell::of(to));
        match grip {
            Grip::Start(entity) => self.set_clause(entity, "at", &cell.centre().to_string()),
            Grip::Point(place) => self.replace(place, &cell.centre().to_string()),
            Grip::Facing(entity) | Grip::ConeRange(entity) | Grip::ConeWidth(entity) => self
                .start(entity)
                .map(|start| self.aim(grip, entity, &start, to))
                .unwrap_or_default(),
            Grip::Room(room) => {
                self.area(room).map(|area| self.slide(room, area, to)).unwrap_or_default()
            }
            Grip::Corner(room, fixed) => {
                // The handle is on a cell's outer corner, and the cell is the one inside it.
                let inward =
                    |held: f64, fixed: i32| held - 0.5 * (held - f64::from(fixed)).signum();
                let held = Cell::of(Point::new(inward(to.x, fixed.x), inward(to.y, fixed.y)));
                self.set_area(room, Area::between(*fixed, self.code().grid.area().closest(held)))
            }
        }
    }

    fn aim(&self, grip: &Grip, entity: &Node, start: &Start, to: Point) -> Edit {
        let heading = start.at.heading_to(to).unwrap_or(start.facing);
        let nearest = |value: f64, notch: f64| (value / notch).round() * notch;
        match grip {
            Grip::ConeRange(_) => self.set_stat(
                entity,
                Stat::VisionRange,
                &number(nearest(start.at.distance(to), 0.5)),
            ),
            Grip::ConeWidth(_) => {
                let width = nearest(2.0 * turn_between(start.facing, heading).abs(), 5.0);
                self.set_stat(entity, Stat::VisionWidth, &number(width.max(5.0)))
            }
            _ => self.face(entity, nearest(heading, 15.0)),
        }
    }

    pub fn face(&self, entity: &Node, heading: f64) -> Edit {
        let heading = normal(heading);
        let word = ["east", "north", "west", "south"]
            .get((heading / 90.0) as usize)
            .filter(|_| heading % 90.0 == 0.0);
        self.set_clause(entity, "facing", &word.map_or(number(heading), |word| word.to_string()))
    }

    fn set_clause(&self, line: &Node, word: &str, value: &str) -> Edit {
        match line.after(word) {
            Some(old) => self.replace(&old, value),
            None => self.add_clause(line, &format!("{word} {value}")),
        }
    }

    fn slide(&self, room: &Node, area: Area, centre: Point) -> Edit {
        let (by, map) = (Cell::of(centre - area.centre()), self.code().grid.area());
        let x = by.x.clamp(-area.min.x, map.max.x - area.max.x);
        let y = by.y.clamp(-area.min.y, map.max.y - area.max.y);
        self.set_area(room, Area { min: area.min.step(x, y), max: area.max.step(x, y) })
    }

    fn set_area(&self, room: &Node, area: Area) -> Edit {
        let corner = |word, cell: Cell| self.set_clause(room, word, &cell.centre().to_string());
        corner("from", area.min).and(corner("to", area.max))
    }
}
