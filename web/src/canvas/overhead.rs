//! What stands over a head: its bars, its marks and the text of its `show` lines. It is drawn in pixels.

use glassmind::world::Entity;
use glassmind::{EntityId, Point};
use glassmind_lang::base::words::abridge;
use glassmind_lang::program::Stat;
use glassmind_studio::views;

use super::picture::Picture;
use super::{bodies, suspicion};
use crate::model::Overlay;

/// With more bodies than this in view, text no longer keeps off them, and only the selected one
/// shows its suspicion.
const MOST_AVOIDED: usize = 200;

/// A body on the screen, with all that is over it.
#[derive(Clone, Copy)]
pub struct Head {
    pub id: EntityId,
    pub at: Point,
    /// Its radius, with the ring round it if it is selected.
    pub radius: f64,
    /// How far above its middle all of it reaches.
    pub height: f64,
}

impl Head {
    pub fn top(&self, gap: f64) -> Point {
        self.at - Point::new(0.0, self.height + gap)
    }
}

/// Gives the bodies that are in view, the selected one first.
pub(super) fn paint(picture: &Picture) -> Vec<Head> {
    let (mut heads, is_crowded) = (Vec::new(), picture.figures.len() > MOST_AVOIDED);
    let shows = |overlay| picture.scene.overlays.shows(overlay);
    for (entity, pose) in picture.figures.iter().filter(|it| picture.camera.shows(it.1.at, 0.5)) {
        let (id, at) = (entity.id, picture.camera.to_screen(pose.at));
        let body = bodies::radius(picture, id) * picture.camera.zoom;
        let radius = if picture.is_selected(id) { body * 1.15 + 4.0 } else { body };
        if !is_crowded {
            picture.lettering.reserve_body(at, body);
        }
        let mut head = Head { id, at, radius, height: radius + 2.0 };
        if body >= bodies::ICON_RADIUS {
            bars(picture, entity, &mut head, 2.2 * body);
        }
        if shows(Overlay::Suspicion) && (!is_crowded || picture.is_selected(id)) {
            suspicion::paint_mark(picture, &mut head);
        }
        heads.push(head);
        if picture.is_selected(id) {
            heads.rotate_right(1);
        }
    }
    if shows(Overlay::Light) {
        heads.iter_mut().for_each(|head| suspicion::paint_exposure(picture, head));
    }
    picture.use_font("600 10px");
    heads
        .iter_mut()
        .filter(|it| it.radius >= bodies::ICON_RADIUS)
        .for_each(|it| texts(picture, it));
    heads
}

fn bars(picture: &Picture, entity: &Entity, head: &mut Head, width: f64) {
    let (Picture { pen, palette, .. }, size) = (picture, Point::new(width, 4.0));
    for readout in views::readouts(picture.scene.reader, entity.id).flatten() {
        let Some(share) = readout.share else { continue };
        let colour = if readout.name == Stat::Hp.name() { &palette.good } else { &palette.warn };
        let corner = head.top(4.0) - size * 0.5;
        pen.shape().rect(corner, size).fill(&palette.surface, 1.0).stroke(&palette.muted, 0.8, 1.0);
        pen.shape().rect(corner, Point::new(size.x * share, size.y)).fill(colour, 1.0);
        picture.lettering.reserve(head.top(4.0), size);
        head.height += 7.0;
    }
}

fn texts(picture: &Picture, head: &mut Head) {
    let (reader, palette) = (picture.scene.reader, picture.palette);
    let miscoloured = views::colour(reader, head.id).is_err().then_some(None);
    for readout in views::readouts(reader, head.id).map(Result::ok).chain(miscoloured) {
        let (text, colour) = match readout {
            Some(readout) if readout.share.is_some() => continue,
            Some(readout) => (abridge(&readout.text, 32), &palette.text),
            None => ("error: see Debug".into(), &palette.bad),
        };
        let spots = [7.0, 19.0].map(|gap| head.top(gap));
        if let Some(at) = picture.label(&text, &spots, colour) {
            head.height = head.at.y - at.y + 6.0;
        }
    }
}
