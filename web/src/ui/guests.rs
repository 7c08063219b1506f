//! A guest's side of the line to the page: a Yew program of its own, in a node that `host.rs` lends.
//! The page must call nothing here, or it would have to download the view.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Function, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;
use yew::{AppHandle, Renderer};

use super::widgets::release_focus;
use super::{GuestStore, Store, panes};
use crate::model::Guest;

pub fn editors() -> GuestProgram {
    GuestProgram::of(super::editors::view)
}

pub fn importer() -> GuestProgram {
    GuestProgram::of(super::import::view)
}

pub fn lab() -> GuestProgram {
    GuestProgram::of(super::tests::view)
}

pub fn syllabus() -> GuestProgram {
    GuestProgram::of(super::lesson::syllabus)
}

pub fn tutor() -> GuestProgram {
    GuestProgram::of(super::lesson::view)
}

/// By the name under which `web/ts/guests/panes.ts` exports it.
pub fn pane(name: &str) -> Option<GuestProgram> {
    Some(match name {
        "debug" => GuestProgram::of(panes::debug::view),
        "why" => GuestProgram::of(panes::why::view),
        "senses" => GuestProgram::of(panes::senses::view),
        "memory" => GuestProgram::of(panes::memory::view),
        "social" => GuestProgram::of(panes::social::view),
        "wants" => GuestProgram::of(panes::wants::view),
        "own" => GuestProgram::of(panes::own::view),
        "shortcuts" => GuestProgram::of(panes::shortcuts::view),
        _ => return None,
    })
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: &JsValue);
}

type Briefing = dyn Fn(&[u32], &[u8]);

/// It lasts as long as the page, whether or not it is mounted.
#[wasm_bindgen]
pub struct GuestProgram {
    mount: Rc<RefCell<Option<Mount>>>,
    brief: Box<Briefing>,
}

struct Mount {
    root: AppHandle<GuestRoot>,
    answer: Function,
}

#[wasm_bindgen]
impl GuestProgram {
    pub fn mount(&self, node: Element, answer: Function) {
        self.mount.replace(Some(Mount { root: Renderer::with_root(node).render(), answer }));
    }

    pub fn unmount(&self) {
        self.mount.take().into_iter().for_each(|mount| mount.root.destroy());
    }

    /// With the serials of the page's documents, the open one first.
    pub fn brief(&self, serials: &[u32], brief: &[u8]) {
        (self.brief)(serials, brief);
    }
}

impl GuestProgram {
    fn of<G: Guest>(view: fn(&GuestStore<G>) -> Html) -> Self {
        // The page's rescue hears of it as of any error that is thrown from WebAssembly.
        yew::set_custom_panic_hook(Box::new(|panic| {
            report_error(&js_sys::Error::new(&panic.to_string()));
        }));
        // Each Yew program numbers its roots from 1, and takes the events of elements with its
        // numbers. The page has 1, so that is used up here.
        let nowhere = gloo::utils::document().create_element("div").unwrap_throw();
        Renderer::<GuestRoot>::with_root(nowhere).render();

        let states =
            Rc::new(GuestStates { view, stores: RefCell::default(), mount: Rc::default() });
        let mount = states.mount.clone();
        let brief = move |serials: &[u32], brief: &[u8]| {
            states.follow(serials);
            states.change(|guest| {
                guest.hear(postcard::from_bytes(brief).expect("the page wrote it"));
            });
        };
        Self { mount, brief: Box::new(brief) }
    }
}

struct GuestStates<G: Guest> {
    view: fn(&GuestStore<G>) -> Html,
    /// One for each document, by its serial. The open one is first.
    stores: RefCell<Vec<(u32, GuestStore<G>)>>,
    mount: Rc<RefCell<Option<Mount>>>,
}

impl<G: Guest> GuestStates<G> {
    fn follow(self: &Rc<Self>, serials: &[u32]) {
        let mut stores = self.stores.borrow_mut();
        stores.retain(|(serial, _)| serials.contains(serial));
        let open = stores.iter().position(|it| it.0 == serials[0]).unwrap_or_else(|| {
            let states = self.clone();
            let dispatch =
                Callback::from(move |action| states.change(|guest| guest.update(action)));
            stores.push((serials[0], Store { model: Rc::default(), dispatch, version: 0 }));
            stores.len() - 1
        });
        stores.swap(0, open);
    }

    /// It answers at once, so that the page's next brief is never behind it.
    fn change(&self, change: impl FnOnce(&mut G)) {
        let (serial, store) = &mut self.stores.borrow_mut()[0];
        change(&mut store.model.borrow_mut());
        store.version += 1;
        let answers = store.model.borrow_mut().take_answers();
        if let Some(mount) = &mut *self.mount.borrow_mut() {
            answers.iter().for_each(|answer| mount.answer(answer));
            let children = html! {
                <ContextProvider<GuestStore<G>> key={*serial} context={store.clone()}>
                    { (self.view)(store) }
                </ContextProvider<GuestStore<G>>>
            };
            mount.root.update(GuestRootProps { children });
        }
    }
}

impl Mount {
    fn answer(&self, answer: &impl Serialize) {
        let bytes = postcard::to_allocvec(answer).expect("plain data serialises");
        self.answer.call1(&JsValue::NULL, &Uint8Array::from(&*bytes)).unwrap_throw();
    }
}

#[derive(Default, PartialEq, Properties)]
struct GuestRootProps {
    children: Html,
}

#[component]
fn GuestRoot(props: &GuestRootProps) -> Html {
    html! { <div class="guest" onclick={release_focus}>{ props.children.clone() }</div> }
}
