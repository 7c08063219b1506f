//! What has happened, the latest first.

use glassmind::Topic;
use glassmind_lang::base::time;
use yew::prelude::*;

use super::use_store;
use super::widgets::{empty, icon, message, setter, switch};
use crate::model::Action;

const MOST_ROWS: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    Selected,
    Detailed,
    Everyone,
}

#[component]
pub fn EventLog() -> Html {
    let (store, filter) = (use_store(), use_state(|| Filter::Selected));
    let model = store.model();
    let mut lines = model
        .journal
        .lines(model.world().tick())
        .filter(|entry| {
            let (topic, is_own) =
                (entry.line.topic, entry.line.entity.is_none_or(|id| Some(id) == model.selected));
            match *filter {
                _ if topic == Topic::Error => true,
                Filter::Selected => is_own && topic != Topic::Step,
                Filter::Detailed => is_own,
                Filter::Everyone => !matches!(topic, Topic::Step | Topic::Sense),
            }
        })
        .peekable();
    let mut rows = Vec::new();
    while let Some(entry) = lines.next().filter(|_| rows.len() < MOST_ROWS) {
        let repeats = std::iter::from_fn(|| lines.next_if(|next| next.line == entry.line)).count();
        rows.push(html! {
            <li class={classes!((entry.line.topic == Topic::Error).then_some("problem"))}>
                <button class="link when" title="Go back to this moment"
                    onclick={store.on(Action::Seek(entry.tick))}>
                    { time::stopwatch(entry.clock) }
                </button>
                { icon(topic_icon(entry.line.topic)) }
                <span>
                    { message(&entry.line.sentence) }
                    if repeats > 0 { <span class="count">{ format!("×{}", repeats + 1) }</span> }
                    if let Some(span) = entry.line.span {
                        { " " }
                        <button class="link" onclick={store.on(Action::Reveal(span))}>
                            { "Show" }
                        </button>
                    }
                </span>
            </li>
        });
    }
    let options = [
        (Filter::Selected, "Selected"),
        (Filter::Detailed, "In detail"),
        (Filter::Everyone, "Everyone"),
    ];
    let choose = setter(&filter);
    html! {
        <section class="event-log" aria-label="Event log">
            <header>
                <h2>{ "Events" }</h2>
                { switch("segments small", "Events to show", &options, *filter, &choose) }
            </header>
            if rows.is_empty() { { empty("There are no events to show.") } } else { <ol>{ rows }</ol> }
        </section>
    }
}

fn topic_icon(topic: Topic) -> &'static str {
    match topic {
        Topic::Goal => "flag",
        Topic::Sense => "eye",
        Topic::Speech => "speech",
        Topic::Deed => "bolt",
        Topic::Social => "heart",
        Topic::Error => "warning",
        _ => "circle",
    }
}
