//! Tells clicks, drags, pans and pinches apart.

use glassmind::{EntityId, Point};
use web_sys::PointerEvent;

use crate::canvas::Camera;
use crate::model::{Action, Model};

/// A pointer that moves fewer pixels than this is clicking.
const SLOP: f64 = 5.0;
/// However small a body is drawn, it can be hit from this many pixels away.
const HIT_PIXELS: f64 = 10.0;
/// A finger is less exact, by this factor, in both.
const FINGER: f64 = 2.0;

/// It always pans, even while a brush has the main one.
const MIDDLE_BUTTON: i16 = 1;

pub enum Gesture {
    Action(Action),
    Look(Camera),
    /// Whether there is a body under the pointer.
    Hover(bool),
}

#[derive(Default)]
pub struct Gestures {
    /// The pointers that are down, and where each last was.
    pointers: Vec<(i32, Point)>,
    grabbed: Option<EntityId>,
    has_moved: bool,
    /// How many times less exact than a mouse the last pointer is.
    blur: f64,
}

impl Gestures {
    pub fn follow(
        &mut self,
        event: &PointerEvent,
        pixel: Point,
        camera: Camera,
        model: &Model,
    ) -> Option<Gesture> {
        let (at, index) = (
            camera.to_world(pixel),
            self.pointers.iter().position(|pointer| pointer.0 == event.pointer_id()),
        );
        match (&*event.type_(), index) {
            ("pointerdown", None) if matches!(event.button(), 0 | MIDDLE_BUTTON) => {
                self.has_moved = !self.pointers.is_empty() || event.button() == MIDDLE_BUTTON;
                self.blur = if event.pointer_type() == "touch" { FINGER } else { 1.0 };
                let blurred = Camera { zoom: camera.zoom / self.blur, ..camera };
                self.grabbed = body_at(model, at, blurred).filter(|_| !self.has_moved);
                self.pointers.push((event.pointer_id(), pixel));
                None
            }
            ("pointermove", None) => Some(Gesture::Hover(body_at(model, at, camera).is_some())),
            ("pointermove", Some(index)) => self.moved(index, pixel, camera),
            (name, Some(index)) => {
                self.pointers.remove(index);
                match self.grabbed.take() {
                    _ if name != "pointerup" => None,
                    body if !self.has_moved => Some(Gesture::Action(Action::Click(at, body))),
                    body => body
                        .map(|id| Gesture::Action(Action::Drag { id, to: at, is_released: true })),
                }
            }
            _ => None,
        }
    }

    fn moved(&mut self, index: usize, pixel: Point, camera: Camera) -> Option<Gesture> {
        let before = self.pointers[index].1;
        self.has_moved |= before.distance(pixel) > SLOP * self.blur;
        if !self.has_moved {
            return None;
        }
        self.pointers[index].1 = pixel;
        Some(match (self.grabbed, self.pointers.get(usize::from(index == 0))) {
            (Some(id), _) => {
                Gesture::Action(Action::Drag { id, to: camera.to_world(pixel), is_released: false })
            }
            (None, Some(&(_, other))) => Gesture::Look(
                camera.zoomed(other.distance(pixel) / other.distance(before).max(1.0), other),
            ),
            (None, None) => Gesture::Look(camera.panned(pixel - before)),
        })
    }
}

/// The closest body under a point. A creature wins over a thing that it stands on.
fn body_at(model: &Model, at: Point, camera: Camera) -> Option<EntityId> {
    let (reader, reach) = (model.reader(), f64::max(0.5, HIT_PIXELS / camera.zoom));
    let is_taking = matches!(model.tool, Some((crate::model::Tool::Take, _)));
    let near = reader
        .state
        .entities
        .present()
        .filter(|entity| entity.is_on_map() && entity.position.distance(at) < reach + 3.0);
    let hits = near
        .map(|entity| (model.playback.pose(entity).at.distance(at), entity.id))
        .filter(|hit| hit.0 <= reach);
    let rank = |&(distance, id): &(f64, EntityId)| {
        distance + if reader.kind(id).is_creature() == is_taking { 0.3 } else { 0.0 }
    };
    hits.min_by(|a, b| rank(a).total_cmp(&rank(b))).map(|hit| hit.1)
}
