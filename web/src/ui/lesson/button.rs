use yew::prelude::*;

use crate::model::{Study, Tutor, TutorAction};
use crate::ui::GuestStore;

/// A button for something that a learner does.
pub fn button(store: &GuestStore<Tutor>, class: &'static str, label: &str, study: Study) -> Html {
    html! { <button {class} onclick={store.on(TutorAction::Study(study))}>{ label }</button> }
}
