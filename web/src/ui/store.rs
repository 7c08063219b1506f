//! How components reach the model.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use yew::prelude::*;

use crate::model::{Action, Model};

#[derive(Clone)]
pub struct Store {
    pub(super) model: Rc<RefCell<Model>>,
    pub(super) dispatch: Callback<Action>,
    /// Goes up whenever the panels should be drawn again.
    pub version: u64,
}

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
    }
}

impl Store {
    pub fn model(&self) -> Ref<'_, Model> {
        self.model.borrow()
    }

    pub fn send(&self, action: Action) {
        self.dispatch.emit(action);
    }

    /// A listener that sends one action.
    pub fn on<Event>(&self, action: Action) -> Callback<Event> {
        self.dispatch.reform(move |_| action.clone())
    }

    /// A listener that works its action out from the event.
    pub fn with<Event>(&self, action: impl Fn(Event) -> Action + 'static) -> Callback<Event> {
        self.dispatch.reform(action)
    }
}

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the app provides the store")
}
