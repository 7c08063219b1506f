//! The way from a mind to the open goal, and to any other.

use std::rc::Rc;

use glassmind_ide::edit::{MenuTarget, OpenScenario, Section};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::model::{Change, GoalsChange, Opened, ShownGoals, Subject};
use crate::ui::editors::parts::{Sender, tool};
use crate::ui::widgets::switch;

#[derive(Properties, PartialEq)]
pub struct HeaderProps {
    pub opened: Rc<Opened>,
    pub shown: Rc<ShownGoals>,
    pub trail: Vec<String>,
    pub shows_code: bool,
    pub send: Sender,
}

#[component]
pub fn Header(HeaderProps { opened, shown, trail, shows_code, send }: &HeaderProps) -> Html {
    let change = send.0.reform(Change::Goals);
    let thinker = shown.thinker.as_ref().map(|it| &it.0);
    let crumb = |label: String, to: GoalsChange| {
        html! { <button class="link crumb" onclick={send.on(Change::Goals(to))}>{ label }</button> }
    };
    let earlier = trail.iter().enumerate().take(trail.len().saturating_sub(1));
    html! {
        <header>
            if !trail.is_empty() {
                { crumb(thinker.map_or("Minds".into(), |it| format!("Mind of {}", it.name)), GoalsChange::ShowMind) }
                { for earlier.map(|(kept, goal)| crumb(goal.clone(), GoalsChange::Visit(kept, goal.clone()))) }
            } else if thinker.is_some() {
                <label class="crumb">{ "Mind of" }{ thinkers(shown, &change) }</label>
            }
            { goals(&opened.scenario, shown.chart().map(|chart| &*chart.name), &change) }
            <span class="spacer" />
            if let Subject::Mind { is_deep, mind } = &shown.subject {
                if mind.aims.iter().any(|aim| !aim.is_own) {
                    <label class="check">
                        <input type="checkbox" checked={*is_deep}
                            onchange={let is_deep = *is_deep; change.reform(move |_| GoalsChange::Deepen(!is_deep))} />
                        { "Inside library goals" }
                    </label>
                }
            } else {
                { switch("segments small", "Labels", &[(false, "In words"), (true, "As code")], *shows_code, &change.reform(GoalsChange::ShowCode)) }
            }
            { tool("button", "plus", "New goal", send.ask(MenuTarget::NewGoal(thinker.map(|it| it.node.clone())))) }
        </header>
    }
}

fn chosen(event: &Event) -> String {
    event.target_unchecked_into::<HtmlSelectElement>().value()
}

// A browser ignores `selected` in a list that the user has touched, so each option is made afresh.
fn option(value: &str, label: &str, shown: Option<&str>) -> Html {
    html! {
        <option key={format!("{value} {shown:?}")} value={value.to_owned()} selected={shown == Some(value)}>{ label }</option>
    }
}

fn thinkers(shown: &ShownGoals, change: &Callback<GoalsChange>) -> Html {
    let key = shown.thinker.as_ref().map(|it| &*it.1);
    let group = |label: &'static str, section: Section| {
        let all: Vec<_> = shown.thinkers.iter().filter(|it| it.0.section == section).collect();
        html! {
            if !all.is_empty() {
                <optgroup {label}>{ for all.iter().map(|it| option(&it.1, &it.0.name, key)) }</optgroup>
            }
        }
    };
    html! {
        <select onchange={change.reform(|event| GoalsChange::ChooseThinker(chosen(&event)))}>
            { group("Actors", Section::Entities) }
            { group("Kinds", Section::Kinds) }
        </select>
    }
}

fn goals(scenario: &OpenScenario, shown: Option<&str>, change: &Callback<GoalsChange>) -> Html {
    let goals = scenario.goals();
    let group = |label: &'static str, is_own: bool| {
        let names = goals.iter().filter(|goal| goal.1 == is_own).map(|goal| &*goal.0);
        html! { <optgroup {label}>{ for names.map(|name| option(name, name, shown)) }</optgroup> }
    };
    html! {
        <select aria-label="Goal" onchange={change.reform(|event| GoalsChange::Visit(0, chosen(&event)))}>
            if shown.is_none() { <option selected=true disabled=true>{ "Open a goal" }</option> }
            { group("This scenario", true) }
            { group("The library", false) }
        </select>
    }
}
