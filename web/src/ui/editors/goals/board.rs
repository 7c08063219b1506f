//! The board, which `web/ts/board` lays out and draws, and the buttons on it.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::Node;
use yew::prelude::*;

use crate::browser;
use crate::model::{BoardGesture, Change, GoalsChange};
use crate::ui::editors::parts::{Sender, tool};
use crate::ui::script::{Script, load_failure, loading, use_script};
use crate::ui::widgets::icon;

const KEYS: &str = "Tab and the arrow keys go through the boxes and arrows. Enter opens one, Shift and \
    Space adds it to the selection, Shift and an arrow key moves it, and Escape goes back.";

#[wasm_bindgen]
extern "C" {
    type BoardScript;
    #[wasm_bindgen(method)]
    fn mount(this: &BoardScript, parent: Option<Node>, tell: &Closure<dyn Fn(String)>) -> Mounted;

    type Mounted;
    #[wasm_bindgen(method)]
    fn show(this: &Mounted, drawing: &str);
    #[wasm_bindgen(method)]
    fn light(this: &Mounted, lights: &str);
    #[wasm_bindgen(method)]
    fn zoom(this: &Mounted, factor: f64);
    #[wasm_bindgen(method)]
    fn fit(this: &Mounted);
    /// Whether a tap adds to the selection, as a click with Shift does.
    #[wasm_bindgen(method)]
    fn gather(this: &Mounted, is_gathering: bool);
    #[wasm_bindgen(method, getter)]
    fn title(this: &Mounted) -> String;
    #[wasm_bindgen(method)]
    fn svg(this: &Mounted) -> String;
    #[wasm_bindgen(method)]
    fn destroy(this: &Mounted);
}

#[derive(Properties, PartialEq)]
pub struct BoardProps {
    pub drawing: Rc<str>,
    pub lights: String,
    pub has_chart: bool,
    pub can_paste: bool,
    pub can_tidy: bool,
    pub send: Sender,
}

#[component]
pub fn Board(props: &BoardProps) -> Html {
    let (script, node, is_gathering) = (use_script("board"), use_node_ref(), use_state(|| false));
    let board = use_mut_ref(|| None::<Rc<Mounted>>);
    use_effect_with(script.clone(), {
        let (board, node, send) = (board.clone(), node.clone(), props.send.clone());
        move |script| {
            let tell = Closure::new(move |json: String| {
                let gesture = serde_json::from_str(&json).expect("the board wrote it");
                send.send(Change::Goals(GoalsChange::Board(gesture)));
            });
            if let Script::Loaded(script) = script {
                board.replace(Some(
                    script.unchecked_ref::<BoardScript>().mount(node.get(), &tell).into(),
                ));
            }
            move || drop((board.take().inspect(|board| board.destroy()), tell))
        }
    });
    let mounted = move || board.borrow().clone();
    use_effect_with((script.clone(), props.drawing.clone()), {
        let mounted = mounted.clone();
        move |(_, drawing)| drop(mounted().inspect(|board| board.show(drawing)))
    });
    use_effect_with((script.clone(), props.lights.clone(), *is_gathering), {
        let mounted = mounted.clone();
        move |(_, lights, is_gathering)| {
            mounted()
                .inspect(|board| board.light(lights))
                .inspect(|board| board.gather(*is_gathering));
        }
    });
    let button = |figure, label, run: fn(&Mounted)| {
        let mounted = mounted.clone();
        tool(
            "icon-button",
            figure,
            label,
            Callback::from(move |_| drop(mounted().inspect(|it| run(it)))),
        )
    };
    let export =
        |board: &Mounted| browser::download(&format!("{}.svg", board.title()), &board.svg());
    let change = |change| props.send.on(Change::Goals(change));
    let toggle = is_gathering.clone();
    html! {
        <div class="board">
            <div class="sheet" ref={node} tabindex="-1" role="application" aria-label="Board" aria-description={KEYS} />
            { match &script {
                Script::Loading => loading("the chart"),
                Script::Failed(retry) => load_failure("The chart could not be loaded.", retry),
                Script::Loaded(_) => html! {},
            } }
            <div class="board-tools" role="toolbar" aria-label="Chart">
                if props.can_paste { { tool("add", "duplicate", "Paste", change(GoalsChange::Board(BoardGesture::Paste))) } }
                if props.can_tidy { { tool("add", "format", "Tidy up", change(GoalsChange::Tidy)) } }
                if props.has_chart {
                    <button class="icon-button" aria-label="Select several" title="Select several (Shift click)"
                        aria-pressed={is_gathering.to_string()} onclick={move |_| toggle.set(!*toggle)}>{ icon("pointer") }</button>
                }
                { button("download", "Export as SVG", export) }
                { button("minus", "Zoom the chart out", |board| board.zoom(0.8)) }
                { button("plus", "Zoom the chart in", |board| board.zoom(1.25)) }
                { button("fit", "Fit the chart", Mounted::fit) }
            </div>
        </div>
    }
}
