//! The worker behind the import dialog. It is a program of its own, so that the importers are
//! fetched only when a map is opened, and a large map never stalls the page.

use glassmind::unstable::import::session::Session;
use gloo::events::EventListener;
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let (page, mut session) = (scope.clone(), Session::default());
    EventListener::new(&scope, "message", move |event| {
        let bytes = Uint8Array::new(&event.unchecked_ref::<MessageEvent>().data()).to_vec();
        let reply = session.answer(postcard::from_bytes(&bytes).unwrap_throw());
        let bytes = postcard::to_allocvec(&reply).unwrap_throw();
        page.post_message(&Uint8Array::from(&*bytes)).unwrap_throw();
    })
    .forget();
    // Anything sent before now would have been lost, so the page waits for this.
    scope.post_message(&JsValue::NULL).unwrap_throw();
}
