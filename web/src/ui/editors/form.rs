//! The form of the declaration that is chosen in the Map view.

use std::rc::Rc;

use glassmind_ide::edit::{Declaration, Gauge, MenuAction, MenuTarget, OpenScenario};
use glassmind_lang::program::Looks;
use glassmind_lang::syntax::Node;
use yew::prelude::*;

use super::dial::Number;
use super::parts::{Sender, home, tool};
use super::phrase;
use crate::icons::FIGURES;
use crate::model::{COLOURS, Change, Opened, Pencil};
use crate::ui::widgets::{icon, message};

const COLOUR_NAMES: [&str; COLOURS.len()] =
    ["blue", "orange", "green", "purple", "teal", "pink", "gold", "indigo"];

#[derive(Properties, PartialEq)]
pub struct FormProps {
    pub opened: Rc<Opened>,
    pub chosen: Option<Declaration>,
    pub send: Sender,
}

#[component]
pub fn FormPanel(FormProps { opened, chosen, send }: &FormProps) -> Html {
    let Some(chosen) = chosen else { return guide() };
    let (scenario, node) = (&opened.scenario, &chosen.node);
    let form = scenario.form(chosen);
    let gauge = |gauge: &Gauge| {
        html! {
            <div class={classes!(gauge.is_inherited.then_some("inherited"))} title={gauge.help}>
                <span>{ gauge.label }</span>
                <Number label={gauge.label} reading={scenario.reading(&gauge.dial)} dial={gauge.dial.clone()}
                    target={MenuTarget::Dial(gauge.dial.clone())} send={send.clone()} />
            </div>
        }
    };
    html! {
        <aside class="form-panel" aria-label="Form">
            <header>
                <h2>{ &form.sort }{ home(scenario, node) }</h2>
                if let Some(start) = scenario.start(node) {
                    { tool("icon-button", "reset", "Turn left", send.on(Change::Take(MenuAction::Edit(scenario.face(node, start.facing + 45.0))))) }
                }
                { tool("icon-button", "duplicate", "Duplicate", send.on(Change::DuplicateChosen)) }
                { tool("icon-button", "bin", "Delete", send.on(Change::DeleteChosen)) }
                { tool("icon-button", "more", "More options", send.ask(MenuTarget::Line(node.clone()))) }
            </header>
            <div>
                { phrase::pieces(&form.heading, Some(send)) }
                if !form.comment.is_empty() { <p class="why">{ message(&form.comment) }</p> }
                if !form.meaning.is_empty() { <p class="meaning">{ &form.meaning }</p> }
            </div>
            if let Some(rows) = &form.rows {
                <div>
                    <h2>{ if form.gauges.len() > 1 { "Goals and traits" } else { "Traits" } }</h2>
                    { for rows.iter().map(|row| phrase::row(row, false, Some(send))) }
                    { tool("add", "plus", "Add", send.ask(MenuTarget::Add(node.clone()))) }
                    if scenario.can_lock(node) { { tool("add", "key", "Lock with a new key", send.on(Change::Hold(Pencil::Key))) } }
                </div>
            }
            if !form.gauges.is_empty() {
                <div><h2>{ "Stats" }</h2><div class="gauges">{ for form.gauges.iter().map(gauge) }</div></div>
            }
            if let Some(present) = &form.looks { { looks(scenario, node, present, send) } }
        </aside>
    }
}

fn looks(scenario: &OpenScenario, body: &Node, present: &Looks, send: &Sender) -> Html {
    let choice = |word: &str, value: &str, name: &str, now: Option<&str>| {
        let onclick = send.on(Change::Take(MenuAction::Edit(scenario.set_look(body, word, value))));
        let label = AttrValue::from(format!("{name} {word}"));
        html! {
            <button aria-label={&label} title={&label} aria-pressed={(now == Some(value)).to_string()} {onclick}>
                if word == "icon" { { icon(value) } } else { <i style={format!("background: {value}")} /> }
            </button>
        }
    };
    let colours = COLOURS
        .iter()
        .zip(COLOUR_NAMES)
        .map(|(value, name)| choice("colour", value, name, present.plain_colour()));
    let figures =
        FIGURES.iter().map(|(name, _)| choice("icon", name, name, present.icon.as_deref()));
    html! { <div><h2>{ "Look" }</h2><div class="looks">{ for colours }</div><div class="looks">{ for figures }</div></div> }
}

fn guide() -> Html {
    const STEPS: [&str; 4] = [
        "Paint walls and bushes with the Brush, Rectangle and Fill tools.",
        "Place an Actor and a Player. Drag the handles to turn them and to shape a cone.",
        "Draw a Route for the actor to walk.",
        "Give it something to do in the Goals view.",
    ];
    html! {
        <aside class="form-panel" aria-label="Form">
            <header><h2>{ "Building a level" }</h2></header>
            <div class="guide">
                <p>{ "Click anything on the map or in the list to change it. The world follows each change as it runs." }</p>
                <ol>{ for STEPS.map(|step| html! { <li>{ step }</li> }) }</ol>
            </div>
        </aside>
    }
}
