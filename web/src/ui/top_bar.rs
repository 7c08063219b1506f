use yew::prelude::*;

use super::saves::Saves;
use super::use_store;
use super::widgets::{icon, icon_button, switch};
use crate::model::{Action, Dialog, View};

const VIEWS: &[(View, &str)] = &[
    (View::Run, "Run"),
    (View::Map, "Map"),
    (View::Goals, "Goals"),
    (View::Code, "Code"),
    (View::Debug, "Debug"),
];

#[component]
pub fn TopBar() -> Html {
    let store = use_store();
    let model = store.model();
    let title = model.world().program().title().to_owned();
    use_effect_with(title.clone(), |title| {
        gloo::utils::document().set_title(&format!("{title} · Glassmind"));
    });
    let (theme_icon, theme_label) =
        if model.is_dark { ("sun", "Light theme") } else { ("moon", "Dark theme") };
    html! {
        <header class="top-bar">
            <h1 class="brand"><img src="favicon.svg" alt="" /><span>{ "Glassmind" }</span></h1>
            <button class="scenario" title="Open another example" aria-haspopup="dialog"
                onclick={store.on(Action::ShowDialog(Some(Dialog::Gallery)))}>
                <span>{ title }</span>{ icon("down") }
            </button>
            { switch("segments", "View", VIEWS, model.view, &store.with(Action::Show)) }
            <span class="spacer" />
            <Saves />
            { icon_button("keys", "Keyboard shortcuts", "?",
                store.on(Action::ShowDialog(Some(Dialog::Shortcuts)))) }
            { icon_button(theme_icon, theme_label, "", store.on(Action::ToggleTheme)) }
        </header>
    }
}
