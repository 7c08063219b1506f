//! The Goals view: which goal is open, who pursues it, and its diagram.

use std::rc::Rc;

use glassmind::unstable::edit::{Act, Chart, Sheet, Topic};
use glassmind::unstable::world::{Frame, Stack};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::chart::{Diagram, Lit};
use super::{Sender, phrase, tool, unapplied};
use crate::model::{Action, Change, Model, Opened, is_npc};
use crate::ui::use_store;
use crate::ui::widgets::{icon, message};

#[derive(Properties, PartialEq)]
pub struct GoalsProps {
    pub opened: Rc<Opened>,
}

#[component]
pub fn GoalsPanel(GoalsProps { opened }: &GoalsProps) -> Html {
    let store = use_store();
    let (model, sheet, send) = (store.model(), &opened.sheet, Sender(store.dispatch.clone()));
    let name = model.shown_goal(sheet);
    let chart = use_memo((opened.clone(), name.clone()), |(opened, name)| {
        opened.sheet.chart(name.as_ref()?).map(Rc::new)
    });
    let picker = use_memo((opened.clone(), name), |(opened, name)| {
        picker(&opened.sheet, name.as_deref(), &send)
    });
    let selected = model.selected.and_then(|id| model.world().get(id));
    let npc = selected.filter(is_npc).or_else(|| model.world().entities().find(is_npc));
    let pursuer = npc.and_then(|body| opened.declaration(body.name())).map(|it| it.node.clone());
    let new_goal = send.ask(Topic::NewGoal(pursuer));
    let earlier = model
        .editor
        .trail
        .iter()
        .take_while(|goal| chart.as_deref().is_some_and(|it| it.name != **goal));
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
                    { summary(sheet, chart, &send) }
                    <Diagram chart={chart.clone()} lit={lit(&model, chart)} send={send.clone()} />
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

fn picker(sheet: &Sheet, shown: Option<&str>, send: &Sender) -> Html {
    let goals = sheet.goals();
    let group = |label: &'static str, is_own: bool| {
        let names = goals.iter().filter(|goal| goal.1 == is_own).map(|goal| &*goal.0);
        let option =
            |name: &str| html! { <option selected={shown == Some(name)}>{ name }</option> };
        html! { <optgroup {label}>{ for names.map(option) }</optgroup> }
    };
    let onchange = send.0.reform(|event: Event| {
        Action::Edit(Change::Visit(0, event.target_unchecked_into::<HtmlSelectElement>().value()))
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

fn summary(sheet: &Sheet, chart: &Chart, send: &Sender) -> Html {
    let (plan, own) = (&chart.boxes[0], chart.is_own.then_some(send));
    let pursuer = |(owner, row): &(String, _)| {
        html! { <div class="pursuer"><strong>{ owner }</strong>{ phrase::row(row, false, Some(send)) }</div> }
    };
    html! {
        <div class="about-goal">
            <header>
                <span class="sort">{ if chart.is_own { "goal" } else { "library goal" } }</span>
                { phrase::pieces(&plan.heading, own) }
                if chart.is_own {
                    { tool("icon-button", "more", "Options for this goal", send.ask(Topic::Line(plan.node.clone()))) }
                } else {
                    { tool("button primary", "duplicate", "Copy to change it",
                        send.on(Change::Take(Act::Edit(sheet.copy_goal(&chart.name))))) }
                }
            </header>
            if !chart.comment.is_empty() { <p class="why">{ message(&chart.comment) }</p> }
            { for chart.pursuers.iter().map(pursuer) }
            { tool("add", "plus", "Give it to someone", send.ask(Topic::Pursuer(plan.node.clone()))) }
        </div>
    }
}

fn lit(model: &Model, chart: &Chart) -> Lit {
    let (reader, Some(actor)) = (model.reader(), model.selected) else { return Lit::default() };
    let mind = &reader.entity(actor).mind;
    let is_of_chart = |frame: &&Frame| *reader.program.goals[frame.goal].name == chart.name;
    let stacks = mind.running().into_iter().chain(mind.live());
    let mut frames = stacks
        .filter_map(|stack: &Stack| Some((stack.id, stack.frames.iter().rfind(is_of_chart)?)));
    let Some((stack, frame)) = frames.next() else { return Lit::default() };
    let section = &reader.program.goals[frame.goal].sections[frame.state];
    let op = section.ops.get(frame.op).filter(|_| model.is_applied());
    Lit {
        state: Some(section.name.to_string()),
        is_waiting: mind.spender != Some(stack),
        at: op.map(|op| op.span.bytes().start),
        turn: model
            .journal
            .turns
            .last(actor, &chart.name, reader.state.step)
            .filter(|it| it.to == section.name)
            .cloned(),
    }
}
