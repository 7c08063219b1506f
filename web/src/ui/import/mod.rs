//! The dialog that turns a map from another editor into a scenario.

mod choices;
mod picture;
mod worker;

use std::rc::Rc;

use glassmind_import::base_name;
use glassmind_import::session::{Preview, Request};
use yew::prelude::*;

use super::script::{load_failure, loading};
use super::widgets::{empty, icon, message};
use super::{GuestStore, files};
use crate::model::{Guest, MapFiles};
use worker::{Importer, WorkerEvent};

const FAILED: &str = "The importer could not be loaded, or ran out of memory.";

/// A title and a text.
type NewScenario = (String, String);

/// The dialog keeps its own state, so this only passes things on.
#[derive(Default)]
pub struct Importing {
    files: MapFiles,
    created: Vec<NewScenario>,
}

impl Guest for Importing {
    type Brief = MapFiles;
    type Action = NewScenario;
    type Answer = NewScenario;

    fn hear(&mut self, files: MapFiles) {
        self.files = files;
    }

    fn update(&mut self, scenario: NewScenario) {
        self.created.push(scenario);
    }

    fn take_answers(&mut self) -> Vec<NewScenario> {
        std::mem::take(&mut self.created)
    }
}

pub fn view(store: &GuestStore<Importing>) -> Html {
    html! { <ImportDialog files={store.model().files.clone()} create={store.dispatch.clone()} /> }
}

#[derive(Properties)]
pub struct ImportProps {
    /// Those that came last. They add to any that came while the dialog was open.
    pub files: MapFiles,
    pub create: Callback<NewScenario>,
}

impl PartialEq for ImportProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.files, &other.files)
    }
}

#[derive(Default)]
pub struct ImportDialog {
    importer: Option<Importer>,
    /// All that came while the dialog was open, for another importer if this one fails.
    files: Vec<MapFiles>,
    unanswered: usize,
    preview: Option<Rc<Preview>>,
    problem: Option<String>,
    canvas: NodeRef,
}

pub enum ImportMessage {
    Ask(Request),
    Hear(WorkerEvent),
    Retry,
}

impl Component for ImportDialog {
    type Message = ImportMessage;
    type Properties = ImportProps;

    fn create(context: &Context<Self>) -> Self {
        let mut dialog = Self::default();
        dialog.add_files(context);
        dialog
    }

    fn changed(&mut self, context: &Context<Self>, _: &ImportProps) -> bool {
        self.add_files(context);
        true
    }

    fn update(&mut self, context: &Context<Self>, message: ImportMessage) -> bool {
        match message {
            ImportMessage::Ask(request) => self.ask(request),
            ImportMessage::Retry => {
                self.start(context);
                return true;
            }
            ImportMessage::Hear(WorkerEvent::Started) => {
                self.importer.iter_mut().for_each(Importer::started);
                return true;
            }
            ImportMessage::Hear(WorkerEvent::Failed) => self.fail(),
            ImportMessage::Hear(WorkerEvent::Replied(reply)) => {
                self.unanswered -= 1;
                match *reply {
                    Ok(preview) => (self.preview, self.problem) = (Some(preview.into()), None),
                    Err(problem) => self.problem = Some(problem),
                }
            }
        }
        // Drawn any sooner, a box that was just ticked would flick back.
        self.unanswered == 0
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if let Some((canvas, preview)) = self.canvas.cast().zip(self.preview.as_ref()) {
            picture::paint(&canvas, preview);
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let ask = context.link().callback(ImportMessage::Ask);
        let ready =
            self.preview.clone().filter(|it| self.problem.is_none() && !it.choices.is_empty());
        let create = ready.map(|preview| {
            context.props().create.reform(move |_| (preview.title.clone(), preview.text.clone()))
        });
        html! {
            <div class="import">
                <div role="alert">{ self.warning() }</div>
                if let Some(preview) = &self.preview {
                    // Made afresh after a refusal, so that no control goes on showing the refused choice.
                    <div class="preview" key={self.problem.clone().unwrap_or_default()}>
                        { picture::view(preview, &self.canvas, &ask.reform(Request::Toggle)) }
                        { choices::view(preview, &ask) }
                        { summary(preview) }
                    </div>
                } else if self.importer.is_none() {
                    { load_failure(FAILED, &context.link().callback(|()| ImportMessage::Retry)) }
                } else if self.importer.as_ref().is_some_and(Importer::is_starting) {
                    { loading("the importer") }
                } else if self.problem.is_none() {
                    { empty("Reading the map…") }
                }
                <footer>
                    <button class="button" onclick={files::choose()}>{ icon("plus") }{ "Add files…" }</button>
                    if let Some(preview) = &self.preview {
                        <button class="button" disabled={preview.is_guess} onclick={ask.reform(|_| Request::Guess)}>
                            { icon("reset") }{ "Guess again" }
                        </button>
                    }
                    <button class="button primary" disabled={create.is_none()} onclick={create}>
                        { "Create scenario" }
                    </button>
                </footer>
            </div>
        }
    }
}

impl ImportDialog {
    fn add_files(&mut self, context: &Context<Self>) {
        let files = &context.props().files;
        (self.preview, self.problem) = (None, None);
        self.files.push(files.clone());
        match self.importer {
            Some(_) => self.ask(Request::Add(files.to_vec())),
            None => self.start(context),
        }
    }

    fn start(&mut self, context: &Context<Self>) {
        self.importer = Importer::new(&context.link().callback(ImportMessage::Hear));
        for files in self.files.clone() {
            self.ask(Request::Add(files.to_vec()));
        }
    }

    fn ask(&mut self, request: Request) {
        if let Some(importer) = &mut self.importer {
            importer.send(request);
            self.unanswered += 1;
        }
    }

    fn fail(&mut self) {
        *self = Self { files: std::mem::take(&mut self.files), ..Self::default() };
    }

    fn warning(&self) -> Html {
        let missing = self.preview.iter().flat_map(|preview| &preview.missing);
        let missing: Vec<_> = missing.map(|path| base_name(path)).collect();
        let (class, text) = match &self.problem {
            Some(problem) => ("problem", problem.clone()),
            None if missing.is_empty() => return html! {},
            None => {
                let (files, them) =
                    (missing.join("`, `"), if missing.len() == 1 { "it" } else { "them" });
                (
                    "caution",
                    format!(
                        "This map needs `{files}`. Add or drop {them}, or walls and objects may be missed."
                    ),
                )
            }
        };
        html! { <p {class}>{ icon("warning") }<span>{ message(&text) }</span></p> }
    }
}

fn summary(preview: &Preview) -> Html {
    let has_walls = preview.has_walls();
    let walls = match (has_walls, preview.is_guess) {
        (true, true) => format!("Guessed {}.", preview.walls),
        (true, false) => format!("{}.", preview.walls),
        (false, true) => "Nothing in this map marks walls.".into(),
        (false, false) => "No walls are picked.".into(),
    };
    html! {
        <div class="outcome" aria-live="polite" tabindex="0">
            if !preview.choices.is_empty() {
                <p class={(!has_walls).then_some("caution")}>{ message(&walls) }</p>
                <p class="why">{ "Tick layers or tiles to make them walls, or click them in the picture." }</p>
            }
            { for preview.notes.iter().map(|note| html! { <p class="why note">{ message(note) }{ "." }</p> }) }
        </div>
    }
}
