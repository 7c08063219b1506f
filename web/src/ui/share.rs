//! The ways to hand a run on: a link, a frame for another page, and files.

use gloo::utils::window;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlDocument, HtmlInputElement};
use yew::prelude::*;

use super::scenarios::{download_label, download_text};
use super::script::{Script, load_failure, loading, use_script};
use super::widgets::{icon, setter, switch};
use super::{address, use_store};
use crate::browser;
use crate::model::{Action, Art};

/// Some mail and chat programs cut a link that is longer.
const SAFE_LENGTH: usize = 2000;

#[wasm_bindgen]
extern "C" {
    /// `web/ts/link-packer.ts`
    type PackerScript;

    #[wasm_bindgen(method)]
    fn pack(this: &PackerScript, text: &str) -> Option<String>;

    #[wasm_bindgen(method, catch)]
    fn unpack(this: &PackerScript, link: &str) -> Result<String, JsValue>;
}

/// Stands in for the page until the link in its address has been unpacked.
#[component]
pub fn LinkUnpacker() -> Html {
    let (store, script) = (use_store(), use_script("link-packer"));
    let link = store.model().postponed_link().cloned();
    use_effect_with((script.clone(), link), move |awaited| {
        if let (Script::Loaded(packer), Some(link)) = awaited {
            let text = packer.unchecked_ref::<PackerScript>().unpack(link);
            store.send(Action::TakeLink(text.map_err(|why| why.as_string().unwrap_or_default())));
        }
    });
    match script {
        Script::Failed(retry) => load_failure("The link could not be opened.", &retry),
        _ => loading("the link"),
    }
}

#[component]
pub fn Share() -> Html {
    let store = use_store();
    let links = match use_script("link-packer") {
        Script::Loading => loading("the link"),
        Script::Loaded(packer) => html! { <Links {packer} /> },
        Script::Failed(retry) => load_failure("The link could not be made.", &retry),
    };
    let model = store.model();
    let save = Callback::from({
        let store = store.clone();
        move |_| {
            let model = store.model();
            let name = format!("{}-{}.glassave", model.file_name(), model.world().tick());
            browser::download(&name, &model.world().save());
        }
    });
    html! {
        <div class="share">
            { links }
            <footer>
                <button class="button" onclick={download_text(&store)}>
                    { icon("download") }{ download_label(&model.draft.project) }
                </button>
                <button class="button" title="A save holds the world as it is now, with its scenario" onclick={save}>
                    { icon("download") }{ "Download a save" }
                </button>
            </footer>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct LinksProps {
    packer: JsValue,
}

#[component]
fn Links(LinksProps { packer }: &LinksProps) -> Html {
    let pack = |text: &str| packer.unchecked_ref::<PackerScript>().pack(text);
    let (store, is_to_moment) = (use_store(), use_state(|| true));
    let model = store.model();
    let is_whole = use_state(|| false);
    let sharing = use_memo((*is_to_moment, *is_whole, model.world().tick()), |it| {
        model.share(it.0, it.1, &pack)
    });
    let was_whole = *is_whole;
    let fields = match &sharing.link {
        Ok(link) => html! {
            <div key={format!("{} {}", *is_to_moment, *is_whole)}>
                <Copyable label="Link" is_primary=true text={address::of_link(link, false)} />
                <p class="why">
                    { "Everything is in the link itself, and nothing is uploaded." }
                    if matches!(model.art, Art::Saved | Art::Unsaved) {
                        { " It leaves out the level's artwork, as a save does. The zip has that." }
                    }
                    if link.len() > SAFE_LENGTH {
                        { format!(" If a chat program cuts its {} characters short, send a file.", link.len()) }
                    }
                </p>
                <Copyable label="Embed code" text={frame(&address::of_link(link, true), model.title())} />
                <p class="why">{ "For a course page or a design document." }</p>
            </div>
        },
        Err(why) => {
            html! { <p class="problem">{ format!("There is no link, as {why}. You can send a file.") }</p> }
        }
    };
    html! {
        <>
            { switch("segments", "Where it opens", &[(true, "At this moment"), (false, "At the start")],
                *is_to_moment, &setter(&is_to_moment)) }
            if sharing.link.is_ok() && !sharing.has_draft {
                <p class="caution">{ "The link lacks your latest edits, which this moment does not run. A download of the text has them." }</p>
            } else if sharing.has_draft && !model.runs_draft() {
                <p class="why">{ "The link runs your latest text, which this moment does not." }</p>
            }
            if sharing.leaves_out {
                <label class="tick-box">
                    <input type="checkbox" checked={*is_whole} onchange={setter(&is_whole).reform(move |_| !was_whole)} />
                    { "Include what I have since changed or deleted" }
                </label>
                if sharing.link.is_ok() && *is_to_moment {
                    <p class="why">{ format!("The reader can scrub back to tick {}.", sharing.start) }</p>
                }
            }
            { fields }
        </>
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
    #[prop_or_default]
    is_primary: bool,
}

#[component]
fn Copyable(CopyableProps { label, text, is_primary }: &CopyableProps) -> Html {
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
            <button class={classes!("button", is_primary.then_some("primary"))} aria-live="polite" onclick={copy}>
                { icon(if *is_copied { "check" } else { "duplicate" }) }
                { if *is_copied { "Copied" } else { "Copy" } }
            </button>
        </div>
    }
}
