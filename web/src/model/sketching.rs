//! What the pointer does on the map in the Map and Goals views.

use std::rc::Rc;

use glassmind::unstable::edit::{Edit, Grip, Handle, Section};
use glassmind::unstable::map::{Area, Cell};
use glassmind::unstable::syntax::{NodeExt, Syntax};
use glassmind::{EntityId, Point, Terrain};

use super::editor::Opened;
use super::{Model, View};

#[derive(Clone, Debug, PartialEq)]
pub enum Pencil {
    Select,
    Brush,
    Rectangle,
    Fill,
    Room,
    /// Adds stops to the chosen route, or else begins one.
    Route,
    Place {
        kind: String,
        is_player: bool,
    },
}

/// A drag that is under way.
pub struct Sketch {
    /// The text as it was at the press.
    before: Rc<Opened>,
    from: Point,
    to: Point,
    grip: Option<Grip>,
    /// How far the pointer must go for this to be more than a click. 0 once it has.
    slack: f64,
    /// The cells that it has passed over.
    pub trace: Vec<Cell>,
}

impl Sketch {
    pub fn area(&self) -> Area {
        Area::between(Cell::of(self.from), Cell::of(self.to))
    }
}

impl Pencil {
    pub fn paints(&self) -> bool {
        matches!(self, Self::Brush | Self::Rectangle | Self::Fill)
    }
}

impl Model {
    pub fn is_editing_visually(&self) -> bool {
        matches!(self.view, View::Map | View::Goals)
    }

    /// Whether a press anywhere on the map draws or picks.
    pub fn is_drawing(&self) -> bool {
        self.is_editing_visually() && self.editor.picking.is_some()
            || self.view == View::Map && self.editor.pencil != Pencil::Select
    }

