//! What the visual editors draw over the world: starting places, routes, handles and the stroke
//! that is under way.

use glassmind::unstable::edit::{Grip, Handle};
use glassmind::unstable::map::{Area, Cell};
use glassmind::{Point, Terrain};

use super::{Camera, Painter, Palette, Pen};
use crate::model::{Model, Opened, Pencil, View};

struct Tracing<'a> {
    pen: &'a Pen,
    palette: &'a Palette,
    camera: Camera,
    model: &'a Model,
    opened: &'a Opened,
}

impl Painter {
    /// Call it after [`Painter::paint`].
    pub fn paint_blueprint(&self, model: &Model, camera: Camera) {
        let opened = model.is_editing_visually().then(|| model.opened()).flatten();
        let (Some(opened), Some((palette, _))) = (&opened, &self.palette) else { return };
        let tracing = Tracing { pen: &self.pen, palette, camera, model, opened };
        self.pen.use_screen();
        self.pen.font(&format!("600 11px {}", palette.font), "center");
        tracing.routes();
        if model.view == View::Map {
            tracing.starts();
            tracing.chosen();
            tracing.stroke();
        }
        model.handles(opened).iter().enumerate().for_each(|(index, it)| tracing.handle(index, it));
    }
}

impl Tracing<'_> {
    fn is_chosen(&self, name: &str) -> bool {
        self.model.view == View::Map && self.model.editor.chosen.as_deref() == Some(name)
    }

    fn area(&self, area: Area) -> &Pen {
        let corner = self.camera.to_screen(area.min.centre() - Point::new(0.5, 0.5));
        self.pen
            .rect(corner, Point::new(area.width() as f64, area.height() as f64) * self.camera.zoom)
    }

    fn label(&self, text: &str, at: Point, colour: &str) {
        self.pen.outlined_text(text, at, colour, &self.palette.floor);
    }

    fn routes(&self) {
        let grid = self.opened.sheet.grid();
        for (name, stops) in &self.opened.blueprint.routes {
            for &stop in stops.iter().filter(|&&stop| !grid.is_walkable(Cell::of(stop))) {
                let (at, colour) = (self.camera.to_screen(stop), &self.palette.bad);
                self.pen.shape().circle(at, 11.0).stroke(colour, 1.0, 2.5);
                self.label("blocked", at + Point::new(0.0, 21.0), colour);
            }
            let stops: Vec<_> = stops.iter().map(|&stop| self.camera.to_screen(stop)).collect();
            let (colour, alpha) =
                (&self.palette.violet, if self.is_chosen(name) { 1.0 } else { 0.6 });
            self.pen.shape().line(stops.iter().copied()).dashed(colour, alpha, 1.5);
            stops
                .iter()
                .for_each(|&stop| _ = self.pen.shape().circle(stop, 3.5).fill(colour, alpha));
            // Halfway along the first leg, since an actor and its name often stand at a stop.
            let middle = match stops[..] {
                [first, second, ..] => (first + second) * 0.5,
                [only] => only - Point::new(0.0, 10.0),
                [] => continue,
            };
            self.label(name, middle - Point::new(0.0, 9.0), colour);
        }
    }

    /// Only for those that have left theirs.
    fn starts(&self) {
        let radius = (self.camera.zoom * 0.42).max(5.0);
        for start in self.opened.blueprint.starts.iter().filter(|it| self.camera.shows(it.at, 1.0))
        {
            let now = self.model.world().entity(&start.name).map(|body| body.position());
            if now.is_none_or(|now| now.distance(start.at) > 0.3) {
                let (at, colour) = (self.camera.to_screen(start.at), &self.palette.muted);
                self.pen
                    .shape()
                    .circle(at, radius)
                    .fill(&self.palette.surface, 0.6)
                    .dashed(colour, 1.0, 1.2);
                let label = format!("{} starts", start.name);
                self.label(&label, at - Point::new(0.0, radius + 9.0), colour);
            }
        }
    }

    fn chosen(&self) {
        let (blueprint, accent) = (&self.opened.blueprint, &self.palette.accent);
        for (_, area) in blueprint.rooms.iter().filter(|room| self.is_chosen(&room.0)) {
            self.pen.shape();
            self.area(*area).fill(accent, 0.08).stroke(accent, 1.0, 1.5);
        }
        for start in blueprint.starts.iter().filter(|start| self.is_chosen(&start.name)) {
            let at = self.camera.to_screen(start.at);
            let body = self.opened.declaration(&start.name);
            if let Some((width, range)) = body.and_then(|body| self.opened.sheet.cone(&body.node)) {
                let cone = self.pen.shape().sector(
                    at,
                    range * self.camera.zoom,
                    start.facing,
                    width / 2.0,
                );
                cone.dashed(accent, 0.9, 1.2);
            }
        }
    }

    fn stroke(&self) {
        let (editor, palette) = (&self.model.editor, self.palette);
        let Some(sketch) = editor.sketch.as_ref().filter(|_| editor.picking.is_none()) else {
            return;
        };
        let colour = match editor.terrain {
            _ if editor.pencil == Pencil::Room => &palette.room,
            Terrain::Floor => &palette.floor,
            Terrain::Water => &palette.water,
            Terrain::Bush => &palette.bush_leaf,
            Terrain::Block => &palette.block,
            _ => &palette.wall,
        };
        let alone = |cell: &Cell| Area::between(*cell, *cell);
        let areas = match editor.pencil {
            Pencil::Brush => sketch.trace.iter().map(alone).collect(),
            Pencil::Rectangle | Pencil::Room => vec![sketch.area()],
            _ => return,
        };
        self.pen.shape();
        areas.into_iter().for_each(|area| _ = self.area(area));
        self.pen.fill(colour, if editor.pencil == Pencil::Room { 0.25 } else { 0.85 });
        if editor.pencil != Pencil::Brush {
            let area = sketch.area();
            self.pen.stroke(&palette.accent, 1.0, 1.5);
            let size = format!("{} × {}", area.width(), area.height());
            self.pen.outlined_text(
                &size,
                self.camera.to_screen(area.centre()),
                &palette.text,
                &palette.surface,
            );
        }
    }

    /// Each sort has a shape of its own.
    fn handle(&self, index: usize, handle: &Handle) {
        let (at, pen, palette) = (self.camera.to_screen(handle.at), self.pen.shape(), self.palette);
        let around = |corners: &[(f64, f64)], turned: f64| {
            pen.polygon(
                corners.iter().map(|&(heading, pixels)| at.offset(heading + turned, pixels)),
            )
        };
        let shape = match &handle.grip {
            Grip::Start(_) => {
                pen.circle(at, (self.camera.zoom * 0.55).max(8.0)).stroke(
                    &palette.accent,
                    1.0,
                    2.0,
                );
                return;
            }
            Grip::Point(_) => {
                pen.circle(at, 8.5).fill(&palette.violet, 1.0).stroke(&palette.surface, 1.0, 1.5);
                return pen.text(
                    &(index + 1).to_string(),
                    at + Point::new(0.0, 0.5),
                    &palette.surface,
                    1.0,
                );
            }
            Grip::Facing(entity) => {
                let facing = self.opened.sheet.start(entity).map_or(0.0, |start| start.facing);
                around(&[(0.0, 9.0), (130.0, 8.0), (-130.0, 8.0)], facing)
            }
            Grip::ConeRange(_) | Grip::Room(_) => pen.circle(at, 6.0),
            Grip::ConeWidth(_) => around(&[0.0, 90.0, 180.0, 270.0].map(|it| (it, 7.0)), 0.0),
            Grip::Corner(..) => around(&[0.0, 90.0, 180.0, 270.0].map(|it| (it, 6.5)), 45.0),
        };
        shape.fill(&palette.surface, 1.0).stroke(&palette.accent, 1.0, 2.0);
    }
}
