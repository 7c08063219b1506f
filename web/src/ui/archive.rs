//! A scenario of several files as a zip. `web/ts/archive.ts` packs and unpacks it.

use glassmind::Project;
use glassmind::save::to_json;
use glassmind_import::art::KEPT_BYTES;
use glassmind_lang::base::limits;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::{Store, script};
use crate::browser;
use crate::model::{Action, PickedFile};

#[wasm_bindgen]
extern "C" {
    type ArchiveScript;
    #[wasm_bindgen(method, catch)]
    async fn pack(this: &ArchiveScript, project: &str) -> Result<JsValue, JsValue>;
    /// Gives pairs of a path and bytes, or throws the reason that it does not.
    #[wasm_bindgen(method, catch)]
    async fn unpack(
        this: &ArchiveScript,
        zip: &web_sys::Blob,
        most_files: usize,
        most_bytes: usize,
        most_kept_bytes: usize,
    ) -> Result<JsValue, JsValue>;
}

async fn archive_script() -> Result<ArchiveScript, JsValue> {
    let module = script::fetch("archive").await;
    Ok(module.ok_or("what handles zips could not be loaded; try again")?.unchecked_into())
}

/// `name` has no extension. A lone file is downloaded as it is.
pub fn download(name: &str, project: &Project, complain: Callback<String>) {
    if !project.has_several() {
        return browser::download(&format!("{name}.glass"), project.text());
    }
    let (name, project) = (format!("{name}.zip"), to_json(project));
    spawn_local(async move {
        match async { archive_script().await?.pack(&project).await }.await {
            Ok(zip) => browser::download_blob(&name, zip.unchecked_into::<web_sys::Blob>().into()),
            Err(why) => complain.emit(refusal("Not downloaded", &name, &why)),
        }
    });
}

pub fn open(zip: gloo::file::File, store: Store) {
    let file = |pair: JsValue| {
        let pair: Array = pair.unchecked_into();
        let bytes = pair.get(1).unchecked_into::<Uint8Array>().to_vec();
        PickedFile { name: pair.get(0).as_string().unwrap_or_default(), bytes }
    };
    spawn_local(async move {
        let (name, most_files, most_bytes) = (zip.name(), limits::FILES, limits::ZIP_BYTES);
        let files = async {
            archive_script().await?.unpack(zip.as_ref(), most_files, most_bytes, KEPT_BYTES).await
        };
        store.send(match files.await.map(JsValue::unchecked_into::<Array>) {
            Ok(files) => Action::OpenZip(name, files.iter().map(file).collect::<Vec<_>>().into()),
            Err(why) => Action::Complain(refusal("Not opened", &name, &why)),
        });
    });
}

fn refusal(what: &str, name: &str, thrown: &JsValue) -> String {
    let why = thrown.dyn_ref::<js_sys::Error>().map(|error| String::from(error.message()));
    format!("{what}: {name}: {}.", why.or(thrown.as_string()).unwrap_or_default())
}
