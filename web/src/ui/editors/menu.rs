//! The one pop-up: what can be chosen for a part of the text, and a field to search or type in.

use std::rc::Rc;

use glassmind_ide::edit::{MenuTarget, Offer};
use glassmind_lang::base::Sorting;
use glassmind_lang::syntax::Syntax;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::parts::Sender;
use crate::model::{Change, OpenMenu};
use crate::ui::widgets::{empty, message, typed};

/// With less room than this under its anchor, it opens upward.
const LEAST_HEIGHT: f64 = 300.0;

#[derive(Properties, PartialEq)]
pub struct PopoverProps {
    pub open: Rc<OpenMenu>,
    pub refusal: Option<String>,
    pub send: Sender,
}

#[component]
pub fn Popover(PopoverProps { open, refusal, send }: &PopoverProps) -> Html {
    let (dialog, query) = (use_node_ref(), use_state(|| None::<String>));
    use_effect_with(dialog.clone(), |dialog| {
        let opener = gloo::utils::document().active_element();
        if let Some(dialog) = dialog.cast::<HtmlDialogElement>() {
            let _ = dialog.show_modal();
            let field = dialog.query_selector("input").ok().flatten();
            field.inspect(|field| field.unchecked_ref::<HtmlInputElement>().select());
        }
        // It is taken out of the page without being closed, so the browser does not do this.
        move || {
            let give_back =
                move || drop(opener.map(|it| it.unchecked_into::<HtmlElement>().focus()));
            gloo::timers::callback::Timeout::new(0, give_back).forget();
        }
    });

    let OpenMenu { target, menu, anchor } = &**open;
    let text = (*query).clone().or(menu.field.clone()).unwrap_or_default();
    let is_prose = matches!(target, MenuTarget::Value(node) if node.kind() == Syntax::Text);
    let is_name = matches!(target, MenuTarget::NewGoal(_));
    let sought = query
        .as_deref()
        .filter(|_| !is_prose && !is_name)
        .unwrap_or_default()
        .trim()
        .to_lowercase();
    let offers = matching(&menu.offers, &sought);
    // A few letters are a search. Anything else is meant as typed.
    let is_search =
        !sought.is_empty() && sought.chars().all(|c| c.is_alphabetic() || "_ ".contains(c));
    let first = offers.first().filter(|_| is_search);
    let enter =
        first.map_or(Change::Enter(text.clone()), |offer| Change::Take(offer.action.clone()));
    let onsubmit = Callback::from({
        let send = send.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            send.send(enter.clone());
        }
    });
    let oninput = Callback::from(move |event: InputEvent| query.set(Some(typed(&event))));
    let onclick = Callback::from({
        let send = send.clone();
        move |event: MouseEvent| {
            if event.target_unchecked_into::<Element>().tag_name() == "DIALOG" {
                send.send(Change::Dismiss);
            }
        }
    });
    let oncancel = send.0.reform(|_: Event| Change::Dismiss);

    let mut group = "";
    let entry = |(index, offer): (usize, &&Offer)| {
        let is_first_of_group = std::mem::replace(&mut group, offer.group) != offer.group;
        html! {
            <button class={classes!((index == 0 && is_search).then_some("default"))}
                data-group={is_first_of_group.then_some(offer.group)} onclick={send.on(Change::Take(offer.action.clone()))}>
                <span class={classes!(offer.is_code.then_some("code"))}>{ &offer.label }</span>
                if !offer.help.is_empty() { <small>{ message(&offer.help) }</small> }
            </button>
        }
    };
    let is_source = matches!(target, MenuTarget::Source(_));
    html! {
        <dialog ref={dialog} class={classes!("popover", is_source.then_some("wide"))} aria-label={menu.title.clone()}
            style={position(anchor.x, anchor.y)} {onclick} {oncancel} onkeydown={move_focus}>
            <div>
                <h2>{ &menu.title }</h2>
                if menu.field.is_some() {
                    <form {onsubmit}>
                        if is_source {
                            <textarea class="code" aria-label={menu.title.clone()} spellcheck="false"
                                rows={(text.lines().count() + 1).min(16).to_string()} value={text.clone()} {oninput} />
                        } else {
                            <input class="code" aria-label={menu.title.clone()} autocomplete="off" spellcheck="false"
                                placeholder="Search, or type it" required={!is_prose} value={text.clone()} {oninput} />
                        }
                        <button class="button primary">{ "OK" }</button>
                    </form>
                }
                if let Some(why) = refusal { <p class="problem" role="alert">{ message(why) }</p> }
                <div class="offers">{ offers.iter().enumerate().map(entry).collect::<Html>() }</div>
                if menu.offers.is_empty() && menu.field.is_none() { { empty("There is nothing to choose from yet.") } }
            </div>
        </dialog>
    }
}

/// Those in which a word starts with what is sought come first, and the shortest of them.
fn matching<'a>(offers: &'a [Offer], sought: &str) -> Vec<&'a Offer> {
    let sought = sought.replace('_', " ");
    let rank = |offer: &Offer| {
        let label = offer.label.to_lowercase().replace('_', " ");
        let Some(at) = label.find(&sought) else {
            // An offer in plain words has its code for its help.
            let code = offer.help.strip_prefix('`')?.to_lowercase().replace('_', " ");
            return code.contains(&sought).then_some((code.trim_end_matches('`') != sought, true));
        };
        Some((label != sought, label[..at].ends_with(char::is_alphabetic)))
    };
    let mut found: Vec<_> = offers.iter().filter_map(|it| Some((rank(it)?, it))).collect();
    found.order_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, offer)| offer).collect()
}

fn position(x: f64, y: f64) -> String {
    let height = window().inner_height().ok().and_then(|it| it.as_f64()).unwrap_or_default();
    if height - y >= LEAST_HEIGHT.min(height / 2.0) {
        format!("--x: {x}px; --room: {}px; top: {}px", height - y, y + 2.0)
    } else {
        format!("--x: {x}px; --room: {}px; bottom: {}px", y - 28.0, height - y + 28.0)
    }
}

fn move_focus(event: KeyboardEvent) {
    let from: Element = event.target_unchecked_into();
    let find = |selector| from.closest("dialog").ok()??.query_selector(selector).ok()?;
    let to = match (&*event.key(), &*from.tag_name()) {
        ("ArrowDown", "INPUT") => find(".offers button"),
        ("ArrowDown", "BUTTON") => from.next_element_sibling(),
        ("ArrowUp", "BUTTON") => from.previous_element_sibling().or_else(|| find("input")),
        _ => return,
    };
    event.prevent_default();
    to.inspect(|to| drop(to.unchecked_ref::<HtmlElement>().focus()));
}
