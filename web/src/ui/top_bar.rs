use yew::prelude::*;

use super::scenarios::download_text;
use super::use_store;
use super::widgets::{icon, icon_button, switch};
use crate::model::{Action, Dialog, View};

const VIEWS: &[(View, &str)] = &[
    (View::Run, "Run"),
    (View::Map, "Map"),
    (View::Goals, "Goals"),
    (View::Code, "Code"),
    (View::Tests, "Tests"),
    (View::Debug, "Debug"),
];

#[component]
pub fn TopBar() -> Html {
    let store = use_store();
    let model = store.model();
    let title = model.title().to_owned();
    let (theme_icon, theme_label) =
        if model.is_dark { ("sun", "Light theme") } else { ("moon", "Dark theme") };
    let show = |dialog| store.on(Action::ShowDialog(Some(dialog)));
    let travel = |name: &str, label: &'static str, keys: &str, is_possible: bool, action| {
        html! {
            <button class="icon-button" aria-label={label} title={format!("{label} ({keys})")}
                disabled={!is_possible} onclick={store.on(action)}>{ icon(name) }</button>
        }
    };
    let history = &model.draft.history;
    let mut views = VIEWS.to_vec();
    if model.sitting().is_some() {
        views[0].1 = "Lesson";
    }
    html! {
        <header class="top-bar">
            <h1 class="brand"><img src="favicon.svg" alt="" /><span>{ "Glassmind" }</span></h1>
            <button class="scenario" title="Scenarios: new, yours and examples" aria-haspopup="dialog"
                onclick={show(Dialog::Gallery)}>
                <span>{ title }</span>{ icon("down") }
            </button>
            <button class="button folds" aria-haspopup="dialog" onclick={show(Dialog::Lessons)}>
                { icon("book") }<span>{ "Lessons" }</span>
            </button>
            <nav class="views">
                { switch("segments", "View", &views, model.view, &store.with(Action::Show)) }
            </nav>
            { travel("undo", "Undo", "Ctrl Z", history.can_undo(), Action::Undo) }
            { travel("redo", "Redo", "Ctrl Y", history.can_redo(), Action::Redo) }
            <button class="button primary folds" aria-haspopup="dialog" onclick={show(Dialog::Share)}>
                { icon("share") }<span>{ "Share" }</span>
            </button>
            { icon_button("keys", "Keyboard shortcuts", "?", show(Dialog::Shortcuts)) }
            { icon_button(theme_icon, theme_label, "", store.on(Action::ToggleTheme)) }
            if model.shows_welcome() { { super::welcome::view(&store) } }
            if model.is_unsaved() {
                <p class="unsaved" role="alert">
                    { icon("warning") }
                    <span>{ "Not saved: the browser's storage is full or blocked. Download your work before you close this page." }</span>
                    <button class="button" onclick={download_text(&store)}>{ "Download" }</button>
                </p>
            }
        </header>
    }
}
