//! What the pointer does on the map in the Map and Goals views.

use std::rc::Rc;

use glassmind::{Point, Terrain};
use glassmind_ide::edit::{Edit, Grip, Handle, Section};
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::syntax::{NodeExt, Syntax};

use super::{Editor, EditorAnswer, Opened, View};

#[derive(Clone, Debug, PartialEq)]
pub enum Pencil {
    Select,
    Brush,
    Rectangle,
    Fill,
    Room,
    /// Adds stops to the chosen route, or else begins one.
    Route,
    Door,
    Torch,
    /// Locks the chosen door, and puts its key down.
    Key,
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

impl Editor {
    /// Whether a press anywhere on the map draws or picks.
    fn is_drawing(&self) -> bool {
        self.picking.is_some() || self.brief.view == View::Map && self.pencil != Pencil::Select
    }

    pub fn drawing_prompt(&self) -> Option<&'static str> {
        self.is_drawing().then_some(match self.pencil {
            _ if self.picking.is_some() => "Click a place on the map",
            Pencil::Select | Pencil::Brush => "Drag to paint",
            Pencil::Rectangle => "Drag from corner to corner",
            Pencil::Fill => "Click a patch to fill it",
            Pencil::Room => "Drag from one corner of the room to the other",
            Pencil::Route => "Click each stop of the route",
            Pencil::Door => "Click a wall, or a gap in one",
            Pencil::Torch => "Click where it burns. It shows where the daylight is below 1",
            Pencil::Key => "Click where the key lies, or who carries it",
            Pencil::Place { .. } => "Click where it starts",
        })
    }

    /// The handles of what is being edited.
    pub fn handles(&self, opened: &Opened) -> Vec<Handle> {
        let node = match self.brief.view {
            View::Goals => self.goals.trail.last().and_then(|goal| opened.scenario.goal(goal)),
            _ => self.chosen.as_ref().and_then(|it| Some(opened.declaration(it)?.node.clone())),
        };
        node.map(|node| opened.scenario.handles(&node)).unwrap_or_default()
    }

    /// The closest handle in reach, and the declaration to choose if it is another's.
    fn target(
        &self,
        opened: &Opened,
        at: Point,
        reach: f64,
        bodies: &[(String, Point)],
    ) -> Option<(Grip, Option<String>)> {
        let own = self.handles(opened).into_iter().map(|handle| (handle, None));
        let mut targets: Vec<_> = own.collect();
        if self.brief.view == View::Map {
            let starts = opened.blueprint.starts.iter().map(|start| (&*start.name, start.at));
            for (name, at) in starts.chain(bodies.iter().map(|body| (&*body.0, body.1))) {
                let handle =
                    opened.placed.get(name).map(|it| Handle { at, grip: Grip::Start(it.clone()) });
                targets.extend(handle.map(|handle| (handle, Some(name.into()))));
            }
            targets.extend(
                opened.stops.iter().map(|(stop, route)| (stop.clone(), Some(route.clone()))),
            );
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
            self.chosen = None;
        }
        (self.pencil, self.picking) = (pencil, None);
    }

    pub(super) fn mix(&mut self, terrain: Terrain) {
        self.terrain = terrain;
        if !self.pencil.paints() {
            self.hold(Pencil::Brush);
        }
    }

    pub(super) fn begin_sketch(
        &mut self,
        before: Rc<Opened>,
        at: Point,
        reach: f64,
        bodies: &[(String, Point)],
    ) {
        let (grip, owner) =
            self.target(&before, at, reach, bodies).filter(|_| !self.is_drawing()).unzip();
        if let Some(owner) = owner.flatten() {
            self.choose(Some(owner));
        }
        let (slack, trace) = (reach / 2.0, vec![Cell::of(at)]);
        self.sketch = Some(Sketch { before, from: at, to: at, grip, slack, trace });
    }

    pub(super) fn move_to(&mut self, to: Point) {
        let Some(sketch) = &mut self.sketch else { return };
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
            self.adjust(&before.scenario, &before.scenario.drag(&grip, to));
        }
    }

    pub(super) fn lift(&mut self) {
        self.answers.push(EditorAnswer::Settle);
        let Some(sketch) = self.sketch.take().filter(|it| it.grip.is_none()) else { return };
        match self.drawn(&sketch) {
            Ok(edit) => self.commit(&sketch.before.scenario, &edit),
            Err(why) => return self.answers.push(EditorAnswer::Complain(why.into())),
        }
        let is_drawn = self.brief.project != *sketch.before.scenario.project();
        if is_drawn
            && matches!(
                self.pencil,
                Pencil::Room | Pencil::Door | Pencil::Torch | Pencil::Key | Pencil::Place { .. }
            )
        {
            self.pencil = Pencil::Select;
        }
    }

    fn drawn(&self, sketch: &Sketch) -> Result<Edit, &'static str> {
        let (opened, terrain, cell) = (&sketch.before, self.terrain, Cell::of(sketch.to));
        let (scenario, grid) = (&opened.scenario, opened.scenario.grid());
        let spot = || match grid.index(cell) {
            Some(_) if grid.is_walkable(cell) => Ok(cell.centre()),
            Some(_) => Err("Nobody can stand there. Click an open cell."),
            None => Err("That is off the map."),
        };
        if let Some(node) = &self.picking {
            return Ok(scenario.pick(node, spot()?));
        }
        let chosen = self.chosen.as_ref().and_then(|name| opened.declaration(name));
        let area = sketch.area().within(grid.area());
        Ok(match &self.pencil {
            Pencil::Select => Edit::default(),
            Pencil::Brush => scenario.paint(sketch.trace.iter().copied(), terrain),
            Pencil::Rectangle => scenario.paint(area.cells(), terrain),
            Pencil::Fill => scenario.fill(cell, terrain),
            Pencil::Room if area.cells().next().is_none() => return Err("That is off the map."),
            Pencil::Room => scenario.add_room(area),
            Pencil::Route => {
                let route = chosen.filter(|it| it.section == Section::Routes);
                match route.and_then(|route| route.node.child(Syntax::List)) {
                    Some(stops) => scenario.pick(&stops, spot()?),
                    None => scenario.add_route(spot()?),
                }
            }
            Pencil::Door if grid.index(cell).is_none() => return Err("That is off the map."),
            Pencil::Door => scenario.add_door(cell)?,
            Pencil::Torch => scenario.add_torch(Cell::of(spot()?)),
            Pencil::Key => {
                let door = chosen
                    .filter(|it| scenario.can_lock(&it.node))
                    .ok_or("Choose a door to lock.")?;
                scenario.lock(&door.node, Cell::of(spot()?))
            }
            Pencil::Place { kind, is_player } => scenario.add_entity(kind, *is_player, cell),
        })
    }
}
