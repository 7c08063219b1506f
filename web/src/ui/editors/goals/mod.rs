//! The Goals view: a mind or a goal's chart on the board, with a palette and the selection's details.

mod board;
mod curve;
mod details;
mod header;
mod palette;

use std::rc::Rc;

use glassmind_ide::edit::{Chart, MenuAction, MenuTarget, Offer};
use glassmind_lang::syntax::Node;
use yew::prelude::*;

use super::parts::{Sender, home, tool, unapplied};
use crate::model::{BoardGesture, Change, Editor, GoalsChange, Opened, ShownGoals, Subject};
use crate::ui::use_guest;
use crate::ui::widgets::{icon, message};
use board::Board;
use details::Details;
use header::Header;
use palette::Palette;

/// A chart with more states than this needs the palette's room, unless the user says otherwise.
const FEW_STATES: usize = 5;
/// In pixels. On a narrower page the palette would leave the board no room.
const WIDE_PAGE: i32 = 1200;

const HINT: &str = "Drag one state onto another to make an arrow.";

#[derive(Properties, PartialEq)]
pub struct GoalsProps {
    pub opened: Rc<Opened>,
}

#[component]
pub fn GoalsPanel(GoalsProps { opened }: &GoalsProps) -> Html {
    let store = use_guest::<Editor>();
    let (editor, send) = (store.model(), Sender(store.dispatch.clone()));
    let (view, wants_palette) = (&editor.goals, use_state(|| None::<bool>));
    let chart = view.shown.as_ref().and_then(|shown| shown.chart());
    let has_room = *use_memo(chart.map(|chart| chart.name.clone()), |_| {
        chart.is_some_and(|chart| chart.states().count() <= FEW_STATES)
            && gloo::utils::body().client_width() >= WIDE_PAGE
    });
    let Some(shown) = view.shown.clone() else { return html! {} };
    let own = chart.filter(|chart| chart.is_own);
    let has_palette = own.is_some() && wants_palette.unwrap_or(has_room);
    let toggle_palette = Callback::from(move |_| wants_palette.set(Some(!has_palette)));
    let onto = own.zip(view.selection.first()).and_then(|(chart, id)| chart.find(id));
    let onto = onto.filter(|it| view.selection.len() == 1 && it.runs_steps());
    let is_blank = matches!(&shown.subject, Subject::Mind { mind, .. } if mind.aims.is_empty());
    html! {
        <>
            <section class="editor-panel goals-panel" aria-label="Goal editor">
                <Header opened={opened.clone()} shown={shown.clone()} trail={view.trail.clone()}
                    shows_code={view.shows_code} send={send.clone()} />
                { unapplied(&store) }
                if let Some(chart) = chart { { about(opened, chart, has_palette, toggle_palette, &send) } }
                <div class="bench">
                    if has_palette {
                        <Palette opened={opened.clone()} shown={shown.clone()} send={send.clone()}
                            onto={onto.map(|it| (it.id.clone(), it.title.clone()))} />
                    }
                    if is_blank {
                        <Blank opened={opened.clone()} shown={shown.clone()} send={send.clone()} />
                    } else {
                        <Board drawing={shown.drawing.clone()} lights={editor.lights()} send={send.clone()}
                            has_chart={chart.is_some()} can_paste={own.is_some() && view.clipping.is_some()}
                            can_tidy={own.is_some_and(|chart| chart.boxes.iter().any(|it| it.spot.is_some()))} />
                    }
                </div>
            </section>
            if !view.selection.is_empty() { <Details opened={opened.clone()} {shown} /> }
        </>
    }
}

fn about(
    opened: &Opened,
    chart: &Chart,
    has_palette: bool,
    toggle_palette: Callback<MouseEvent>,
    send: &Sender,
) -> Html {
    let (scenario, goal) = (&opened.scenario, chart.goal());
    let plan = BoardGesture::Select(vec![chart.boxes[0].id.clone()]);
    html! {
        <div class="about-goal">
            if chart.is_own {
                <button class="button" aria-pressed={has_palette.to_string()} onclick={toggle_palette}>
                    { icon("find") }{ "Palette" }
                </button>
                { tool("button", "plus", "Add a state", send.ask(MenuTarget::NewState(goal.clone()))) }
            } else {
                { tool("button primary", "duplicate", "Copy to change it",
                    send.on(Change::Take(MenuAction::Edit(scenario.copy_goal(&chart.name))))) }
            }
            <p class="why" title={chart.comment.clone()}>{ message(if chart.comment.is_empty() && chart.is_own { HINT } else { &chart.comment }) }{ home(scenario, goal) }</p>
            <button class="button" onclick={send.on(Change::Goals(GoalsChange::Board(plan)))}>{ "The whole goal" }</button>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct BlankProps {
    opened: Rc<Opened>,
    shown: Rc<ShownGoals>,
    send: Sender,
}

/// Stands in for a mind that has no goals.
#[component]
fn Blank(BlankProps { opened, shown, send }: &BlankProps) -> Html {
    let thinker = shown.thinker.as_ref().map(|it| &it.0);
    let body: Option<&Node> = thinker.map(|it| &it.node);
    let starter = |(offer, figure): (Offer, &str)| {
        html! {
            <button onclick={send.on(Change::Take(offer.action))}>
                { icon(figure) }<strong>{ offer.label }</strong><span>{ offer.help }</span>
            </button>
        }
    };
    let starters =
        opened.scenario.starters(body).into_iter().zip(["guard", "merchant", "sheep", "wolf"]);
    html! {
        <div class="blank">
            <h3>{ thinker.map_or("Nobody has a goal yet".into(), |it| format!("{} has no goals yet", it.name)) }</h3>
            <p class="why">{ "A goal is what an actor sets out to do: a few states, and arrows that say when to move on. Begin from a starter, or draw your own." }</p>
            <div class="starters" role="group" aria-label="Starters">{ for starters.map(starter) }</div>
            { tool("button", "plus", "Draw a goal", send.ask(MenuTarget::NewGoal(body.cloned()))) }
        </div>
    }
}
