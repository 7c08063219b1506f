//! The side panel for what is selected on the board: its lines, as slots to change.

use std::rc::Rc;

use glassmind_ide::edit::{
    Aim, Arrow, BoxSort, Chart, MenuTarget, Motive, OpenScenario, Row, StateBox, bytes, spaced,
};
use glassmind_lang::base::time::stopwatch;
use glassmind_lang::base::words::{capital, counted};
use glassmind_lang::syntax::Node;
use yew::prelude::*;

use super::curve::CurveEditor;
use crate::model::{
    BoardGesture, Change, Editor, EditorAnswer, GoalsChange, Opened, ShownGoals, Subject,
};
use crate::ui::editors::parts::{Sender, tool};
use crate::ui::editors::phrase;
use crate::ui::use_guest;
use crate::ui::widgets::{menu, message};

#[derive(Properties, PartialEq)]
pub struct DetailsProps {
    pub opened: Rc<Opened>,
    pub shown: Rc<ShownGoals>,
}

#[component]
pub fn Details(DetailsProps { opened, shown }: &DetailsProps) -> Html {
    let store = use_guest::<Editor>();
    let (editor, send) = (store.model(), Sender(store.dispatch.clone()));
    let panel = Panel { editor: &editor, scenario: &opened.scenario, send: &send };
    let content = match (&shown.subject, &editor.goals.selection[..]) {
        (Subject::Mind { mind, .. }, [id, ..]) => (mind.motive(id).map(|it| panel.motive(it)))
            .or_else(|| Some(panel.aim(&mind.aims[mind.aim(id)?]))),
        (Subject::Chart(chart), [id]) => (chart.find(id).map(|it| panel.state(chart, it)))
            .or_else(|| Some(panel.arrow(chart, chart.arrow(id)?))),
        (Subject::Chart(chart), ids) => Some(panel.several(chart, ids)),
        _ => None,
    };
    let mut inputs = editor.brief.mind.inputs.iter();
    let curve = |curve: &glassmind_ide::edit::Curve| {
        let input = curve.reading.as_ref().and_then(|_| *inputs.next()?);
        html! { <CurveEditor opened={opened.clone()} curve={curve.clone()} {input} send={send.clone()} /> }
    };
    let curves: Html = editor.goals.curves.iter().map(curve).collect();
    html! {
        <aside class="goal-details" aria-label="Selection" tabindex="-1">{ content }{ curves }</aside>
    }
}

struct Panel<'a> {
    editor: &'a Editor,
    scenario: &'a OpenScenario,
    send: &'a Sender,
}

