//! Has `web/ts/artwork.ts` draw a level's artwork, and keep it with the files that came with the map.

use glassmind_import::art::Artwork;
use glassmind_import::session::{NamedFiles, Parcel};
use js_sys::{Array, Float32Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::ui::script;

#[wasm_bindgen]
extern "C" {
    type ComposerScript;
    #[wasm_bindgen(method, catch)]
    async fn prepare(
        this: &ComposerScript,
        artwork: &str,
        strokes: Float32Array,
        sources: Array,
        art_key: Option<String>,
        sources_key: Option<String>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn sources(this: &ComposerScript, key: &str) -> Result<JsValue, JsValue>;

    #[derive(Clone)]
    pub type Prepared;
    /// Of the picture, or empty.
    #[wasm_bindgen(method, getter)]
    pub fn address(this: &Prepared) -> String;
    #[wasm_bindgen(method)]
    pub async fn keep(this: &Prepared);
}

async fn composer() -> Option<ComposerScript> {
    Some(script::fetch("artwork").await?.unchecked_into())
}

/// An error goes on from "as".
pub async fn prepare(
    parcel: Parcel,
    [art, sources]: [Option<String>; 2],
) -> Result<Prepared, String> {
    let strokes = Float32Array::from(parcel.artwork.strokes.as_flattened());
    let artwork = Artwork { strokes: Vec::new(), ..parcel.artwork };
    let artwork = serde_json::to_string(&artwork).expect("plain data serialises");
    let file =
        |(name, bytes): &(String, Vec<u8>)| Array::of2(&name.into(), &Uint8Array::from(&**bytes));
    let files = parcel.sources.iter().map(file).collect();
    let composer = composer().await.ok_or("what draws it could not be loaded")?;
    match composer.prepare(&artwork, strokes, files, art, sources).await {
        Ok(prepared) => Ok(prepared.unchecked_into()),
        Err(thrown) => Err(thrown.unchecked_into::<js_sys::Error>().message().into()),
    }
}

/// The files that came with a level's earlier version, if this browser has them.
pub async fn sources(key: Option<String>) -> Option<NamedFiles> {
    let key = key?;
    let files: Array = composer().await?.sources(&key).await.ok()?.unchecked_into();
    let file =
        |pair: Array| Some((pair.get(0).as_string()?, Uint8Array::new(&pair.get(1)).to_vec()));
    files.iter().map(|pair| file(pair.unchecked_into())).collect()
}
