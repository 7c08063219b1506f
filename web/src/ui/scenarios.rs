//! The dialog that opens things: a new scenario, a file, one of the user's own, or an example.

use glassmind::Project;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::gallery::Gallery;
use super::widgets::icon;
use super::{Store, archive, files, use_store};
use crate::examples::BLANK;
use crate::model::{Action, Record, label};

#[component]
pub fn Scenarios() -> Html {
    let store = use_store();
    let own = store.model().collection.list();
    let row = |(id, record): &(String, Record)| {
        html! { <OwnRow key={&**id} id={id.clone()} record={record.clone()} /> }
    };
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
                <span class="why">{ "Open or drop .glass files or a zip of them, a save, or a Tiled, LDtk or Moving AI map." }</span>
            </div>
            if !own.is_empty() {
                <h3>{ "Yours" }<span class="count">{ "kept in this browser as you edit" }</span></h3>
                <ul class="own" aria-label="Your scenarios">{ for own.iter().map(row) }</ul>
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
        archive::download(model.file_name(), &model.draft.project, &store);
    })
}

#[derive(Properties, PartialEq)]
struct OwnRowProps {
    id: String,
    record: Record,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Listed,
    Renaming,
    Deleting,
}

#[component]
fn OwnRow(OwnRowProps { id, record }: &OwnRowProps) -> Html {
    let (store, mode, focus) = (use_store(), use_state(|| None), use_node_ref());
    let title = use_memo(record.clone(), |record| label(record.project.text(), &record.name));
    // What had the focus is gone once the mode changes.
    use_effect_with((*mode, focus.clone()), |(mode, focus)| {
        if let Some(control) = mode.and(focus.cast::<HtmlInputElement>()) {
            let _ = control.focus();
            if *mode == Some(Mode::Renaming) {
                control.select();
            }
        }
    });
    let enter = |next: Mode| {
        let mode = mode.setter();
        Callback::from(move |_: MouseEvent| mode.set(Some(next)))
    };
    let tool = |name: &str, verb: &'static str, onclick: Callback<MouseEvent>| {
        html! {
            <button class="icon-button" title={verb} aria-label={format!("{verb} {title}")} {onclick}>
                { icon(name) }
            </button>
        }
    };
    let rename = store.with({
        let (id, field, mode) = (id.clone(), focus.clone(), mode.setter());
        move |event: SubmitEvent| {
            event.prevent_default();
            let title = field.cast::<HtmlInputElement>().map(|field| field.value());
            mode.set(Some(Mode::Listed));
            Action::Rename { id: id.clone(), title: title.unwrap_or_default().trim().into() }
        }
    });
    let download = Callback::from({
        let name = if record.name.is_empty() { &*title } else { &record.name };
        let (name, project, store) = (name.clone(), record.project.clone(), store.clone());
        move |_| archive::download(&name, &project, &store)
    });
    let delete = store.with({
        let (id, project) = (id.clone(), record.project.clone());
        move |_| {
            super::world::art::forget(&project);
            Action::Delete(id.clone())
        }
    });
    let model = store.model();
    let content = match mode.unwrap_or(Mode::Listed) {
        Mode::Listed => html! {
            <>
                <button ref={focus} class="open" onclick={store.on(Action::OpenOwn(id.clone()))}>
                    <strong>{ &**title }</strong>
                    if model.collection.is_saved(id) {
                        <span class="why">{ ago(model.shelf.now() - record.edited) }</span>
                    } else {
                        <span class="why problem">{ "not saved: download it" }</span>
                    }
                </button>
                { tool("rename", "Rename", enter(Mode::Renaming)) }
                { tool("duplicate", "Duplicate", store.on(Action::Duplicate(id.clone()))) }
                { tool("download", "Download", download) }
                { tool("bin", "Delete", enter(Mode::Deleting)) }
            </>
        },
        Mode::Renaming => html! {
            <form onsubmit={rename}>
                <input ref={focus} aria-label="Title" required=true value={(*title).clone()} />
                <button class="button primary">{ "Rename" }</button>
                <button class="button" type="button" onclick={enter(Mode::Listed)}>{ "Cancel" }</button>
            </form>
        },
        Mode::Deleting => html! {
            <div>
                <span>{ "Delete " }<strong>{ &**title }</strong>{ " for good?" }</span>
                <button class="button problem" onclick={delete}>{ "Delete" }</button>
                <button ref={focus} class="button" onclick={enter(Mode::Listed)}>{ "Keep it" }</button>
            </div>
        },
    };
    html! { <li aria-current={model.is_open(id).then_some("true")}>{ content }</li> }
}

fn ago(milliseconds: f64) -> String {
    let minutes = (milliseconds / 60_000.0) as u64;
    match minutes {
        0 => "edited just now".into(),
        1..120 => format!("edited {minutes} min ago"),
        120..2880 => format!("edited {} hours ago", minutes / 60),
        _ => format!("edited {} days ago", minutes / 1440),
    }
}
