//! The examples, each with a picture of itself a few seconds in.

use glassmind::{Point, Program, World};
use gloo::timers::callback::Timeout;
use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use super::script::{Script, load_failure, loading, use_script};
use super::use_store;
use crate::canvas::{Camera, Painter, Scene};
use crate::examples::{EXAMPLES, Example, paths, summary};
use crate::model::{Action, Journal, Overlay, Overlays, Playback, Source};

const PICTURE_SIZE: Point = Point::new(400.0, 240.0);
const PICTURE_TICKS: u32 = 25;

#[component]
pub fn Gallery() -> Html {
    let store = use_store();
    if !store.model().has_examples() {
        return html! { <ExampleFetcher /> };
    }
    html! {
        <ul class="gallery">
            { for EXAMPLES.iter().map(|example| html! { <li><Card {example} /></li> }) }
        </ul>
    }
}

#[wasm_bindgen]
extern "C" {
    /// `web/ts/examples.ts`
    type ExamplesScript;
    #[wasm_bindgen(method)]
    async fn read(this: &ExamplesScript, path: &str) -> JsString;
}

/// Stands in for whatever needs the examples, until it has given them to the model.
#[component]
pub fn ExampleFetcher() -> Html {
    let (store, script) = (use_store(), use_script("examples"));
    use_effect_with(script.clone(), move |script| {
        let Script::Loaded(script) = script.clone() else { return };
        wasm_bindgen_futures::spawn_local(async move {
            let (script, mut texts) = (script.unchecked_into::<ExamplesScript>(), Vec::new());
            for path in paths() {
                texts.push(script.read(path).await.into());
            }
            store.send(Action::TakeExamples(texts));
        });
    });
    match script {
        Script::Failed(retry) => load_failure("The examples could not be loaded.", &retry),
        _ => loading("the examples"),
    }
}

#[derive(Properties, PartialEq)]
struct CardProps {
    example: &'static Example,
}

#[component]
fn Card(&CardProps { example }: &CardProps) -> Html {
    let (store, canvas) = (use_store(), use_node_ref());
    let model = store.model();
    let (project, is_dark) = (model.example(example).unwrap_or_default(), model.is_dark);
    let program = use_memo(example, |_| Program::compile_project(&project).ok());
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
        <button aria-current={(model.document.source == Source::Example(example)).then_some("true")}
            onclick={store.on(Action::Open(example))}>
            <canvas ref={canvas} aria-hidden="true" />
            <strong>{ (*program).as_ref().map(Program::title) }</strong>
            <span>{ summary(project.text()) }</span>
        </button>
    }
}

fn paint(program: &Program, canvas: HtmlCanvasElement, is_dark: bool) {
    let (mut world, mut overlays) = (World::new(program), Overlays::default());
    (0..PICTURE_TICKS).for_each(|_| world.step());
    [Overlay::Labels, Overlay::Rooms, Overlay::Grid, Overlay::Legend]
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
        watched: None,
        covered: &[],
        ways: None,
    };
    if let Some(mut painter) = Painter::new(canvas) {
        painter.paint(scene, Camera::fitting(&scene.reader.state.grid, PICTURE_SIZE), is_dark);
    }
}
