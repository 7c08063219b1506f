//! An imported level's own artwork.

use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::ground;
use super::picture::Picture;
use crate::model::Overlay;

/// The terrain shows through a little, since that is what the actors go by.
const OPACITY: f64 = 0.72;

#[wasm_bindgen]
extern "C" {
    /// From `web/ts/artwork.ts`.
    pub type Drawing;
    #[wasm_bindgen(method)]
    fn draw(this: &Drawing, context: &CanvasRenderingContext2d, opacity: f64);
    #[wasm_bindgen(method, getter, js_name = isSaved)]
    pub fn is_saved(this: &Drawing) -> bool;
}

pub(super) fn paint(picture: &Picture, drawing: Option<&Drawing>) {
    if let Some(drawing) = drawing.filter(|_| picture.scene.overlays.shows(Overlay::Art)) {
        drawing.draw(&picture.pen.context, OPACITY);
        picture.layer(Overlay::Rooms, ground::paint_rooms);
    }
}
