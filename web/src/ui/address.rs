//! Keeps the browser's address, title and history in step with the model.

use gloo::events::EventListener;
use gloo::utils::{document, history, window};

use super::Store;
use crate::model::{Action, Address, Destination, Model, View, Waypoint};
use crate::rescue;

fn query() -> String {
    window().location().search().unwrap_or_default()
}

fn address() -> Address {
    Address::read(&query(), &window().location().hash().unwrap_or_default())
}

pub fn is_embedded() -> bool {
    Address::is_embedded(&query())
}

/// A frame shares its history with the page around it.
fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent != window())
}

/// Starts the state of each entry that this load of the page makes. The serial follows.
fn stamp() -> String {
    format!("{} ", window().performance().map_or(0.0, |clock| clock.time_origin()))
}

/// Opens what the address asks for.
pub fn follow(model: &mut Model) {
    let address = address();
    // It may be this very text that the page cannot get past.
    let own = model.own_at(&address.destination);
    if let Some(record) = own.and_then(|id| model.collection.take_out(&id).ok()) {
        rescue::hold("scenario", &record.project);
    }
    model.act(Action::Go(address));
}

/// Hears Back and Forward, and a link that is pasted over the address, which loads no page.
pub fn listen(store: Store) -> EventListener {
    EventListener::new(&window(), "popstate", move |_| {
        store.send(match history().state().ok().and_then(|state| state.as_string()) {
            Some(state) => {
                let serial = state.strip_prefix(&stamp()).and_then(|serial| serial.parse().ok());
                Action::Return(Waypoint { address: address(), serial: serial.unwrap_or(0) })
            }
            None => Action::Go(address()),
        });
    })
}

#[derive(Default)]
pub struct AddressBar {
    /// None once the browser has moved by itself, when the entry that it is at is to be rewritten.
    shown: Option<Waypoint>,
}

impl AddressBar {
    pub fn hear(&mut self, action: &Action) {
        self.shown.take_if(|_| matches!(action, Action::Go(_) | Action::Return(_)));
    }

    pub fn show(&mut self, model: &Model) {
        let is_new = |here: &Waypoint| !model.is_embedded && self.shown.as_ref() != Some(here);
        if let Some(here) = model.waypoint().filter(is_new) {
            let (state, url) = (format!("{}{}", stamp(), here.serial).into(), whole(&here.address));
            let is_move = self.shown.as_ref().is_some_and(|last| here.is_move_from(last));
            // A sandboxed frame may refuse, and the page works all the same.
            let _ = if is_move && !is_framed() {
                history().push_state_with_url(&state, "", Some(&url))
            } else {
                history().replace_state_with_url(&state, "", Some(&url))
            };
            self.shown = Some(here);
        }
        // Any sooner, and the entry that was left would get this title.
        let title = model.waypoint().map(|_| format!("{} · ", model.title())).unwrap_or_default();
        let title = title + "Glassmind";
        if document().title() != title {
            document().set_title(&title);
        }
    }
}

fn site() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().into()
}

fn whole(address: &Address) -> String {
    format!("{}{address}", site())
}

pub fn of_link(link: &str, is_embedded: bool) -> String {
    let destination = Destination::Link { link: link.into(), plays: false };
    let address = Address { destination, view: View::Run };
    format!("{}{}{address}", site(), if is_embedded { "?embed" } else { "" })
}

/// The address of the whole page with what an embedded one shows.
pub fn outside_frame() -> String {
    whole(&address())
}
