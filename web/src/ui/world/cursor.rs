//! A pointer that the keyboard moves from cell to cell. It sends the canvas the events that a
//! mouse would, so whatever can be clicked or dragged there needs no keys of its own.

use glassmind::Point;
use glassmind_lang::map::Cell;
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, PointerEventInit};
use yew::prelude::*;

use crate::canvas::Camera;
use crate::model::Model;
use crate::ui::keyboard::CURSOR;

/// The `pointerType` of its events.
pub const KEYS: &str = "keys";
/// In pixels to a cell. Any smaller, and a move of one cell would pass for a click.
const LEAST_ZOOM: f64 = 12.0;
const LEAP: i32 = 5;

#[derive(Default)]
pub struct Cursor {
    /// None while it does not have the focus.
    cell: Option<Cell>,
    is_holding: bool,
}

impl Cursor {
    /// Takes a focus, blur or key event. Gives the camera if it has to move to keep up.
    pub fn follow(
        &mut self,
        event: &Event,
        canvas: &HtmlCanvasElement,
        camera: Camera,
        model: &Model,
    ) -> Option<Camera> {
        let area = model.reader().state.grid.area();
        let selected = model.selected.and_then(|id| model.world().get(id));
        let start = || Cell::of(selected.map_or(camera.centre, |body| body.position()));
        let (mut cell, mut pointing) = (self.cell.unwrap_or_else(start), &[][..]);
        if let Some(key) = event.dyn_ref::<KeyboardEvent>() {
            let stride = if key.shift_key() { LEAP } else { 1 };
            (cell, pointing) = match &*key.key() {
                "ArrowLeft" => (cell.step(-stride, 0), &["pointermove"][..]),
                "ArrowRight" => (cell.step(stride, 0), &["pointermove"][..]),
                "ArrowUp" => (cell.step(0, -stride), &["pointermove"][..]),
                "ArrowDown" => (cell.step(0, stride), &["pointermove"][..]),
                "Enter" | "Escape" if self.is_holding => (cell, &["pointerup"][..]),
                "Enter" if key.shift_key() => (cell, &["pointerdown"][..]),
                "Enter" => (cell, &["pointerdown", "pointerup"][..]),
                _ => return None,
            };
        } else if event.type_() == "blur" && self.is_holding {
            pointing = &["pointerup"];
        }
        cell = area.closest(cell);
        self.cell = (event.type_() != "blur").then_some(cell);
        let is_in_view = camera.zoom >= LEAST_ZOOM && camera.shows(cell.centre(), -0.5);
        let moved = Camera { centre: cell.centre(), zoom: camera.zoom.max(LEAST_ZOOM), ..camera };
        for &name in pointing {
            let pixel = if is_in_view { camera } else { moved }.to_screen(self.aim(cell, model));
            send(canvas, name, pixel, self.is_holding || name == "pointerdown");
            self.is_holding = name == "pointerdown" || self.is_holding && name == "pointermove";
        }
        (!is_in_view).then_some(moved)
    }

    /// A body may stand between cells, out of reach from the middle of its own.
    fn aim(&self, cell: Cell, model: &Model) -> Point {
        let bodies = model.reader().state.entities.present().filter(|body| body.is_on_map());
        let here = bodies.map(|body| body.position).find(|&at| Cell::of(at) == cell);
        let toward = |at: Point| cell.centre() + (at - cell.centre()) * 0.8;
        here.filter(|_| !self.is_holding).map_or(cell.centre(), toward)
    }

    pub fn view(&self, model: &Model, camera: impl Fn() -> Camera, send: &Callback<Event>) -> Html {
        let onkeydown = send.reform(|key: KeyboardEvent| {
            // The arrows would also scroll the page and walk the player.
            if key.key().starts_with("Arrow") {
                key.prevent_default();
                key.stop_propagation();
            }
            key.into()
        });
        let on_focus = send.reform(|event: FocusEvent| event.into());
        let style = self.cell.map(|cell| {
            let camera = camera();
            let Point { x, y } = camera.to_screen(cell.centre());
            format!("left: {x}px; top: {y}px; width: {}px", camera.zoom)
        });
        let keys = if self.is_holding {
            "Arrows drag. Enter lets go."
        } else {
            "Arrows move. Enter clicks. Shift Enter takes hold."
        };
        html! {
            <>
                <div id={CURSOR} class={self.is_holding.then_some("holding")} {style} tabindex="0"
                    role="application" aria-label="Map cursor" aria-describedby="map-cursor-keys"
                    {onkeydown} onfocus={&on_focus} onblur={on_focus} />
                <p class="cursor-words">
                    <span aria-live="polite">
                        { self.cell.map(|cell| model.tell_cell(cell)) }
                    </span>
                    <span id="map-cursor-keys" class="why">{ keys }</span>
                </p>
            </>
        }
    }
}

fn send(canvas: &HtmlCanvasElement, name: &str, pixel: Point, is_pressed: bool) {
    let (bounds, details) = (canvas.get_bounding_client_rect(), PointerEventInit::new());
    details.set_bubbles(true);
    details.set_pointer_id(-2);
    details.set_pointer_type(KEYS);
    details.set_buttons(is_pressed.into());
    details.set_client_x((bounds.left() + pixel.x).round() as i32);
    details.set_client_y((bounds.top() + pixel.y).round() as i32);
    let _ =
        PointerEvent::new_with_event_init_dict(name, &details).map(|it| canvas.dispatch_event(&it));
}
