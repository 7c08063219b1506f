//! The import dialog, and the worker behind it, in which a large map never stalls the page.

use glassmind_import::session::Session;
use glassmind_web::guests::{self, GuestProgram};
use gloo::events::EventListener;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

#[wasm_bindgen]
pub fn open() -> GuestProgram {
    guests::importer()
}

fn main() {
    let Ok(scope) = js_sys::global().dyn_into::<DedicatedWorkerGlobalScope>() else { return };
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
