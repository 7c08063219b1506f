//! What the editor has the page draw over the world, and which presses there it wants.

use glassmind::{Point, Terrain};
use glassmind_ide::edit::{Grip, Handle};
use glassmind_lang::map::{Area, Cell};
use serde::{Deserialize, Serialize};

use super::{Editor, Opened, Pencil, View};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tracing {
    /// Set while a press anywhere draws or picks.
    pub prompt: Option<String>,
    /// The places that can be dragged.
    pub targets: Vec<Point>,
    /// The names of the bodies that can be dragged, wherever they have got to.
    pub placed: Vec<String>,

    pub chosen: Option<String>,
    /// Each with its stops, and whether one can stand at them.
    pub routes: Vec<(String, Vec<(Point, bool)>)>,
    pub starts: Vec<(String, Point)>,
    pub room: Option<Area>,
    /// Where it is and faces, its width and its range.
    pub cone: Option<(Point, [f64; 3])>,
    /// What the drag has covered so far.
    pub covered: Vec<Area>,
    /// What that is to be painted with. None for a room.
    pub paint: Option<Terrain>,
    pub shows_size: bool,
    pub handles: Vec<(Point, HandleShape)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum HandleShape {
    Ring,
    Numbered,
    /// With its heading.
    Arrow(f64),
    Circle,
    Diamond,
    Square,
}

impl Editor {
    pub(super) fn tracing(&self, opened: &Opened) -> Tracing {
        let (handles, grid) = (self.handles(opened), opened.scenario.grid());
        let stop = |&stop: &Point| (stop, grid.is_walkable(Cell::of(stop)));
        let routes = opened.blueprint.routes.iter();
        let mut tracing = Tracing {
            prompt: self.drawing_prompt().map(String::from),
            targets: handles.iter().map(|handle| handle.at).collect(),
            routes: routes.map(|it| (it.0.clone(), it.1.iter().map(stop).collect())).collect(),
            handles: handles.iter().map(|handle| (handle.at, shape(opened, handle))).collect(),
            ..Tracing::default()
        };
        if self.brief.view == View::Map {
            self.trace_map(opened, &mut tracing);
            self.trace_sketch(&mut tracing);
        }
        tracing
    }

    fn trace_map(&self, opened: &Opened, tracing: &mut Tracing) {
        let (blueprint, is_chosen) =
            (&opened.blueprint, |name: &str| self.chosen.as_deref() == Some(name));
        tracing.chosen.clone_from(&self.chosen);
        tracing.placed = opened.placed.keys().cloned().collect();
        tracing.starts = blueprint.starts.iter().map(|it| (it.name.clone(), it.at)).collect();
        let starts = blueprint.starts.iter().filter(|it| opened.placed.contains_key(&it.name));
        tracing.targets.extend(starts.map(|it| it.at).chain(opened.stops.iter().map(|it| it.0.at)));
        tracing.room = blueprint.rooms.iter().find(|room| is_chosen(&room.0)).map(|room| room.1);
        tracing.cone = blueprint.starts.iter().find(|it| is_chosen(&it.name)).and_then(|start| {
            let (width, range) = opened.scenario.cone(&opened.declaration(&start.name)?.node)?;
            Some((start.at, [start.facing, width, range]))
        });
    }

    fn trace_sketch(&self, tracing: &mut Tracing) {
        let Some(sketch) = self.sketch.as_ref().filter(|_| self.picking.is_none()) else { return };
        tracing.covered = match self.pencil {
            Pencil::Brush => sketch.trace.iter().map(|&cell| Area::between(cell, cell)).collect(),
            Pencil::Rectangle | Pencil::Room => vec![sketch.area()],
            _ => return,
        };
        tracing.paint = (self.pencil != Pencil::Room).then_some(self.terrain);
        tracing.shows_size = self.pencil != Pencil::Brush;
    }
}

/// Each sort has a shape of its own.
fn shape(opened: &Opened, handle: &Handle) -> HandleShape {
    match &handle.grip {
        Grip::Start(_) => HandleShape::Ring,
        Grip::Point(_) => HandleShape::Numbered,
        Grip::Facing(entity) => {
            HandleShape::Arrow(opened.scenario.start(entity).map_or(0.0, |start| start.facing))
        }
        Grip::ConeRange(_) | Grip::Room(_) => HandleShape::Circle,
        Grip::ConeWidth(_) => HandleShape::Diamond,
        Grip::Corner(..) => HandleShape::Square,
    }
}
