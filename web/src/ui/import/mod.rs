//! The dialog that turns a map from another editor into a scenario.

mod choices;
mod picture;
mod worker;

use std::rc::Rc;

use glassmind::unstable::import::base_name;
use glassmind::unstable::import::session::{Preview, Request};
use yew::prelude::*;

use super::files;
use super::widgets::{empty, icon, message};
use crate::model::{Action, MapFiles, View};
use worker::{Importer, News};

const FAILED: &str = "The importer could not be loaded, or ran out of memory. \
                      Check the connection, and open the files again.";

#[derive(Properties)]
pub struct Props {
    /// Those that came last. They add to any that came while the dialog was open.
    pub files: MapFiles,
    pub act: Callback<Action>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.files, &other.files)
    }
}

#[derive(Default)]
pub struct ImportDialog {
    importer: Option<Importer>,
    unanswered: usize,
    preview: Option<Rc<Preview>>,
    problem: Option<String>,
    canvas: NodeRef,
}

pub enum Message {
    Ask(Request),
    Hear(News),
}

impl Component for ImportDialog {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut dialog = Self::default();
        dialog.add_files(context);
        dialog
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        self.add_files(context);
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Ask(request) => self.ask(context, request),
            Message::Hear(News::Started) => self.importer.iter_mut().for_each(Importer::started),
            Message::Hear(News::Failed) => self.fail(),
            Message::Hear(News::Replied(reply)) => {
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
        let ask = context.link().callback(Message::Ask);
        let ready =
            self.preview.clone().filter(|it| self.problem.is_none() && !it.choices.is_empty());
        let create = ready.map(|preview| {
            let act = context.props().act.clone();
            Callback::from(move |_| {
                act.emit(Action::Create {
                    name: preview.title.clone(),
                    text: preview.text.clone(),
                });
                act.emit(Action::Show(View::Map));
            })
        });
        html! {
            <div class="import">
                <div role="alert">{ self.warning() }</div>
                if let Some(preview) = &self.preview {
                    <div class="preview">
                        { picture::view(preview, &self.canvas, &ask.reform(Request::Toggle)) }
                        { choices::view(preview, &ask) }
                        { summary(preview) }
                    </div>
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
        (self.preview, self.problem) = (None, None);
        self.ask(context, Request::Add(context.props().files.to_vec()));
    }

    fn ask(&mut self, context: &Context<Self>, request: Request) {
        let start = || Importer::new(&context.link().callback(Message::Hear));
        self.importer = self.importer.take().or_else(start);
        let Some(importer) = &mut self.importer else { return self.fail() };
        importer.send(request);
        self.unanswered += 1;
    }

    fn fail(&mut self) {
        *self = Self { problem: Some(FAILED.into()), ..Self::default() };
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
