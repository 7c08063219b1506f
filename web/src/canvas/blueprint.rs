//! What the visual editors draw over the world: starting places, routes, handles and the stroke
//! that is under way.

use glassmind::{Point, Terrain};
use glassmind_lang::base::Person;
use glassmind_lang::map::Area;

use super::{Camera, Lettering, Painter, Palette, Pen};
use crate::model::{HandleShape, Model, Tracing};

struct Tracer<'a> {
    pen: &'a Pen,
    lettering: &'a Lettering,
    palette: &'a Palette,
    camera: Camera,
    model: &'a Model,
    tracing: &'a Tracing,
}

impl Painter {
    /// Call it after [`Painter::paint`].
    pub fn paint_blueprint(&self, model: &Model, camera: Camera) {
        let (Some(tracing), Some((palette, _))) = (model.tracing(), &self.palette) else { return };
        let tracer =
            Tracer { pen: &self.pen, lettering: &self.lettering, palette, camera, model, tracing };
        self.pen.use_screen();
        self.pen.font(&format!("600 11px {}", palette.font), "center");
        for &(at, _) in &tracing.handles {
            self.lettering.reserve_body(camera.to_screen(at), 8.0);
        }
        tracer.routes();
        tracer.starts();
        tracer.chosen();
        tracer.stroke();
        tracing.handles.iter().enumerate().for_each(|(index, &it)| tracer.handle(index, it));
    }
}

impl Tracer<'_> {
    fn area(&self, area: Area) -> &Pen {
        let corner = self.camera.to_screen(area.min.centre() - Point::new(0.5, 0.5));
        self.pen
            .rect(corner, Point::new(area.width() as f64, area.height() as f64) * self.camera.zoom)
    }

    fn label(&self, text: &str, at: Point, colour: &str) {
        let spots = [0.0, -13.0, 18.0, 31.0].map(|drop| at + Point::new(0.0, drop));
        self.pen.label(self.lettering, text, &spots, [colour, &self.palette.floor]);
    }

    fn routes(&self) {
        for (name, stops) in &self.tracing.routes {
            for &(stop, _) in stops.iter().filter(|(_, is_open)| !is_open) {
                let (at, colour) = (self.camera.to_screen(stop), &self.palette.bad);
                self.pen.shape().circle(at, 11.0).stroke(colour, 1.0, 2.5);
                self.label("blocked", at + Point::new(0.0, 21.0), colour);
            }
            let stops: Vec<_> = stops.iter().map(|stop| self.camera.to_screen(stop.0)).collect();
            let (colour, alpha) = (
                &self.palette.violet,
                if self.tracing.chosen.as_ref() == Some(name) { 1.0 } else { 0.6 },
            );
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
        for (name, start) in self.tracing.starts.iter().filter(|it| self.camera.shows(it.1, 1.0)) {
            let now = self.model.world().entity(name).map(|body| body.position());
            if now.is_none_or(|now| now.distance(*start) > 0.3) {
                let (at, colour) = (self.camera.to_screen(*start), &self.palette.muted);
                self.pen
                    .shape()
                    .circle(at, radius)
                    .fill(&self.palette.surface, 0.6)
                    .dashed(colour, 1.0, 1.2);
                let label = Person(name).does("starts");
                self.label(&label, at - Point::new(0.0, radius + 9.0), colour);
            }
        }
    }

    fn chosen(&self) {
        let accent = &self.palette.accent;
        if let Some(area) = self.tracing.room {
            self.pen.shape();
            self.area(area).fill(accent, 0.08).stroke(accent, 1.0, 1.5);
        }
        if let Some((at, [facing, width, range])) = self.tracing.cone {
            let (at, radius) = (self.camera.to_screen(at), range * self.camera.zoom);
            self.pen.shape().sector(at, radius, facing, width / 2.0).dashed(accent, 0.9, 1.2);
        }
    }

    fn stroke(&self) {
        let (tracing, palette) = (self.tracing, self.palette);
        let Some(&area) = tracing.covered.first() else { return };
        let colour = match tracing.paint {
            None => &palette.room,
            Some(Terrain::Floor) => &palette.floor,
            Some(Terrain::Water) => &palette.water,
            Some(Terrain::Bush) => &palette.bush_leaf,
            Some(Terrain::Block) => &palette.block,
            _ => &palette.wall,
        };
        self.pen.shape();
        tracing.covered.iter().for_each(|&area| _ = self.area(area));
        self.pen.fill(colour, if tracing.paint.is_none() { 0.25 } else { 0.85 });
        if tracing.shows_size {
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

    fn handle(&self, index: usize, (place, shape): (Point, HandleShape)) {
        let (at, pen, palette) = (self.camera.to_screen(place), self.pen.shape(), self.palette);
        let around = |corners: &[(f64, f64)], turned: f64| {
            pen.polygon(
                corners.iter().map(|&(heading, pixels)| at.offset(heading + turned, pixels)),
            )
        };
        let shape = match shape {
            HandleShape::Ring => {
                pen.circle(at, (self.camera.zoom * 0.55).max(8.0)).stroke(
                    &palette.accent,
                    1.0,
                    2.0,
                );
                return;
            }
            HandleShape::Numbered => {
                pen.circle(at, 8.5).fill(&palette.violet, 1.0).stroke(&palette.surface, 1.0, 1.5);
                return pen.text(
                    &(index + 1).to_string(),
                    at + Point::new(0.0, 0.5),
                    &palette.surface,
                    1.0,
                );
            }
            HandleShape::Arrow(facing) => {
                around(&[(0.0, 9.0), (130.0, 8.0), (-130.0, 8.0)], facing)
            }
            HandleShape::Circle => pen.circle(at, 6.0),
            HandleShape::Diamond => around(&[0.0, 90.0, 180.0, 270.0].map(|it| (it, 7.0)), 0.0),
            HandleShape::Square => around(&[0.0, 90.0, 180.0, 270.0].map(|it| (it, 6.5)), 45.0),
        };
        shape.fill(&palette.surface, 1.0).stroke(&palette.accent, 1.0, 2.0);
    }
}
