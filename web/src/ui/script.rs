//! Loads one of the scripts that `scripts/bundle` makes, when it is first needed.

use std::cell::RefCell;

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::widgets::{icon, message};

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

thread_local! {
    /// A script's name for each time that it has failed to load.
    static FAILURES: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

/// The query holds the glue's hash, so that no cache can pair this build with another's script. It
/// also counts the failures, since a browser never fetches a module's address twice.
pub fn address(name: &str) -> String {
    let attempt = FAILURES.with_borrow(|failed| failed.iter().filter(|it| **it == name).count());
    format!("./{name}.js?{}&{attempt}", glue().rsplit('/').next().unwrap_or_default())
}

#[derive(Clone, PartialEq)]
pub enum Script {
    Loading,
    Loaded(JsValue),
    /// With the way to try again.
    Failed(Callback<()>),
}

#[hook]
pub fn use_script(name: &'static str) -> Script {
    let script = use_state(|| Script::Loading);
    let setter = script.setter();
    use_effect_with(name, move |&name| load(name, setter));
    (*script).clone()
}

/// None if it could not be fetched.
pub async fn fetch(name: &'static str) -> Option<JsValue> {
    let module = import(&address(name)).await;
    module.map_err(|_| FAILURES.with_borrow_mut(|failed| failed.push(name))).ok()
}

fn load(name: &'static str, script: UseStateSetter<Script>) {
    wasm_bindgen_futures::spawn_local(async move {
        let Some(module) = fetch(name).await else {
            return script.clone().set(Script::Failed(Callback::from(move |()| {
                script.set(Script::Loading);
                load(name, script.clone());
            })));
        };
        script.set(Script::Loaded(module));
    });
}

pub fn loading(what: &str) -> Html {
    html! { <label class="awaited">{ format!("Loading {what}…") }<progress /></label> }
}

pub fn load_failure(text: &str, retry: &Callback<()>) -> Html {
    html! {
        <div class="awaited">
            <p class="problem" role="alert">{ message(text) }</p>
            <button class="button" onclick={retry.reform(drop)}>{ icon("reset") }{ "Try again" }</button>
        </div>
    }
}
