//! How components reach the model.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use yew::prelude::*;

use crate::model::{Action, Guest, Model};

pub struct Store<M = Model, A = Action> {
    pub(super) model: Rc<RefCell<M>>,
    pub(super) dispatch: Callback<A>,
    /// Goes up whenever the panels should be drawn again.
    pub version: u64,
}

pub type GuestStore<G> = Store<G, <G as Guest>::Action>;

impl<M, A> Clone for Store<M, A> {
    fn clone(&self) -> Self {
        Self { model: self.model.clone(), dispatch: self.dispatch.clone(), version: self.version }
    }
}

impl<M, A> PartialEq for Store<M, A> {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
    }
}

impl<M, A: Clone + 'static> Store<M, A> {
    pub fn model(&self) -> Ref<'_, M> {
        self.model.borrow()
    }

    pub fn send(&self, action: A) {
        self.dispatch.emit(action);
    }

    /// A listener that sends one action.
    pub fn on<Event>(&self, action: A) -> Callback<Event> {
        self.dispatch.reform(move |_| action.clone())
    }

    /// A listener that works its action out from the event.
    pub fn with<Event>(&self, action: impl Fn(Event) -> A + 'static) -> Callback<Event> {
        self.dispatch.reform(action)
    }
}

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the app provides the store")
}

/// The store of a component that runs in a guest.
#[hook]
pub fn use_guest<G>() -> GuestStore<G>
where
    G: Guest,
{
    use_context().expect("the guest's program provides the store")
}
