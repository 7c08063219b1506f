//! A chart or a mind among the text, which `web/ts/board` draws.

use std::rc::Rc;

use glassmind_studio::lessons::Control;
use wasm_bindgen::prelude::*;
use web_sys::Node;
use yew::prelude::*;

use crate::model::Desk;
use crate::ui::script::{Script, load_failure, loading, use_script};

#[wasm_bindgen]
extern "C" {
    type ExhibitScript;
    #[wasm_bindgen(method)]
    fn exhibit(this: &ExhibitScript, sheet: Option<Node>, drawing: &str) -> Hung;

    type Hung;
    #[wasm_bindgen(method)]
    fn light(this: &Hung, lights: &str);
}

pub fn view(desk: &Desk, control: &Control) -> Html {
    html! {
        <figure>
            <figcaption class="label">{ &control.label }</figcaption>
            if let Some(exhibit) = desk.exhibits.on_line(control.line) {
                <Frame drawing={exhibit.drawing.clone()} lights={exhibit.lights.clone()} />
            } else {
                <p class="why">{ "The world no longer has this." }</p>
            }
        </figure>
    }
}

#[derive(Properties, PartialEq)]
struct FrameProps {
    drawing: Rc<str>,
    lights: String,
}

#[component]
fn Frame(FrameProps { drawing, lights }: &FrameProps) -> Html {
    let (script, node, hung) = (use_script("board"), use_node_ref(), use_mut_ref(|| None));
    use_effect_with((script.clone(), drawing.clone()), {
        let (node, hung) = (node.clone(), hung.clone());
        move |(script, drawing)| {
            if let Script::Loaded(script) = script {
                hung.replace(Some(
                    script.unchecked_ref::<ExhibitScript>().exhibit(node.get(), drawing),
                ));
            }
        }
    });
    use_effect_with((script.clone(), drawing.clone(), lights.clone()), move |(.., lights)| {
        hung.borrow().iter().for_each(|hung| hung.light(lights));
    });
    html! {
        <>
            <div class="sheet exhibit" ref={node} />
            { match &script {
                Script::Loading => loading("the chart"),
                Script::Failed(retry) => load_failure("The chart could not be loaded.", retry),
                Script::Loaded(_) => html! {},
            } }
        </>
    }
}
