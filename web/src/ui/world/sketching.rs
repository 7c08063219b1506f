//! Hands the pointer to the visual editors, where they have a use for it.

use glassmind::Point;
use web_sys::PointerEvent;

use super::gestures::Gesture;
use crate::canvas::Camera;
use crate::model::{Action, EditorGesture, Model};

/// However small the map is drawn, a handle can be hit from this many pixels away.
const HIT_PIXELS: f64 = 11.0;

/// It keeps track of the press by itself, since one may end before the editor has heard of it.
#[derive(Default)]
pub struct Sketcher {
    is_pressed: bool,
}

impl Sketcher {
    pub fn follow(
        &mut self,
        event: &PointerEvent,
        pixel: Point,
        camera: Camera,
        model: &Model,
    ) -> Option<Gesture> {
        let (at, reach) = (camera.to_world(pixel), f64::max(0.45, HIT_PIXELS / camera.zoom));
        let gesture = match (&*event.type_(), self.is_pressed) {
            ("pointerdown", false) if event.button() == 0 => model.editor_press(at, reach)?,
            ("pointermove", false) if event.buttons() == 0 && !model.is_drawing() => {
                return model.editor_press(at, reach).map(|_| Gesture::Hover(true));
            }
            (_, false) => return None,
            ("pointermove", true) => EditorGesture::Move(at),
            ("pointerup", true) => EditorGesture::Lift,
            (_, true) => EditorGesture::Abandon,
        };
        self.is_pressed = matches!(gesture, EditorGesture::Press(..) | EditorGesture::Move(_));
        Some(Gesture::Action(Action::Edit(gesture)))
    }
}