    pub fn drawing_prompt(&self) -> Option<&'static str> {
        self.is_drawing().then_some(match self.editor.pencil {
            _ if self.editor.picking.is_some() => "Click a place on the map",
            Pencil::Select | Pencil::Brush => "Drag to paint",
            Pencil::Rectangle => "Drag from corner to corner",
            Pencil::Fill => "Click a patch to fill it",
            Pencil::Room => "Drag from one corner of the room to the other",
            Pencil::Route => "Click each stop of the route",
            Pencil::Place { .. } => "Click where it starts",
        })
    }

    /// The handles of what is being edited.
    pub fn handles(&self, opened: &Opened) -> Vec<Handle> {
        let node = match self.view {
            View::Goals => self.shown_goal(&opened.sheet).and_then(|goal| opened.sheet.goal(&goal)),
            _ => self
                .editor
                .chosen
                .as_ref()
                .and_then(|it| Some(opened.declaration(it)?.node.clone())),
        };
        node.map(|node| opened.sheet.handles(&node)).unwrap_or_default()
    }

    /// Whether a press here is the editor's, and not for selecting or panning.
    pub fn takes_press(&self, at: Point, reach: f64) -> bool {
        let opened = self.is_editing_visually().then(|| self.opened()).flatten();
        opened.is_some_and(|opened| self.is_drawing() || self.target(&opened, at, reach).is_some())
    }

    /// The closest handle in reach, and the declaration to choose if it is another's.
    fn target(&self, opened: &Opened, at: Point, reach: f64) -> Option<(Grip, Option<String>)> {
        let own = self.handles(opened).into_iter().map(|handle| (handle, None));
        let mut targets: Vec<_> = own.collect();
        if self.view == View::Map {
            let starts = opened.blueprint.starts.iter().map(|start| (&*start.name, start.at));
            let bodies = self.reader().state.entities.present().filter(|body| body.is_on_map());
            let places = starts.chain(bodies.map(|body| (&*body.name, body.position)));
            for (name, at) in places.filter(|place| place.1.distance(at) <= reach) {
                let entity = opened.declaration(name).filter(|it| it.node.has("at"));
                let handle = entity.map(|it| Handle { at, grip: Grip::Start(it.node.clone()) });
                targets.extend(handle.map(|handle| (handle, Some(name.into()))));
            }
            for route in opened.declarations.iter().filter(|it| it.section == Section::Routes) {
                let stops = opened.sheet.handles(&route.node).into_iter();
                targets.extend(stops.map(|stop| (stop, Some(route.name.clone()))));
            }
        }
        targets.retain(|(handle, _)| handle.at.distance(at) <= reach);
        // A body wins over the route's stop that it stands on, unless that route is the chosen one.
        let rank = |(handle, other): &(Handle, Option<String>)| {
            handle.at.distance(at)
                + if other.is_some() && matches!(handle.grip, Grip::Point(_)) { 0.2 } else { 0.0 }
        };
        let closest = targets.into_iter().min_by(|a, b| rank(a).total_cmp(&rank(b)))?;
        Some((closest.0.grip, closest.1))
    }

    pub(super) fn hold(&mut self, pencil: Pencil) {
        if pencil == Pencil::Route {
            self.editor.chosen = None;
        }
        (self.editor.pencil, self.editor.picking) = (pencil, None);
    }

    pub(super) fn mix(&mut self, terrain: Terrain) {
        self.editor.terrain = terrain;
        if !self.editor.pencil.paints() {
            self.hold(Pencil::Brush);
        }
    }

    pub(super) fn begin_sketch(&mut self, before: Rc<Opened>, at: Point, reach: f64) {
        let (grip, owner) = self.target(&before, at, reach).filter(|_| !self.is_drawing()).unzip();
        if let Some(owner) = owner.flatten() {
            self.choose(Some(owner));
        }
        let (slack, trace) = (reach / 2.0, vec![Cell::of(at)]);
        self.editor.sketch = Some(Sketch { before, from: at, to: at, grip, slack, trace });
    }

    pub(super) fn move_to(&mut self, to: Point) {
        let Some(sketch) = &mut self.editor.sketch else { return };
        // A quick pointer skips cells, and the brush must not.
        let steps = (sketch.to.distance(to) * 2.0).ceil().clamp(1.0, 4096.0);
        let passed =
            (1..=steps as u32).map(|step| sketch.to + (to - sketch.to) * (f64::from(step) / steps));
        sketch.trace.extend(passed.map(Cell::of));
        sketch.trace.dedup();
        sketch.to = to;
        if let Some(grip) = sketch.grip.clone().filter(|_| sketch.from.distance(to) >= sketch.slack)
        {
            sketch.slack = 0.0;
            let before = sketch.before.clone();
            self.adjust(&before.sheet, &before.sheet.drag(&grip, to));
        }
    }

    pub(super) fn lift(&mut self) {
        self.draft.history.close();
        let Some(sketch) = self.editor.sketch.take().filter(|it| it.grip.is_none()) else { return };
        match self.drawn(&sketch) {
            Ok(edit) => self.commit(&sketch.before.sheet, &edit),
            Err(why) => return self.complain(why.into()),
        }
        let is_drawn = *self.draft.text != *sketch.before.sheet.text();
        if is_drawn && matches!(self.editor.pencil, Pencil::Room | Pencil::Place { .. }) {
            self.editor.pencil = Pencil::Select;
        }
    }

    fn drawn(&self, sketch: &Sketch) -> Result<Edit, &'static str> {
        let (opened, terrain, cell) = (&sketch.before, self.editor.terrain, Cell::of(sketch.to));
        let (sheet, grid) = (&opened.sheet, opened.sheet.grid());
        let spot = || match grid.index(cell) {
            Some(_) if grid.is_walkable(cell) => Ok(cell.centre()),
            Some(_) => Err("Nobody can stand there. Click an open cell."),
            None => Err("That is off the map."),
        };
        if let Some(node) = &self.editor.picking {
            return Ok(sheet.pick(node, spot()?));
        }
        let area = sketch.area().within(grid.area());
        Ok(match &self.editor.pencil {
            Pencil::Select => Edit::default(),
            Pencil::Brush => sheet.paint(sketch.trace.iter().copied(), terrain),
            Pencil::Rectangle => sheet.paint(area.cells(), terrain),
            Pencil::Fill => sheet.fill(cell, terrain),
            Pencil::Room if area.cells().next().is_none() => return Err("That is off the map."),
            Pencil::Room => sheet.add_room(area),
            Pencil::Route => {
                let chosen = self.editor.chosen.as_ref().and_then(|name| opened.declaration(name));
                let route = chosen.filter(|it| it.section == Section::Routes);
                match route.and_then(|route| route.node.child(Syntax::List)) {
                    Some(stops) => sheet.pick(&stops, spot()?),
                    None => sheet.add_route(spot()?),
                }
            }
            Pencil::Place { kind, is_player } => sheet.add_entity(kind, *is_player, cell),
        })
    }

    /// A click that hit no handle chooses the smallest room there.
    pub(super) fn click_to_choose(&mut self, at: Point, body: Option<EntityId>) {
        body.inspect(|&id| self.select(id));
        let reader = self.reader();
        let room = reader.program.room_at(Cell::of(at));
        self.editor.chosen = room.map(|room| reader.program.rooms[room].name.to_string());
    }
}
