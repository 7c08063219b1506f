//! Holds the CodeMirror editor of `web/ts/editor`, and keeps it in step with the model.

use std::rc::Rc;

use glassmind::save::to_json;
use glassmind::{Diagnostic, Project};
use glassmind_ide::positions::Positions;
use glassmind_lang::base::{FileId, Span};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::answers::{action, problems, text_of};
use crate::ui::Store;

type Tell = Closure<dyn Fn(String, String)>;
type Around = Closure<dyn Fn() -> String>;

#[wasm_bindgen]
extern "C" {
    type EditorScript;
    #[wasm_bindgen(method)]
    fn mount(
        this: &EditorScript,
        parent: &Element,
        key: &str,
        text: &str,
        is_library: bool,
        tell: &Tell,
        around: &Around,
    ) -> CodeMirror;

    type CodeMirror;
    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(this: &CodeMirror, text: &str);
    #[wasm_bindgen(method, js_name = setProblems)]
    fn set_problems(this: &CodeMirror, json: &str);
    #[wasm_bindgen(method, js_name = setLines)]
    fn set_lines(this: &CodeMirror, json: &str);
    #[wasm_bindgen(method)]
    fn reveal(this: &CodeMirror, request: &str, from: usize, to: usize);
    #[wasm_bindgen(method)]
    fn run(this: &CodeMirror, command: &str);
    #[wasm_bindgen(method)]
    fn destroy(this: &CodeMirror);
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
pub struct CodeEditorProps {
    pub store: Store,
    pub script: JsValue,
    pub file: FileId,
    /// Tells this text from all others, so that it opens where it was left.
    pub name: String,
    pub lines: Lines,
    /// What a button has last asked for. The number tells one request from the next.
    pub command: (&'static str, u32),
}

pub struct CodeEditor {
    parent: NodeRef,
    mounted: Option<(CodeMirror, Tell, Around)>,
    given: Given,
}

/// What the editor was last given.
#[derive(Default)]
struct Given {
    project: Project,
    diagnostics: Rc<[Diagnostic]>,
    lines: Lines,
    revealed: Option<(Span, u32)>,
    command: u32,
}

impl Given {
    fn of(CodeEditorProps { store, file, lines, command, .. }: &CodeEditorProps) -> Self {
        let model = store.model();
        Self {
            project: model.draft.project.clone(),
            diagnostics: model.draft.diagnostics.clone(),
            lines: lines.clone(),
            revealed: model.revealed.filter(|(span, _)| span.file == *file),
            command: command.1,
        }
    }
}

impl Component for CodeEditor {
    type Message = ();
    type Properties = CodeEditorProps;

    fn create(context: &Context<Self>) -> Self {
        let Given { project, command, .. } = Given::of(context.props());
        Self {
            parent: NodeRef::default(),
            mounted: None,
            given: Given { project, command, ..Given::default() },
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <div class="editor" ref={self.parent.clone()} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let (props, Some(parent)) = (context.props(), self.parent.cast()) else { return };
        let (old, new) = (&self.given, Given::of(props));
        let [was, text] = [old, &new].map(|given| text_of(&given.project, props.file));
        let (view, ..) = self.mounted.get_or_insert_with(|| mount(props, &parent, was));
        if was != text {
            view.set_text(text);
        }
        // Between checks the editor moves the old marks along with the text.
        let is_clean = old.diagnostics.is_empty() && new.diagnostics.is_empty();
        if !is_clean && !Rc::ptr_eq(&old.diagnostics, &new.diagnostics) {
            view.set_problems(&problems(text, props.file, &new.diagnostics));
        }
        if old.lines != new.lines {
            view.set_lines(&to_json(&new.lines));
        }
        if let Some((span, request)) = new.revealed.filter(|_| old.revealed != new.revealed) {
            let (mut at, bytes) = (Positions::new(text), span.bytes());
            let request = format!("{} {request}", props.store.model().document.serial);
            view.reveal(&request, at.of(bytes.start), at.of(bytes.end));
        }
        if old.command != new.command {
            view.run(props.command.0);
        }
        self.given = new;
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.mounted.iter().for_each(|(view, ..)| view.destroy());
    }
}

fn mount(props: &CodeEditorProps, parent: &Element, text: &str) -> (CodeMirror, Tell, Around) {
    let (store, file) = (props.store.clone(), props.file);
    let tell = Tell::new(move |report: String, detail| {
        let action = action(&report, detail, &store.model().draft);
        store.send(action);
    });
    let store = props.store.clone();
    let around = Around::new(move || to_json(&(&store.model().draft.project, file.0)));
    let module: &EditorScript = props.script.unchecked_ref();
    (module.mount(parent, &props.name, text, file == FileId::LIBRARY, &tell, &around), tell, around)
}
