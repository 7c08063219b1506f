//! The examples, each with a picture of itself a few seconds in.

use glassmind::{Point, Program, World};
use gloo::timers::callback::Timeout;
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use super::use_store;
use crate::canvas::{Camera, Painter, Scene};
use crate::examples::{EXAMPLES, Example, summary};
use crate::model::{Action, Journal, Overlay, Overlays, Playback, Source};

const PICTURE_SIZE: Point = Point::new(400.0, 240.0);
const PICTURE_TICKS: u32 = 25;

#[component]
pub fn Gallery() -> Html {
    html! {
        <ul class="gallery">
            { for EXAMPLES.iter().map(|example| html! { <li><Card {example} /></li> }) }
        </ul>
    }
}

#[derive(Properties, PartialEq)]
struct CardProps {
    example: &'static Example,
}

#[component]
fn Card(&CardProps { example }: &CardProps) -> Html {
    let (store, canvas) = (use_store(), use_node_ref());
    let program = use_memo(example, |example| Program::compile(example.text).ok());
    let is_dark = store.model().is_dark;
    use_effect_with(canvas.clone(), {
        let program = program.clone();
        move |canvas| {
            // Each picture waits for a turn of its own, so that the dialog opens at once.
            let canvas = canvas.clone();
            let timer = Timeout::new(0, move || {
                _ = (*program)
                    .as_ref()
                    .zip(canvas.cast())
                    .map(|(program, canvas)| paint(program, canvas, is_dark));
            });
            move || drop(timer)
        }
    });
    html! {
        <button aria-current={(store.model().document.source == Source::Example(example)).then_some("true")}
            onclick={store.on(Action::Open(example))}>
            <canvas ref={canvas} aria-hidden="true" />
            <strong>{ (*program).as_ref().map(Program::title) }</strong>
            <span>{ summary(example.text) }</span>
        </button>
    }
}

fn paint(program: &Program, canvas: HtmlCanvasElement, is_dark: bool) {
    let (mut world, mut overlays) = (World::new(program), Overlays::default());
    (0..PICTURE_TICKS).for_each(|_| world.step());
    [Overlay::Labels, Overlay::Rooms, Overlay::Grid]
        .into_iter()
        .for_each(|overlay| overlays.toggle(overlay));
    let scene = Scene {
        reader: world.reader(),
        playback: &Playback::default(),
        journal: &Journal::default(),
        overlays,
        selected: None,
        believer: None,
        old_run: None,
        search: None,
    };
    if let Some(mut painter) = Painter::new(canvas) {
        painter.paint(scene, Camera::fitting(&scene.reader.state.grid, PICTURE_SIZE), is_dark);
    }
}
