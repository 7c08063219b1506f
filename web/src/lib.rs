//! The Glassmind page. `model` is the whole state and knows nothing of the browser, `canvas` draws
//! the world from it, and `ui` shows the rest and turns what the user does into actions.
//!
//! `main.rs` and each program in `bin/` take from here only what they call.

mod browser;
mod canvas;
mod examples;
mod icons;
mod keys;
mod model;
mod rescue;
mod ui;

pub use ui::guests;

pub fn start() {
    rescue::stand_by();
    yew::Renderer::<ui::App>::new().render();
}
