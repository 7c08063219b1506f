//! What stands in for the whole page when its address opens nothing.

use yew::prelude::*;

use super::course::Fetcher;
use super::dialogs::{Dialogs, NoticeBar};
use super::files::Files;
use super::use_store;
use super::widgets::{icon, message};
use crate::model::{Action, Dialog};

#[component]
pub fn DeadEnd() -> Html {
    let store = use_store();
    let model = store.model();
    let show = |dialog| store.on(Action::ShowDialog(Some(dialog)));
    html! {
        <main class="dead-end">
            { icon("warning") }
            <h1>{ "Glassmind has nothing to show here" }</h1>
            <p role="alert">{ model.navigation.dead_end.as_deref().map(message) }</p>
            if model.is_embedded {
                <p class="why">{ "The author of this page can mend it with new embed code." }</p>
            } else {
                <div class="ways-on">
                    if let Some(open) = model.open_waypoint() {
                        <button class="button" onclick={store.on(Action::Return(open))}>
                            { format!("Back to {}", model.title()) }
                        </button>
                    }
                    <button class="button primary" onclick={show(Dialog::Gallery)}>{ "Choose a scenario" }</button>
                    <button class="button" onclick={show(Dialog::Lessons)}>{ icon("book") }{ "Lessons" }</button>
                </div>
                <NoticeBar />
                <Files />
                <Dialogs />
                <Fetcher />
                { super::host::tutor(&store) }
            }
        </main>
    }
}
