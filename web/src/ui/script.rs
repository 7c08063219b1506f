//! Loads one of the scripts that `scripts/bundle` makes, when it is first needed.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn import(address: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static GLUE: JsString;
}

/// The address of the script that starts this WebAssembly.
pub fn glue() -> String {
    GLUE.with(|address| address.into())
}

#[derive(Clone, PartialEq)]
pub enum Script {
    Loading,
    Loaded(JsValue),
    Failed,
}

#[hook]
pub fn use_script(name: &'static str) -> Script {
    let script = use_state(|| Script::Loading);
    let setter = script.setter();
    use_effect_with(name, move |&name| {
        // The glue's name holds a hash, so no cache can pair this build with another's script.
        let address = format!("./{name}.js?{}", glue().rsplit('/').next().unwrap_or_default());
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(import(&address).await.map_or(Script::Failed, Script::Loaded));
        });
    });
    (*script).clone()
}
