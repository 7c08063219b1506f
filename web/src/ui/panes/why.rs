//! Why it did that, and why not something else.

use glassmind_lang::base::Person;
use yew::prelude::*;

use super::findings::{line, moment, section, tick};
use crate::model::{Pane, PaneAction, RankTable, WhyBrief};
use crate::ui::GuestStore;
use crate::ui::widgets::{empty, icon, message};

pub fn view(store: &GuestStore<Pane<WhyBrief>>) -> Html {
    let (pane, send) = (store.model(), &store.dispatch);
    let Some(brief) = &pane.brief else { return html! {} };
    let who = Person(&brief.name);
    let ask = |word: &str, verb: &str| format!("{word} {}", who.it_does(verb));
    html! {
        <>
            { moment(brief.is_traced) }
            { section(send, &ask("What", "does"), &brief.stacks, "No goals just now.") }
            { section(send, &ask("Where", "searches"), &brief.search, "") }
            { section(send, &ask("When", &format!("changed {} mind", who.its())), &brief.turns, "") }
            { for brief.rankings.iter().map(|table| ranking(send, table)) }
            { section(send, &ask("Whom", "sees"), &brief.sight, "Nobody to see, or no sight.") }
            { section(send, "What has failed", &brief.failures, "No failure is on record.") }
            { empty("The Social tab says where each opinion came from, and Wants why an action has its tickets.") }
        </>
    }
}

fn ranking(send: &Callback<PaneAction>, table: &RankTable) -> Html {
    let row = |(index, (candidate, score)): (usize, &(String, Result<String, String>))| match score
    {
        Ok(score) => html! {
            <tr class={classes!((index == 0).then_some("chosen"))}>
                <td>{ index + 1 }</td>
                <th scope="row">{ candidate }</th>
                <td>{ score }if index == 0 { { " · chosen" } }</td>
            </tr>
        },
        Err(why) => html! {
            <tr class="left-out">
                <td>{ icon("close") }</td>
                <th scope="row">{ candidate }</th>
                <td>{ message(why) }</td>
            </tr>
        },
    };
    html! {
        <section class="reasons ranking">
            <h3>{ "A choice" }</h3>
            <p><code>{ &table.source }</code>{ line(send, table.line.as_ref()) }{ tick(send, table.tick) }</p>
            if !table.rows.is_empty() {
                <table>
                    <thead><tr><th>{ "Rank" }</th><th>{ "Candidate" }</th><th>{ "Score" }</th></tr></thead>
                    <tbody>{ for table.rows.iter().enumerate().map(row) }</tbody>
                </table>
            }
            if let Some(rest) = &table.remainder { <p class="why">{ rest }</p> }
            if table.has_more {
                <button class="link" onclick={send.reform(|_| PaneAction::ShowAllRanks)}>{ "Show all" }</button>
            }
        </section>
    }
}
