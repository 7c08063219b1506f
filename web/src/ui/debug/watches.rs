//! Watched expressions and stack scores, each plotted over the last half minute.

use glassmind_lang::base::SortedSet;
use glassmind_lang::base::words::number;
use glassmind_lang::program::Value;
use glassmind_studio::debug::{Probe, read_before_statement};
use yew::prelude::*;

use crate::model::{Action, Model, PLOT_TICKS, Sample};
use crate::ui::Store;
use crate::ui::widgets::{Entry, icon, icon_button, message};

/// There are this many styles of line in `debug.css`.
const MOST_SERIES: usize = 5;

type Series = Vec<(u64, Option<f64>)>;

pub fn view(store: &Store) -> Html {
    let model = store.model();
    let series = |value: &dyn Fn(&Sample) -> Option<f64>| -> Series {
        model.debugger.samples.iter().map(|sample| (sample.tick, value(sample))).collect()
    };
    let stepped = model.selected.zip(model.stepped_statement());
    let probes = &model.debugger.watches;
    let at_statement = (stepped.filter(|_| !probes.is_empty()))
        .and_then(|(actor, at)| read_before_statement(&model.timeline, actor, at, probes));
    let value = |read: &Result<Value, String>| match read {
        Ok(value) => html! { <b>{ model.reader().describe().literal(value) }</b> },
        Err(why) => html! { <span class="why">{ message(why) }</span> },
    };
    let watch = |(index, probe): (usize, &Probe)| {
        let is_of_place = probe.is_of_place(model.world());
        let is_drawn = model.debugger.drawn_watch().is_some_and(|it| it.text == probe.text);
        html! {
            <li>
                <span>
                    <code>{ &probe.text }</code>{ " = " }
                    if let Some(values) = &at_statement {
                        { value(&values[index]) }<span class="why">{ " before this statement, " }</span>
                    }
                    { value(&probe.read(model.world(), model.selected)) }
                    if is_of_place { <span class="why">{ " where it stands" }</span> }
                    if stepped.is_some() { <span class="why">{ " at the end of the tick" }</span> }
                    { plot(&model, &probe.text, &[series(&|sample| sample.watches.get(index).copied().flatten())]) }
                </span>
                if is_of_place {
                    <button class="icon-button" aria-label="Draw it on the map" title="Draw it on the map"
                        aria-pressed={is_drawn.to_string()}
                        onclick={store.on(Action::DrawWatch((!is_drawn).then(|| probe.text.clone())))}>
                        { icon("place") }
                    </button>
                }
                { icon_button("close", "Stop watching this", "", store.on(Action::Unwatch(index))) }
            </li>
        }
    };
    let names: SortedSet<_> = model
        .debugger
        .samples
        .iter()
        .flat_map(|sample| &sample.scores)
        .map(|score| &*score.0)
        .collect();
    let names: Vec<_> = names.into_iter().take(MOST_SERIES).collect();
    let scores: Vec<_> = names
        .iter()
        .map(|name| {
            series(&|sample| {
                sample.scores.iter().find(|score| score.0 == *name).map(|score| score.1)
            })
        })
        .collect();
    let key = |(index, name): (usize, &&str)| {
        html! {
            <li><svg viewBox="0 0 20 2" aria-hidden="true"><path class={format!("series-{index}")} d="M0 1h20" /></svg>{ *name }</li>
        }
    };
    html! {
        <>
            <ul class="removable" aria-label="Watches">{ for model.debugger.watches.iter().enumerate().map(watch) }</ul>
            <div class="tools">
                <Entry label="New watch" example="self.x, or distance(place) for a heat map" button="Watch" submit={store.with(Action::Watch)} />
            </div>
            if !names.is_empty() {
                <div class="scores">
                    <p class="why">{ "Stack scores over the last 30 seconds" }</p>
                    { plot(&model, "stack scores", &scores) }
                    <ul class="legend">{ for names.iter().enumerate().map(key) }</ul>
                </div>
            }
        </>
    }
}

fn plot(model: &Model, name: &str, all: &[Series]) -> Html {
    let values = || all.iter().flatten().filter_map(|point| point.1);
    let (Some(low), Some(high)) = (values().reduce(f64::min), values().reduce(f64::max)) else {
        return html! {};
    };
    let line = |(index, series): (usize, &Series)| {
        let (mut d, mut pen) = (String::new(), 'M');
        for &(tick, value) in series {
            let height =
                value.map(|value| if high > low { (high - value) / (high - low) } else { 0.5 });
            let x = PLOT_TICKS.saturating_sub(model.world().tick().saturating_sub(tick));
            d.extend(height.map(|height| format!("{pen}{x} {:.1}", 4.0 + 92.0 * height)));
            pen = if value.is_some() { 'L' } else { 'M' };
        }
        html! { <path class={format!("series-{index}")} {d} /> }
    };
    html! {
        <span class="plot">
            <svg viewBox={format!("0 0 {PLOT_TICKS} 100")} preserveAspectRatio="none" role="img"
                aria-label={format!("Plot of {name}, from {} to {}", number(low), number(high))}>
                { for all.iter().enumerate().map(line) }
            </svg>
            <span><small>{ number(high) }</small><small>{ number(low) }</small></span>
        </span>
    }
}
