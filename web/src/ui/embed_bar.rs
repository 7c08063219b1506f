//! What stands in for the top bar in a frame on another page.

use yew::prelude::*;

use super::{address, use_store};

#[component]
pub fn EmbedBar() -> Html {
    let store = use_store();
    let model = store.model();
    html! {
        <header class="embed-bar">
            <img src="favicon.svg" alt="" />
            <h1>{ model.title() }</h1>
            <a href={address::outside_frame()} target="_blank" rel="noopener">{ "Open in Glassmind" }</a>
        </header>
    }
}
