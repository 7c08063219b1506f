//! Holds the CodeMirror editor of `web/ts/editor`, and keeps it in step with the model.

use std::rc::Rc;

use glassmind::Diagnostic;
use glassmind::unstable::base::{Origin, Span};
use glassmind::unstable::program::LIBRARY;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::answers::{action, answer, json, problems};
use super::positions::Positions;
use crate::ui::Store;

type Ask = Closure<dyn Fn(String, String, usize, String) -> String>;
type Tell = Closure<dyn Fn(String, String)>;

#[wasm_bindgen]
extern "C" {
    type Module;
    #[wasm_bindgen(method)]
    fn mount(
        this: &Module,
        parent: &Element,
        key: &str,
        text: &str,
        is_library: bool,
        ask: &Ask,
        tell: &Tell,
    ) -> View;

    type View;
    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(this: &View, text: &str);
    #[wasm_bindgen(method, js_name = setProblems)]
    fn set_problems(this: &View, json: &str);
    #[wasm_bindgen(method, js_name = setLines)]
    fn set_lines(this: &View, json: &str);
    #[wasm_bindgen(method)]
    fn reveal(this: &View, request: u32, from: usize, to: usize);
    #[wasm_bindgen(method)]
    fn run(this: &View, command: &str);
    #[wasm_bindgen(method)]
    fn destroy(this: &View);
}

#[derive(Clone, Default, PartialEq, serde::Serialize)]
pub struct Lines {
    /// Where the selected actor's running stack is paused.
    pub running: Vec<u32>,
    /// Those that have breakpoints.
    pub stops: Vec<u32>,
}

/// Each editor shows one text of one document, so give it a `key`.
#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub store: Store,
    pub script: JsValue,
    pub origin: Origin,
    pub lines: Lines,
    /// What a button has last asked for. The number tells one request from the next.
    pub command: (&'static str, u32),
}

pub struct Editor {
    parent: NodeRef,
    mounted: Option<(View, Ask, Tell)>,
    shown: Shown,
}

/// What the editor was last given.
#[derive(Default)]
struct Shown {
    text: Rc<str>,
    diagnostics: Rc<[Diagnostic]>,
    lines: Lines,
    revealed: Option<(Span, u32)>,
    command: u32,
}

impl Shown {
    fn of(Props { store, origin, lines, command, .. }: &Props, library: &Rc<str>) -> Self {
        let (model, is_scenario) = (store.model(), *origin == Origin::Scenario);
        Self {
            text: if is_scenario { &model.draft.text } else { library }.clone(),
            diagnostics: if is_scenario { model.draft.diagnostics.clone() } else { Rc::default() },
            lines: lines.clone(),
            revealed: model.revealed.filter(|(span, _)| span.origin == *origin),
            command: command.1,
        }
    }
}

impl Component for Editor {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Shown { text, command, .. } = Shown::of(context.props(), &LIBRARY.into());
        Self {
            parent: NodeRef::default(),
            mounted: None,
            shown: Shown { text, command, ..Shown::default() },
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <div class="editor" ref={self.parent.clone()} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let (props, Some(parent)) = (context.props(), self.parent.cast()) else { return };
        let (view, ..) =
            self.mounted.get_or_insert_with(|| mount(props, &parent, &self.shown.text));
        let (old, new) = (&self.shown, Shown::of(props, &self.shown.text));
        if !Rc::ptr_eq(&old.text, &new.text) {
            view.set_text(&new.text);
        }
        // Between checks the editor moves the old marks along with the text.
        let is_clean = old.diagnostics.is_empty() && new.diagnostics.is_empty();
        if !is_clean && !Rc::ptr_eq(&old.diagnostics, &new.diagnostics) {
            view.set_problems(&problems(&new.text, &new.diagnostics));
        }
        if old.lines != new.lines {
            view.set_lines(&json(&new.lines));
        }
        if let Some((span, request)) = new.revealed.filter(|_| old.revealed != new.revealed) {
            let (mut at, bytes) = (Positions::new(&new.text), span.bytes());
            view.reveal(request, at.of(bytes.start), at.of(bytes.end));
        }
        if old.command != new.command {
            view.run(props.command.0);
        }
        self.shown = new;
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.mounted.iter().for_each(|(view, ..)| view.destroy());
    }
}

fn mount(props: &Props, parent: &Element, text: &str) -> (View, Ask, Tell) {
    let ask = Ask::new(|question: String, text: String, position, word: String| {
        answer(&question, &text, position, &word)
    });
    let store = props.store.clone();
    let key = format!("{} {}", props.origin as u8, store.model().document.serial);
    let tell = Tell::new(move |news: String, detail| {
        let old = store.model().draft.text.clone();
        store.send(action(&news, detail, &old));
    });
    let module: &Module = props.script.unchecked_ref();
    (module.mount(parent, &key, text, props.origin == Origin::Library, &ask, &tell), ask, tell)
}
