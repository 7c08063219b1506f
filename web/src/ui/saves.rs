//! Saving this moment to a file.

use yew::prelude::*;

use super::use_store;
use super::widgets::icon;
use crate::browser;

#[component]
pub fn Saves() -> Html {
    let store = use_store();
    let save = Callback::from(move |_| {
        let model = store.model();
        let name = format!("{}-{}.glassave", model.file_name(), model.world().tick());
        browser::download(&name, &model.world().save());
    });
    html! {
        <button class="button folds" title="Download this moment, with its scenario" aria-label="Save" onclick={save}>
            { icon("download") }<span>{ "Save" }</span>
        </button>
    }
}
