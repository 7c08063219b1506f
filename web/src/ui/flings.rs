//! Despite `touch-action: none`, Chromium ends a quick drag with an unseen fling, and spends the
//! next tap on stopping it. So whatever a finger can drag has to prevent flings.

use gloo::events::{EventListener, EventListenerOptions};
use web_sys::EventTarget;
use yew::prelude::*;

/// Yew's own touch listeners are passive, and one on the whole page would hold up scrolling.
pub fn prevent_flings(dragged: &EventTarget) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(dragged, "touchmove", options, Event::prevent_default)
}

/// The `ref` for an element that is dragged.
#[hook]
pub fn use_drag_handle() -> NodeRef {
    let handle = use_node_ref();
    use_effect_with(handle.clone(), |handle| {
        let listener = handle.get().map(|node| prevent_flings(&node));
        move || drop(listener)
    });
    handle
}
