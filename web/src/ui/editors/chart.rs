//! A goal's diagram. Every heading and step is a row of one grid, and an arrow spans the rows
//! between its ends, so nothing has to be measured.

use std::rc::Rc;

use glassmind_ide::edit::{Arrow, Chart, MenuTarget, StateBox, bytes};
use yew::prelude::*;

use super::parts::{Sender, tool};
use super::phrase;
use super::port::Port;
use crate::model::{Lit, Turn};
use crate::ui::widgets::setter;

#[derive(Properties, PartialEq)]
pub struct DiagramProps {
    pub chart: Rc<Chart>,
    pub lit: Lit,
    pub send: Sender,
}

/// Beside its steps, a box takes a grid row for its heading, its foot and the gap under it.
const EXTRA_ROWS: usize = 3;

#[component]
pub fn Diagram(DiagramProps { chart, lit, send }: &DiagramProps) -> Html {
    let aimed = use_state_eq(|| None::<usize>);
    let send = chart.is_own.then_some(send);
    let top = |index: usize| {
        1 + chart.boxes[..index].iter().map(|it| it.rows.len() + EXTRA_ROWS).sum::<usize>()
    };
    let state = |(index, state): (usize, &StateBox)| {
        let is_lit = lit.state.as_deref() == Some(if index == 0 { "" } else { &state.name });
        let holds_pause = |row: &glassmind_ide::edit::Row| {
            lit.at.is_some_and(|at| bytes(&row.node).contains(&at))
        };
        let paused = state.rows.iter().rposition(holds_pause).filter(|_| is_lit);
        let (first, gap) = (top(index), top(index + 1) - 1);
        let down = chart.arrows.iter().filter(|it| it.from == index && it.lane.is_none());
        html! {
            <>
                <section class={classes!("state-box", (index == 0).then_some("plan"), (*aimed == Some(index)).then_some("aimed"))}
                    style={format!("grid-row: {first} / {gap}")} data-state={index.to_string()}
                    aria-label={title(chart, index).to_owned()} aria-current={is_lit.then_some("true")}>
                    <header>
                        if index == 0 { <h3>{ title(chart, 0) }</h3> } else { { phrase::pieces(&state.heading, send) } }
                        if is_lit { <span class="badge">{ if lit.is_waiting { "waiting" } else { "running" } }</span> }
                        if let Some(send) = send {
                            if index > 0 {
                                { tool("icon-button", "more", "Options for this state", send.ask(MenuTarget::Line(state.node.clone()))) }
                            }
                            if chart.boxes.len() > 1 {
                                <Port chart={chart.clone()} from={index} send={send.clone()} aim={setter(&aimed)} />
                            }
                        }
                    </header>
                    { for state.rows.iter().enumerate().map(|(at, row)| phrase::row(row, paused == Some(at), send)) }
                    { foot(state, send) }
                </section>
                <div class="gap" style={format!("grid-row: {gap}")}>
                    { for down.map(|it| arrow(chart, it, lit, send, "down", String::new())) }
                </div>
            </>
        }
    };
    let round = chart.arrows.iter().filter_map(|it| {
        let (tail, head) = (top(it.from) + 1 + it.row?, top(it.to));
        let style =
            format!("grid-row: {} / {}; --lane: {}", tail.min(head), tail.max(head), it.lane?);
        Some(arrow(
            chart,
            it,
            lit,
            send,
            if head < tail { "round back" } else { "round forth" },
            style,
        ))
    });
    let lanes = chart.arrows.iter().filter_map(|it| it.lane).max().map_or(0, |last| last + 1);
    html! {
        <div class={classes!("chart", (chart.boxes.len() == 1).then_some("plain"))} style={format!("--lanes: {lanes}")}>
            { for chart.boxes.iter().enumerate().map(state) }
            { for round }
            if let Some(send) = send {
                <div class="last" style={format!("grid-row: {}", top(chart.boxes.len()))}>
                    { tool("button", "plus", "Add a state", send.ask(MenuTarget::NewState(chart.boxes[0].node.clone()))) }
                </div>
            }
        </div>
    }
}

fn title(chart: &Chart, index: usize) -> &str {
    match (index, chart.boxes.len()) {
        (0, 1) => "Steps",
        (0, _) => "At the start, and in every state",
        _ => &chart.boxes[index].name,
    }
}

fn foot(state: &StateBox, send: Option<&Sender>) -> Html {
    html! {
        <footer>
            if let Some(send) = send {
                { tool("add", "plus", "Add a step", send.ask(MenuTarget::Add(state.node.clone()))) }
                if state.runs_out {
                    <button class="link" title="Choose what comes after the last step"
                        onclick={send.ask(MenuTarget::Ending(state.node.clone()))}>{ "then the goal finishes" }</button>
                }
            }
        </footer>
    }
}

fn arrow(
    chart: &Chart,
    arrow: &Arrow,
    lit: &Lit,
    send: Option<&Sender>,
    way: &'static str,
    style: String,
) -> Html {
    let (from, to) = (&chart.boxes[arrow.from], &chart.boxes[arrow.to]);
    let line = arrow.row.map(|row| &from.rows[row].node);
    let was_taken = |turn: &Turn| {
        let leaves_here = if arrow.from == 0 {
            line.is_some() || turn.from.is_empty()
        } else {
            *turn.from == from.name
        };
        let is_this_line = match (&turn.line, line) {
            (Some(taken), line) => line.is_some_and(|line| line.text() == **taken),
            (None, line) => line.is_none() || (arrow.is_indirect && !turn.from.is_empty()),
        };
        *turn.to == to.name && leaves_here && is_this_line
    };
    let is_lit = lit.turn.as_ref().is_some_and(was_taken);
    let last = if is_lit { " (taken last)" } else { "" };
    let onclick = send.zip(line).map(|(send, line)| send.ask(MenuTarget::Line(line.clone())));
    html! {
        <div class={classes!("transition", way, is_lit.then_some("lit"))} {style} role="img"
            aria-label={format!("To {}: {}{last}", to.name, arrow.label)}>
            <span title={arrow.label.clone()} {onclick}>{ &arrow.label }</span>
        </div>
    }
}
