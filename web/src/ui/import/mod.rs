//! The dialog that turns a map from another editor into a scenario, or updates a scenario's level.

mod art;
mod choices;
mod outcome;
mod picture;
mod worker;

use std::rc::Rc;

use glassmind::Project;
use glassmind_import::link::{self, Link};
use glassmind_import::session::{NamedFiles, Parcel, Preview, Request};
use yew::prelude::*;

use super::script::{load_failure, loading};
use super::widgets::{empty, icon, message, switch};
use super::{GuestStore, files};
use crate::model::{Guest, MapFiles};
use art::Prepared;
use worker::{Importer, WorkerEvent};

const FAILED: &str = "The importer could not be loaded, or ran out of memory.";

/// A new scenario with its title, or else the open one with a newer level.
type Imported = (Option<String>, Project);

/// The dialog keeps its own state, so this only passes things on.
#[derive(Default)]
pub struct Importing {
    brief: (MapFiles, Project),
    imported: Vec<Imported>,
}

impl Guest for Importing {
    type Brief = (MapFiles, Project);
    type Action = Imported;
    type Answer = Imported;

    fn hear(&mut self, brief: Self::Brief) {
        self.brief = brief;
    }

    fn update(&mut self, imported: Imported) {
        self.imported.push(imported);
    }

    fn take_answers(&mut self) -> Vec<Imported> {
        std::mem::take(&mut self.imported)
    }
}

pub fn view(store: &GuestStore<Importing>) -> Html {
    let (files, open) = store.model().brief.clone();
    html! { <ImportDialog {files} {open} finish={store.dispatch.clone()} /> }
}

#[derive(Properties)]
pub struct ImportProps {
    /// Those that came last. They add to any that came while the dialog was open. With none at
    /// first, the user has asked to update the level.
    pub files: MapFiles,
    pub open: Project,
    pub finish: Callback<Imported>,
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
    /// The files that came with the open scenario's level, once they have been looked for.
    kept: Option<NamedFiles>,
    /// The name of that level's map.
    linked: Option<String>,
    unanswered: usize,
    preview: Option<Rc<Preview>>,
    problem: Option<String>,
    /// The latest parcel's number, and what has been made of it.
    parcels: u32,
    prepared: Option<Prepared>,
    is_busy: bool,
    canvas: NodeRef,
}

pub enum ImportMessage {
    Recall(NamedFiles),
    Ask(Request),
    Hear(WorkerEvent),
    Prepare(u32, Result<Prepared, String>),
    Retry,
    Finish,
}

impl Component for ImportDialog {
    type Message = ImportMessage;
    type Properties = ImportProps;

    fn create(context: &Context<Self>) -> Self {
        let ImportProps { files, open, .. } = context.props();
        let sources = art::sources(link::line(open, link::SOURCES).map(Into::into));
        context
            .link()
            .send_future(async { ImportMessage::Recall(sources.await.unwrap_or_default()) });
        let linked = Link::find(open).ok().flatten().map(|link| link.map);
        Self { files: vec![files.clone()], linked, ..Self::default() }
    }

