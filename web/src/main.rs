//! The Glassmind page. `model` is the whole state and knows nothing of the browser, `canvas` draws
//! the world from it, and `ui` shows the rest and turns what the user does into actions.

mod browser;
mod canvas;
mod examples;
mod icons;
mod model;
mod rescue;
mod ui;
mod worker;

fn main() {
    // A worker starts this same code, and has no window.
    if web_sys::window().is_none() {
        return;
    }
    rescue::stand_by();
    yew::Renderer::<ui::App>::new().render();
}
