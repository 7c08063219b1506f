//! The one way that files come into the page: picked, or dropped anywhere on it.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::File;
use gloo::file::callbacks::read_as_bytes;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{FileList, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::widgets::icon;
use super::{Store, archive, use_store};
use crate::model::{Action, Dialog, PickedFile, too_large};

const PICKER: &str = "file-picker";

/// A listener that opens the browser's file picker.
pub fn choose() -> Callback<MouseEvent> {
    Callback::from(|_| {
        let picker = document().get_element_by_id(PICKER);
        picker.inspect(|picker| picker.unchecked_ref::<HtmlElement>().click());
    })
}

#[component]
pub fn Files() -> Html {
    let (store, is_over) = (use_store(), use_state_eq(|| false));
    use_effect_with((), {
        let (store, is_over) = (store.clone(), is_over.setter());
        move |()| {
            let listeners = ["dragover", "dragleave", "drop"].map(|name| {
                let (store, is_over) = (store.clone(), is_over.clone());
                let options = EventListenerOptions::enable_prevent_default();
                EventListener::new_with_options(&window(), name, options, move |event| {
                    let carried = event.unchecked_ref::<DragEvent>().data_transfer();
                    if let Some(carried) =
                        carried.filter(|it| it.types().includes(&"Files".into(), 0))
                    {
                        event.prevent_default();
                        is_over.set(name == "dragover");
                        if name == "drop" {
                            read(carried.files(), &store);
                        }
                    }
                })
            });
            move || drop(listeners)
        }
    });
    let onchange = Callback::from(move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        read(input.files(), &store);
        // The same file can then be chosen again.
        input.set_value("");
    });
    html! {
        <>
            <input id={PICKER} type="file" multiple=true hidden=true {onchange} />
            if *is_over {
                <p class="drop-zone">{ icon("hand") }{ "Drop a scenario's files or zip, a save, a recording, or a map with its tilesets" }</p>
            }
        </>
    }
}

fn read(list: Option<FileList>, store: &Store) {
    let Some(list) = list else { return };
    // It would hide what the page has to say about them.
    if store.model().dialog == Some(Dialog::Gallery) {
        store.send(Action::ShowDialog(None));
    }
    let files: Vec<_> =
        (0..list.length()).rev().filter_map(|at| list.get(at)).map(File::from).collect();
    for file in &files {
        let most = PickedFile::most_bytes(&file.name());
        if file.size() > most as u64 {
            return store.send(Action::Complain(too_large(&file.name(), most)));
        }
    }
    read_rest(files, Vec::new(), store.clone());
}

/// The files of one drop are opened together, since a map needs its tilesets.
fn read_rest(mut waiting: Vec<File>, mut read: Vec<PickedFile>, store: Store) {
    let Some(file) = waiting.pop() else { return store.send(Action::OpenFiles(Rc::new(read))) };
    let name = file.name();
    if PickedFile::is_zip(&name) {
        archive::open(file, store.clone());
        return read_rest(waiting, read, store);
    }
    // Dropping a reader would cancel it.
    std::mem::forget(read_as_bytes(&file, move |bytes| {
        match bytes {
        Ok(bytes) => {
            read.push(PickedFile { name, bytes });
            read_rest(waiting, read, store);
        }
        Err(_) => store.send(Action::Complain(format!(
            "Not opened: {name} could not be read. If it is a folder, drop the files in it, or a zip of it."
        ))),
    }
    }));
}
