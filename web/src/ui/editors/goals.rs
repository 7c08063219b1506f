//! The Goals view: which goal is open, who pursues it, and its diagram.

use std::rc::Rc;

use glassmind_ide::edit::{Chart, MenuAction, MenuTarget, OpenScenario};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::chart::Diagram;
use super::parts::{Sender, home, tool, unapplied};
use super::phrase;
use crate::model::{Change, Editor, Opened};
use crate::ui::use_guest;
use crate::ui::widgets::{icon, message};

#[derive(Properties, PartialEq)]
pub struct GoalsProps {
    pub opened: Rc<Opened>,
}

#[component]
pub fn GoalsPanel(GoalsProps { opened }: &GoalsProps) -> Html {
    let store = use_guest::<Editor>();
    let (editor, scenario, send) =
        (store.model(), &opened.scenario, Sender(store.dispatch.clone()));
    let name = editor.shown_goal(scenario);
    let chart = use_memo((opened.clone(), name.clone()), |(opened, name)| {
        opened.scenario.chart(name.as_ref()?).map(Rc::new)
    });
    let picker = use_memo((opened.clone(), name), |(opened, name)| {
        picker(&opened.scenario, name.as_deref(), &send)
    });
    let pursuer =
        editor.brief.npc.as_ref().and_then(|name| Some(opened.declaration(name)?.node.clone()));
    let lit = |chart: &Chart| {
        editor.brief.lit.iter().find(|it| *it.0 == chart.name).map(|it| it.1.clone())
    };
    let new_goal = send.ask(MenuTarget::NewGoal(pursuer));
    let earlier =
        editor.trail.iter().take_while(|goal| chart.as_deref().is_some_and(|it| it.name != **goal));
    let crumb = |(kept, goal): (usize, &String)| {
        html! { <button class="link crumb" onclick={send.on(Change::Visit(kept, goal.clone()))}>{ goal }</button> }
    };
    html! {
        <section class="editor-panel goals-panel" aria-label="Goal editor">
            <header>
                { for earlier.enumerate().map(crumb) }
                { (*picker).clone() }
                <span class="spacer" />
                { tool("button", "plus", "New goal", new_goal) }
            </header>
            { unapplied(&store) }
            if let Some(chart) = &*chart {
                <div class="board" tabindex="0">
                    { summary(scenario, chart, &send) }
                    <Diagram chart={chart.clone()} lit={lit(chart).unwrap_or_default()} send={send.clone()} />
                </div>
            } else {
                <div class="blank">
                    { icon("flag") }
                    <p>{ "A goal is what an actor sets out to do: a few states, each with its steps, and arrows that say when to move on." }</p>
                    <p class="why">{ "Make one with New goal, or read one of the library's from the list above." }</p>
                </div>
            }
        </section>
    }
}

fn picker(scenario: &OpenScenario, shown: Option<&str>, send: &Sender) -> Html {
    let goals = scenario.goals();
    let group = |label: &'static str, is_own: bool| {
        let names = goals.iter().filter(|goal| goal.1 == is_own).map(|goal| &*goal.0);
        let option =
            |name: &str| html! { <option selected={shown == Some(name)}>{ name }</option> };
        html! { <optgroup {label}>{ for names.map(option) }</optgroup> }
    };
    let onchange = send.0.reform(|event: Event| {
        Change::Visit(0, event.target_unchecked_into::<HtmlSelectElement>().value())
    });
    html! {
        // A browser ignores `selected` in a list that the user has touched, so it is made afresh.
        <select key={format!("{shown:?} {}", goals.len())} aria-label="Goal" {onchange}>
            if shown.is_none() { <option selected=true disabled=true>{ "Open a goal" }</option> }
            { group("This scenario", true) }
            { group("The library", false) }
        </select>
    }
}

fn summary(scenario: &OpenScenario, chart: &Chart, send: &Sender) -> Html {
    let (plan, own) = (&chart.boxes[0], chart.is_own.then_some(send));
    let pursuer = |(owner, row): &(String, _)| {
        html! { <div class="pursuer"><strong>{ owner }</strong>{ phrase::row(row, false, Some(send)) }</div> }
    };
    html! {
        <div class="about-goal">
            <header>
                <span class="sort">{ if chart.is_own { "goal" } else { "library goal" } }</span>
                { phrase::pieces(&plan.heading, own) }
                { home(scenario, &plan.node) }
                if chart.is_own {
                    { tool("icon-button", "more", "Options for this goal", send.ask(MenuTarget::Line(plan.node.clone()))) }
                } else {
                    { tool("button primary", "duplicate", "Copy to change it",
                        send.on(Change::Take(MenuAction::Edit(scenario.copy_goal(&chart.name))))) }
                }
            </header>
            if !chart.comment.is_empty() { <p class="why">{ message(&chart.comment) }</p> }
            { for chart.pursuers.iter().map(pursuer) }
            { tool("add", "plus", "Give it to someone", send.ask(MenuTarget::Pursuer(plan.node.clone()))) }
        </div>
    }
}