impl Panel<'_> {
    fn gesture(&self, gesture: BoardGesture) -> Callback<MouseEvent> {
        self.send.on(Change::Goals(GoalsChange::Board(gesture)))
    }

    fn header(&self, sort: &'static str, title: Html, code: Option<&Node>, tools: Html) -> Html {
        let reveal =
            code.map(|node| Change::Pass(EditorAnswer::Reveal(self.scenario.span_of(node))));
        html! {
            <header>
                <span class="sort">{ sort }</span>
                { title }
                if let Some(reveal) = reveal {
                    <button class="link jump" onclick={self.send.on(reveal)}>{ "Show the code" }</button>
                }
                { tools }
                { tool("icon-button", "close", "Close the details", self.gesture(BoardGesture::Select(Vec::new()))) }
            </header>
        }
    }

    fn rows(&self, rows: &[Row], paused_at: Option<usize>, is_own: bool) -> Html {
        let paused =
            rows.iter().rposition(|row| paused_at.is_some_and(|at| bytes(&row.node).contains(&at)));
        let row =
            |(index, row)| phrase::row(row, paused == Some(index), is_own.then_some(self.send));
        html! { <div class="rows">{ for rows.iter().enumerate().map(row) }</div> }
    }

    fn pursuers(&self, goal: &Node, pursuers: &[(String, Row)]) -> Html {
        let pursuer = |(owner, row): &(String, Row)| {
            html! { <div class="pursuer"><strong>{ owner }</strong>{ phrase::row(row, false, Some(self.send)) }</div> }
        };
        html! {
            <section class="pursuers" aria-label="Pursued by">
                <h2>{ "Pursued by" }</h2>
                { for pursuers.iter().map(pursuer) }
                <footer>{ tool("add", "plus", "Give it to someone", self.send.ask(MenuTarget::Pursuer(goal.clone()))) }</footer>
            </section>
        }
    }

    fn motive(&self, motive: &Motive) -> Html {
        let title = html! { <h3>{ &motive.title }</h3> };
        html! {
            <>
                { self.header(if motive.is_handler { "handler" } else { "pursuit" }, title, Some(&motive.line), html! {}) }
                <p class="why">{ format!("A line of {}.", motive.owner) }</p>
                { self.rows(&self.scenario.rows_of(&motive.line), None, true) }
            </>
        }
    }

    fn aim(&self, aim: &Aim) -> Html {
        let title = html! { <h3>{ spaced(&aim.name) }</h3> };
        let Some(goal) = &aim.goal else { return self.header("action", title, None, html! {}) };
        html! {
            <>
                { self.header(if aim.is_own { "goal" } else { "library goal" }, title, Some(goal), html! {}) }
                if !aim.comment.is_empty() { <p class="why">{ message(&aim.comment) }</p> }
                <footer>{ tool("button", "arrow", "Open its chart", self.gesture(BoardGesture::Open(aim.name.clone()))) }</footer>
                { self.pursuers(goal, &self.scenario.pursuers(&aim.name)) }
            </>
        }
    }

    fn state(&self, chart: &Chart, shown: &StateBox) -> Html {
        if let BoxSort::Finish | BoxSort::Fail = shown.sort {
            let how = if shown.sort == BoxSort::Fail { "a failure" } else { "a success" };
            return html! {
                <>
                    { self.header("end", html! { <h3>{ &shown.title }</h3> }, None, html! {}) }
                    <p class="why">{ format!("An arrow to here ends the goal as {how}.") }</p>
                </>
            };
        }
        let (is_state, send) = (shown.sort == BoxSort::State, self.send);
        let shown = if is_state { shown } else { &chart.boxes[0] };
        let (node, own) = (&shown.node, chart.is_own.then_some(send));
        let tools = html! {
            <>
                if is_state { { tool("icon-button", "duplicate", "Copy", self.gesture(BoardGesture::Copy)) } }
                if chart.is_own {
                    { tool("icon-button", "more", if is_state { "Options for this state" } else { "Options for this goal" },
                        send.ask(MenuTarget::Line(node.clone()))) }
                }
            </>
        };
        let link = if shown.sort == BoxSort::Start {
            "Add an arrow from any state"
        } else {
            "Add an arrow"
        };
        html! {
            <>
                { self.header(if is_state { "state" } else { "goal" }, phrase::pieces(&shown.heading, own), Some(node), tools) }
                if !is_state && !chart.comment.is_empty() { <p class="why">{ message(&chart.comment) }</p> }
                if shown.sort == BoxSort::Start { <h2>{ "At the start, and in every state" }</h2> }
                { self.rows(&shown.rows, self.editor.paused_at(chart), chart.is_own) }
                if chart.is_own {
                    <footer>
                        { tool("add", "plus", "Add a step", send.ask(MenuTarget::Add(node.clone()))) }
                        { tool("add", "arrow", link, send.ask(MenuTarget::LinkFrom(node.clone()))) }
                        if shown.runs_out {
                            <button class="link" title="Choose what comes after the last step"
                                onclick={send.ask(MenuTarget::Ending(node.clone()))}>{ "then the goal finishes" }</button>
                        }
                    </footer>
                }
                if !is_state { { self.pursuers(node, &chart.pursuers) } }
            </>
        }
    }

    fn arrow(&self, chart: &Chart, arrow: &Arrow) -> Html {
        let title =
            if arrow.label.is_empty() { "At the start".into() } else { capital(&arrow.label) };
        let can_go = chart.is_own && arrow.transition.is_some();
        let tools = html! { if can_go { { tool("icon-button", "bin", "Delete", self.gesture(BoardGesture::Delete)) } } };
        let end = |label,
                   present: usize,
                   gesture: fn(String, String) -> BoardGesture,
                   fits: fn(BoxSort) -> bool| {
            let here = &chart.boxes[present];
            if !chart.is_own {
                return html! { <strong>{ &here.title }</strong> };
            }
            let boxes: Vec<_> =
                chart.boxes.iter().filter(|it| fits(it.sort) || it.id == here.id).collect();
            let (id, ids) =
                (arrow.id.clone(), Vec::from_iter(boxes.iter().map(|it| it.id.clone())));
            let chosen = ids.iter().position(|it| *it == here.id);
            let choose = self.send.0.reform(move |index: usize| {
                Change::Goals(GoalsChange::Board(gesture(id.clone(), ids[index].clone())))
            });
            menu(label, boxes.iter().map(|it| it.title.clone()), chosen, &choose)
        };
        let rows = arrow.line.as_ref().map(|line| self.scenario.rows_of(line)).unwrap_or_default();
        html! {
            <>
                { self.header("arrow", html! { <h3>{ title }</h3> }, arrow.line.as_ref(), tools) }
                <p class="ends">
                    { "From" }{ end("From", arrow.from, BoardGesture::MoveTail, |it| matches!(it, BoxSort::State | BoxSort::Any)) }
                    { "to" }{ end("To", arrow.to, BoardGesture::MoveHead, |it| !matches!(it, BoxSort::Start | BoxSort::Any)) }
                </p>
                { self.rows(&rows, None, chart.is_own) }
                if arrow.from != arrow.to { { self.history(chart, arrow) } }
            </>
        }
    }

    fn history(&self, chart: &Chart, arrow: &Arrow) -> Html {
        const EACH_SIDE: usize = 4;
        let (ticks, live) = (self.editor.firings(chart, arrow), &self.editor.brief.mind);
        let past = ticks.partition_point(|&tick| tick <= live.tick);
        let near = &ticks[past.saturating_sub(EACH_SIDE)..ticks.len().min(past + EACH_SIDE)];
        let moment = |&tick: &u64| {
            html! {
                <button class="button" title="Go to this moment" aria-current={(tick == live.tick).then_some("time")}
                    onclick={self.send.on(Change::Pass(EditorAnswer::Seek(tick)))}>{ stopwatch(tick) }</button>
            }
        };
        html! {
            <section aria-label="History">
                <h2>{ "History" }</h2>
                <p class="why">
                    { match ticks.len() {
                        _ if live.actor.is_empty() => "There is no actor to take it.".into(),
                        0 => format!("Not taken by {} lately.", live.actor),
                        times => format!("Taken by {} {} lately.", live.actor, counted(times, "time")),
                    } }
                </p>
                <footer>{ for near.iter().map(moment) }</footer>
            </section>
        }
    }

    fn several(&self, chart: &Chart, ids: &[String]) -> Html {
        let states: Vec<_> =
            chart.states().filter(|it| ids.contains(&it.id)).map(|it| &*it.title).collect();
        let arrows = chart.arrows.iter().filter(|it| ids.contains(&it.id)).count();
        let title = match arrows {
            0 => counted(states.len(), "state"),
            _ => format!("{} and {}", counted(states.len(), "state"), counted(arrows, "arrow")),
        };
        html! {
            <>
                { self.header("selected", html! { <h3>{ title }</h3> }, None, html! {}) }
                <p class="why">{ states.join(", ") }</p>
                <footer>
                    if !states.is_empty() { { tool("button", "duplicate", "Copy", self.gesture(BoardGesture::Copy)) } }
                    if chart.is_own { { tool("button", "bin", "Delete", self.gesture(BoardGesture::Delete)) } }
                </footer>
            </>
        }
    }
}