    fn changed(&mut self, context: &Context<Self>, _: &ImportProps) -> bool {
        let files = &context.props().files;
        (self.preview, self.problem) = (None, None);
        self.files.push(files.clone());
        match self.importer {
            Some(_) => self.ask(Request::Add(files.to_vec())),
            None => self.start(context),
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: ImportMessage) -> bool {
        match message {
            ImportMessage::Recall(kept) => {
                self.kept = Some(kept);
                self.start(context);
                return true;
            }
            ImportMessage::Ask(request) => self.ask(request),
            ImportMessage::Retry => {
                self.start(context);
                return true;
            }
            ImportMessage::Hear(WorkerEvent::Started) => {
                self.importer.iter_mut().for_each(Importer::started);
                return true;
            }
            ImportMessage::Hear(WorkerEvent::Failed) => {
                (self.importer, self.preview, self.problem, self.unanswered) =
                    (None, None, None, 0);
            }
            ImportMessage::Hear(WorkerEvent::Replied(reply)) => {
                self.unanswered -= 1;
                match *reply {
                    Ok(Some((preview, parcel))) => self.show(context, preview, parcel),
                    Ok(None) => {}
                    Err(problem) => self.problem = Some(problem),
                }
            }
            ImportMessage::Prepare(number, _) if number != self.parcels => {}
            ImportMessage::Prepare(_, prepared) => {
                self.is_busy = false;
                self.prepared = prepared.map_err(|why| self.ask(Request::LeaveOutArt(why))).ok();
            }
            ImportMessage::Finish => self.finish(context),
        }
        // Drawn any sooner, a box that was just ticked would flick back.
        self.unanswered == 0
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if let Some((canvas, preview)) = self.canvas.cast().zip(self.preview.as_ref()) {
            picture::paint(&canvas, &preview.plot, preview.art.is_some());
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let ask = context.link().callback(ImportMessage::Ask);
        let is_update = self.preview.as_ref().map_or(self.files[0].is_empty(), |it| it.is_update);
        let is_ready = self.preview.as_ref().is_some_and(|it| !it.plot.choices.is_empty());
        let art = self.prepared.as_ref().map(Prepared::address).filter(|it| !it.is_empty());
        let targets = [(true, "This scenario's level"), (false, "A new scenario")];
        html! {
            <div class="import">
                if self.linked.is_some() && self.preview.is_some() {
                    { switch("segments", "What the map becomes", &targets, is_update, &ask.reform(Request::Update)) }
                }
                <div role="alert">{ outcome::warnings(self.problem.as_deref(), self.preview.as_deref()) }</div>
                if let Some(preview) = &self.preview {
                    // Made afresh after a refusal, so that no control goes on showing the refused choice.
                    <div class={classes!("preview", is_update.then_some("update"))} key={self.problem.clone().unwrap_or_default()}>
                        { picture::view(preview, art, &self.canvas, &ask) }
                        { choices::view(preview, &ask) }
                        { outcome::summary(preview) }
                    </div>
                } else {
                    { self.stand_in(context) }
                }
                <footer>
                    <button class="button" onclick={files::choose()}>{ icon("plus") }{ "Add files…" }</button>
                    if let Some(preview) = &self.preview {
                        <button class="button" disabled={preview.is_guess} onclick={ask.reform(|_| Request::Guess)}>
                            { icon("reset") }{ "Guess again" }
                        </button>
                    }
                    <button class="button primary" disabled={!is_ready || self.is_busy || self.problem.is_some()}
                        onclick={context.link().callback(|_| ImportMessage::Finish)}>
                        { if is_update { "Update the level" } else { "Create scenario" } }
                    </button>
                </footer>
            </div>
        }
    }
}

impl ImportDialog {
    fn start(&mut self, context: &Context<Self>) {
        let Some(kept) = self.kept.clone() else { return };
        self.importer = Importer::new(&context.link().callback(ImportMessage::Hear));
        self.ask(Request::Open(context.props().open.clone(), kept));
        for files in self.files.clone() {
            self.ask(if files.is_empty() {
                Request::Update(true)
            } else {
                Request::Add(files.to_vec())
            });
        }
    }

    fn ask(&mut self, request: Request) {
        if let Some(importer) = &mut self.importer {
            importer.send(request);
            self.unanswered += 1;
        }
    }

    fn show(&mut self, context: &Context<Self>, preview: Preview, parcel: Option<Parcel>) {
        if let Some(parcel) = parcel {
            (self.parcels, self.prepared) = (self.parcels + 1, None);
            self.is_busy = preview.sources.is_some();
            let (number, keys) = (self.parcels, [preview.art.clone(), preview.sources.clone()]);
            if self.is_busy {
                context.link().send_future(async move {
                    ImportMessage::Prepare(number, art::prepare(parcel, keys).await)
                });
            }
        }
        (self.preview, self.problem) = (Some(preview.into()), None);
    }

    /// The artwork is put away first, so that it is there when the text that names it comes.
    fn finish(&mut self, context: &Context<Self>) {
        let Some(preview) = self.preview.clone().filter(|_| self.unanswered == 0 && !self.is_busy)
        else {
            return;
        };
        let (prepared, finish) = (self.prepared.clone(), context.props().finish.clone());
        self.is_busy = true;
        wasm_bindgen_futures::spawn_local(async move {
            if let Some(prepared) = prepared {
                prepared.keep().await;
            }
            finish.emit((
                (!preview.is_update).then(|| preview.title.clone()),
                preview.project.clone(),
            ));
        });
    }

    fn stand_in(&self, context: &Context<Self>) -> Html {
        match &self.importer {
            None if self.kept.is_some() => {
                load_failure(FAILED, &context.link().callback(|()| ImportMessage::Retry))
            }
            importer if importer.as_ref().is_none_or(Importer::is_starting) => {
                loading("the importer")
            }
            _ if self.problem.is_some() => Html::default(),
            _ if self.unanswered > 0 && self.files.iter().any(|it| !it.is_empty()) => {
                empty("Reading the map…")
            }
            _ => {
                let map = self.linked.as_ref().map_or("a map".into(), |it| {
                    format!("the newer version of `{}`", it.replace('`', "'"))
                });
                let text =
                    format!("Add or drop {map}, with any tilesets and images that have changed.");
                html! { <p class="empty">{ message(&text) }</p> }
            }
        }
    }
}
