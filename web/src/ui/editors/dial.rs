//! A number that is dragged like a slider, nudged by the arrow keys, or clicked to be typed.

use glassmind_ide::edit::{Dial, MenuTarget};
use web_sys::Element;
use yew::prelude::*;

use super::parts::{Sender, anchor};
use crate::model::Change;
use crate::ui::flings::use_drag_handle;

const PIXELS_PER_NOTCH: i32 = 6;

#[derive(Properties, PartialEq)]
pub struct NumberProps {
    pub label: AttrValue,
    pub reading: AttrValue,
    pub dial: Dial,
    pub target: MenuTarget,
    pub send: Sender,
}

#[derive(Clone, Copy, Default)]
struct Drag {
    /// The pixel at which the pointer went down, while it is down.
    from: Option<i32>,
    notches: i32,
    has_turned: bool,
}

#[component]
pub fn Number(props: &NumberProps) -> Html {
    let handle = use_drag_handle();
    let drag = use_ref(std::cell::Cell::<Drag>::default);
    let pointer = Callback::from({
        let (drag, send, dial) = (drag.clone(), props.send.clone(), props.dial.clone());
        move |event: PointerEvent| match (&*event.type_(), drag.get()) {
            ("pointerdown", _) if event.button() == 0 => {
                let _ = event
                    .target_unchecked_into::<Element>()
                    .set_pointer_capture(event.pointer_id());
                drag.set(Drag { from: Some(event.client_x()), ..Drag::default() });
                send.send(Change::Grab(dial.clone()));
            }
            ("pointermove", held @ Drag { from: Some(from), .. }) => {
                let notches = (event.client_x() - from) / PIXELS_PER_NOTCH;
                if notches != held.notches {
                    drag.set(Drag { notches, has_turned: true, ..held });
                    send.send(Change::Turn(notches));
                }
            }
            (_, held @ Drag { from: Some(_), .. }) => {
                drag.set(Drag { from: None, ..held });
                send.send(Change::LetGo);
            }
            _ => {}
        }
    });
    let onclick = Callback::from({
        let (send, target) = (props.send.clone(), props.target.clone());
        move |event: MouseEvent| {
            if !drag.take().has_turned {
                send.send(Change::Ask(target.clone(), anchor(&event)));
            }
        }
    });
    let onkeydown = Callback::from({
        let (send, dial) = (props.send.clone(), props.dial.clone());
        move |event: KeyboardEvent| {
            let notches = match &*event.key() {
                "ArrowUp" | "ArrowRight" => 1,
                "ArrowDown" | "ArrowLeft" => -1,
                _ => return,
            };
            event.prevent_default();
            send.send(Change::Grab(dial.clone()));
            send.send(Change::Turn(if event.shift_key() { 10 * notches } else { notches }));
            send.send(Change::LetGo);
        }
    });
    html! {
        <button ref={handle} class="slot literal dial"
            aria-label={format!("{} {}", props.label, props.reading)}
            title="Drag sideways, or click to type" {onclick} {onkeydown} onpointerdown={&pointer}
            onpointermove={&pointer} onpointerup={&pointer} onpointercancel={pointer}>
            { &props.reading }
        </button>
    }
}
