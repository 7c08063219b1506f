//! Saving this moment to a file, and going on from one.

use gloo::file::File;
use gloo::file::callbacks::{FileReader, read_as_text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::use_store;
use super::widgets::icon;
use crate::browser;
use crate::model::Action;

const MOST_BYTES: u64 = glassmind::unstable::base::limits::SAVE_BYTES as u64;

#[component]
pub fn Saves() -> Html {
    let (store, picker, reading) =
        (use_store(), use_node_ref(), use_mut_ref(|| None::<FileReader>));
    let save = Callback::from({
        let store = store.clone();
        move |_| {
            let model = store.model();
            browser::download(
                &format!("{}-{}.glassave", model.example.name, model.world().tick()),
                &model.world().save(),
            );
        }
    });
    let onchange = Callback::from(move |event: Event| {
        let (input, store) = (event.target_unchecked_into::<HtmlInputElement>(), store.clone());
        let Some(file) = input.files().and_then(|files| files.get(0)).map(File::from) else {
            return;
        };
        // The same file can then be chosen again.
        input.set_value("");
        if file.size() > MOST_BYTES {
            return store.send(Action::Complain(format!(
                "Not opened: a save may be at most {} MB.",
                MOST_BYTES >> 20
            )));
        }
        *reading.borrow_mut() = Some(read_as_text(&file, move |text| {
            store.send(text.map_or_else(
                |error| Action::Complain(format!("Not opened: {error}")),
                Action::Resume,
            ));
        }));
    });
    let choose = Callback::from({
        let picker = picker.clone();
        move |_| _ = picker.cast::<HtmlInputElement>().map(|input| input.click())
    });
    html! {
        <>
            <button class="button saves" title="Download this moment, with its scenario" aria-label="Save" onclick={save}>
                { icon("download") }<span>{ "Save" }</span>
            </button>
            <button class="button saves" title="Go on from a saved moment" aria-label="Resume" onclick={choose}>
                { icon("hand") }<span>{ "Resume" }</span>
            </button>
            <input ref={picker} type="file" hidden=true {onchange} />
        </>
    }
}
