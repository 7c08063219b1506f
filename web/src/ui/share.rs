//! The ways to hand a run on: a link, a frame for another page, and files.

use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlInputElement};
use yew::prelude::*;

use super::scenarios::download_text;
use super::widgets::{icon, setter, switch};
use super::{address, use_store};
use crate::browser;

/// Some mail and chat programs cut a link that is longer.
const SAFE_LENGTH: usize = 2000;

#[component]
pub fn Share() -> Html {
    let (store, is_to_moment) = (use_store(), use_state(|| true));
    let model = store.model();
    let link = use_memo((*is_to_moment, model.world().tick()), |(it, _)| model.link(*it));
    let save = Callback::from({
        let store = store.clone();
        move |_| {
            let model = store.model();
            let name = format!("{}-{}.glassave", model.file_name(), model.world().tick());
            browser::download(&name, &model.world().save());
        }
    });
    let fields = match &*link {
        Ok(link) => html! {
            <div key={is_to_moment.to_string()}>
                <Copyable label="Link" text={address::of_link(link, false)} />
                <p class="why">
                    { "Everything is in the link itself, and nothing is uploaded." }
                    if link.len() > SAFE_LENGTH {
                        { format!(" If a chat program cuts its {} characters short, send a file.", link.len()) }
                    }
                </p>
                <Copyable label="Embed code" text={frame(&address::of_link(link, true), model.title())} />
                <p class="why">{ "For a course page or a design document." }</p>
            </div>
        },
        Err(why) => {
            html! { <p class="problem">{ format!("There is no link, as {why}. Send a file.") }</p> }
        }
    };
    html! {
        <div class="share">
            { switch("segments", "Where it opens", &[(true, "At this moment"), (false, "At the start")],
                *is_to_moment, &setter(&is_to_moment)) }
            if !model.is_applied() {
                <p class="caution">{ "The text has edits that are not applied. Only “Download the text” includes them." }</p>
            }
            { fields }
            <footer>
                <button class="button" onclick={download_text(&store)}>
                    { icon("download") }{ "Download the text" }
                </button>
                <button class="button" title="A save holds the world as it is now, with its scenario" onclick={save}>
                    { icon("download") }{ "Download a save" }
                </button>
            </footer>
        </div>
    }
}

fn frame(address: &str, title: &str) -> String {
    let escaped = |text: &str| {
        let entities = [("&", "&amp;"), ("\"", "&quot;"), ("<", "&lt;"), (">", "&gt;")];
        entities.iter().fold(text.to_owned(), |text, (plain, entity)| text.replace(plain, entity))
    };
    format!(
        r#"<iframe title="{}" style="width: 100%; height: 520px; border: 0" loading="lazy" src="{}"></iframe>"#,
        escaped(title),
        escaped(address)
    )
}

#[derive(Properties, PartialEq)]
struct CopyableProps {
    label: &'static str,
    text: String,
}

#[component]
fn Copyable(CopyableProps { label, text }: &CopyableProps) -> Html {
    let (field, is_copied) = (use_node_ref(), use_state(|| false));
    let copy = setter(&is_copied).reform({
        let field = field.clone();
        move |_| {
            field.cast::<HtmlInputElement>().inspect(|field| field.select());
            // Unlike the clipboard API, this also works on a site without HTTPS.
            let document = window().document().map(JsCast::unchecked_into::<HtmlDocument>);
            document.is_some_and(|document| document.exec_command("copy") == Ok(true))
        }
    });
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="copyable">
            <label>
                <span>{ *label }</span>
                <input ref={field} class="code" readonly=true value={text.clone()} onfocus={select} />
            </label>
            <button class={classes!("button", (*label == "Link").then_some("primary"))} aria-live="polite" onclick={copy}>
                { icon(if *is_copied { "check" } else { "duplicate" }) }
                { if *is_copied { "Copied" } else { "Copy" } }
            </button>
        </div>
    }
}
