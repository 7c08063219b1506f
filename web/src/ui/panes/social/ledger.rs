//! One opinion, added up term by term.

use glassmind::world::Feeling;
use glassmind_lang::base::time;
use glassmind_lang::base::words::signed;
use glassmind_studio::views::{Entry, Ledger};
use yew::prelude::*;

use crate::model::{Pane, PaneAction, SocialBrief};
use crate::ui::GuestStore;
use crate::ui::widgets::{message, moment_link};

type SocialStore = GuestStore<Pane<SocialBrief>>;

pub fn view(
    store: &SocialStore,
    brief: &SocialBrief,
    feeling: Feeling,
    ledger: &Result<Ledger, String>,
) -> Html {
    let ledger = match ledger {
        Ok(ledger) => ledger,
        Err(mistake) => return html! { <p class="empty problem">{ message(mistake) }</p> },
    };
    let remark = match (ledger.entries.is_empty(), ledger.sum == ledger.opinion) {
        (true, _) => ": nothing has moved it".into(),
        (_, true) => " in all".into(),
        (_, false) => format!(": the sum of {} is past the limit", amount(ledger.sum)),
    };
    html! {
        <ul class="terms ledger" aria-label={format!("Ledger of {}", feeling.name())}>
            { for ledger.entries.iter().map(|view| entry(store, brief, view)) }
            <li class="sum"><span class="amount">{ format!("= {}", amount(ledger.opinion)) }</span><span><b>{ feeling.name() }</b>{ remark }</span></li>
        </ul>
    }
}

fn entry(store: &SocialStore, brief: &SocialBrief, entry: &Entry) -> Html {
    let cause = |(change, why, age): &(f64, _, u64)| {
        let tick = brief.ticks.iter().find(|it| it.0 == *age).and_then(|it| it.1);
        html! {
            <span class="cause">{ format!("{} {why}, {} ago", amount(*change), time::duration(*age)) }
            { tick.map(|tick| moment_link(tick, store.on(PaneAction::Seek(tick)))) }
        </span>
        }
    };
    html! {
        <li class={classes!(entry.amount.is_none().then_some("idle"))}>
            <span class="amount">{ entry.amount.map_or("no".into(), amount) }</span>
            if let Some(span) = entry.span {
                <button class="link" title="Show this line" onclick={store.on(PaneAction::Reveal(span))}>{ message(&entry.text) }</button>
            } else {
                <span>{ message(&entry.text) }{ for entry.causes.iter().map(cause) }</span>
            }
        </li>
    }
}

/// To two decimals, with its sign.
pub fn amount(value: f64) -> String {
    let rounded = (value * 100.0).round() / 100.0;
    if rounded == 0.0 { "0".into() } else { signed(rounded) }
}
