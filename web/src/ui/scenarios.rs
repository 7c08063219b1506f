//! The dialog that opens things: a new scenario, a file, one of the user's own, or an example.

use glassmind::Project;
use yew::prelude::*;

use super::gallery::Gallery;
use super::widgets::icon;
use super::{Store, archive, files, host, use_store};
use crate::examples::BLANK;
use crate::model::Action;

#[component]
pub fn Scenarios() -> Html {
    let store = use_store();
    html! {
        <div class="scenarios">
            <div class="ways-in">
                <button class="button primary" onclick={store.on(Action::CreateOnMap { name: String::new(), project: BLANK.into() })}>
                    { icon("plus") }{ "New scenario" }
                </button>
                <button class="button" onclick={files::choose()}>{ icon("hand") }{ "Open a file…" }</button>
                if store.model().waypoint().is_some() {
                    <button class="button" onclick={download_text(&store)}>
                        { icon("download") }{ "Download this one" }
                    </button>
                }
                <span class="why">{ "Open or drop .glass files or a zip of them, a save, a game's recording, or a Tiled, LDtk or Moving AI map." }</span>
            </div>
            if !store.model().collection.list().is_empty() {
                <h3>{ "Yours" }<span class="count">{ "kept in this browser as you edit" }</span></h3>
                { host::pane(&store, &host::OWN) }
            }
            <h3>{ "Examples" }<span class="count">{ "editing one makes a copy of your own" }</span></h3>
            <Gallery />
        </div>
    }
}

pub fn download_label(project: &Project) -> &'static str {
    if project.has_several() { "Download all files as a zip" } else { "Download the text" }
}

/// A listener that downloads the files in the editor.
pub fn download_text(store: &Store) -> Callback<MouseEvent> {
    let store = store.clone();
    Callback::from(move |_| {
        let model = store.model();
        archive::download(model.file_name(), &model.draft.project, store.with(Action::Complain));
    })
}
