//! One opinion, added up term by term.

use glassmind::world::{Feeling, Holder, Subject};
use glassmind_lang::base::time;
use glassmind_lang::base::words::signed;
use glassmind_studio::views::{self, Entry};
use yew::prelude::*;

use crate::model::Action;
use crate::ui::Store;
use crate::ui::widgets::{message, tick_link};

pub fn view(store: &Store, feeling: Feeling, holder: Holder, subject: Subject) -> Html {
    let ledger = match views::ledger(store.model().reader(), feeling, holder, subject) {
        Ok(ledger) => ledger,
        Err(mistake) => return html! { <p class="empty problem">{ message(&mistake) }</p> },
    };
    let remark = match (ledger.entries.is_empty(), ledger.sum == ledger.opinion) {
        (true, _) => ": nothing has moved it".into(),
        (_, true) => " in all".into(),
        (_, false) => format!(": the sum of {} is past the limit", amount(ledger.sum)),
    };
    html! {
        <ul class="terms ledger" aria-label={format!("Ledger of {}", feeling.name())}>
            { for ledger.entries.iter().map(|view| entry(store, view)) }
            <li class="sum"><span class="amount">{ format!("= {}", amount(ledger.opinion)) }</span><span><b>{ feeling.name() }</b>{ remark }</span></li>
        </ul>
    }
}

fn entry(store: &Store, entry: &Entry) -> Html {
    let model = store.model();
    let cause = |(change, why, age): &(f64, _, u64)| {
        html! {
            <span class="cause">{ format!("{} {why}, {} ago", amount(*change), time::duration(*age)) }
            { model.timeline.tick_at(model.reader().state.now() - *age as i64).map(|tick| tick_link(store, tick)) }
        </span>
        }
    };
    html! {
        <li class={classes!(entry.amount.is_none().then_some("idle"))}>
            <span class="amount">{ entry.amount.map_or("no".into(), amount) }</span>
            if let Some(span) = entry.span {
                <button class="link" title="Show this line" onclick={store.on(Action::Reveal(span))}>{ message(&entry.text) }</button>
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
