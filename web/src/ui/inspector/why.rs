//! Why it did that, and why not something else.

use glassmind::EntityId;
use glassmind_studio::views::{self, Because, Inquiry, RankView, RankingView};
use yew::prelude::*;

use crate::ui::widgets::{empty, icon, line_link, message, setter, tick_link};
use crate::ui::{Store, use_store};

const MOST_RANKINGS: usize = 3;
const MOST_RANKS: usize = 6;

pub fn view(store: &Store, actor: EntityId) -> Html {
    let model = store.model();
    let (trace, who) = (model.trace.as_ref(), model.reader().describe().person(actor));
    let inquiry =
        Inquiry { timeline: &model.timeline, chronicle: &model.debugger.chronicle, actor, trace };
    let section = |title: String, answers: Vec<Because>, otherwise: &str| {
        html! {
            <section class="reasons" aria-label={title.clone()}>
                <h3>{ title }</h3>
                if answers.is_empty() { <p class="why">{ otherwise }</p> } else { { list(store, &answers) } }
            </section>
        }
    };
    html! {
        <>
            { moment(trace.is_some()) }
            { section(format!("What {}", who.it_does("does")), inquiry.stacks(), "No goals just now.") }
            <Rankings {actor} />
            { section(format!("Whom {}", who.it_does("sees")), inquiry.sight(), "Nobody to see, or no sight.") }
            { section("What has failed".into(), inquiry.failures(), "No failure is on record.") }
            { empty("The Social tab says where each opinion came from, and Wants why an action has its tickets.") }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct RankingsProps {
    actor: EntityId,
}

#[component]
fn Rankings(&RankingsProps { actor }: &RankingsProps) -> Html {
    let (store, most) = (use_store(), use_state(|| MOST_RANKS));
    let (model, show) = (store.model(), setter(&most));
    let table = |it| ranking(&store, &RankingView::of(model.reader(), it, *most), &show);
    views::rankings(model.reader(), actor).take(MOST_RANKINGS).map(table).collect()
}

fn ranking(store: &Store, ranking: &RankingView, show: &Callback<usize>) -> Html {
    let row = |(index, row): (usize, &RankView)| match &row.score {
        Ok(score) => html! {
            <tr class={classes!((index == 0).then_some("chosen"))}>
                <td>{ index + 1 }</td>
                <th scope="row">{ &row.candidate }</th>
                <td>{ score }if index == 0 { { " · chosen" } }</td>
            </tr>
        },
        Err(why) => html! {
            <tr class="left-out">
                <td>{ icon("close") }</td>
                <th scope="row">{ &row.candidate }</th>
                <td>{ message(why) }</td>
            </tr>
        },
    };
    html! {
        <section class="reasons ranking">
            <h3>{ "A choice" }</h3>
            <p>
                <code>{ &ranking.source }</code>
                { ranking.span.map(|span| line_link(store, span)) }
                { tick_link(store, ranking.tick) }
            </p>
            if !ranking.rows.is_empty() {
                <table>
                    <thead><tr><th>{ "Rank" }</th><th>{ "Candidate" }</th><th>{ "Score" }</th></tr></thead>
                    <tbody>{ for ranking.rows.iter().enumerate().map(row) }</tbody>
                </table>
            }
            { ranking.remainder().map(|rest| html! { <p class="why">{ rest }</p> }) }
            if ranking.more != [0, 0] {
                <button class="link" onclick={show.reform(|_| usize::MAX)}>{ "Show all" }</button>
            }
        </section>
    }
}

/// Says which moment the figures are of.
pub fn moment(is_traced: bool) -> Html {
    let text = match is_traced {
        true => "At the start of this tick, before anyone moved.",
        false => "As things stand. Step for the figures that decide.",
    };
    html! { <p class="moment">{ icon("clock") }{ text }</p> }
}

pub fn list(store: &Store, answers: &[Because]) -> Html {
    let answer = |answer: &Because| {
        html! {
            <li class={answer.is_yes.map_or(Some("fact"), |is_yes| is_yes.then_some("yes"))}>
                { answer.is_yes.map(|is_yes| icon(if is_yes { "check" } else { "close" })) }
                <div>
                    { message(&answer.text) }
                    { answer.span.map(|span| line_link(store, span)) }
                    { answer.tick.map(|tick| tick_link(store, tick)) }
                    if !answer.details.is_empty() { { list(store, &answer.details) } }
                </div>
            </li>
        }
    };
    html! { <ul>{ for answers.iter().map(answer) }</ul> }
}
