//! Watched expressions and stack scores, each plotted over the last half minute.

use glassmind_lang::base::words::number;
use yew::prelude::*;

use crate::model::{DebugBrief, PLOT_TICKS, Pane, PaneAction, Series, WatchRow};
use crate::ui::GuestStore;
use crate::ui::widgets::{Entry, icon, icon_button, message};

pub fn view(store: &GuestStore<Pane<DebugBrief>>, brief: &DebugBrief) -> Html {
    let value = |read: &Result<String, String>| match read {
        Ok(value) => html! { <b>{ value }</b> },
        Err(why) => html! { <span class="why">{ message(why) }</span> },
    };
    let watch = |(index, probe): (usize, &WatchRow)| {
        let WatchRow { is_of_place, is_drawn, .. } = *probe;
        html! {
            <li>
                <span>
                    <code>{ &probe.text }</code>{ " = " }
                    if let Some(before) = &probe.before_statement {
                        { value(before) }<span class="why">{ " before this statement, " }</span>
                    }
                    { value(&probe.value) }
                    if is_of_place { <span class="why">{ " where it stands" }</span> }
                    if brief.is_stepping { <span class="why">{ " at the end of the tick" }</span> }
                    { plot(&probe.text, &[&probe.series]) }
                </span>
                if is_of_place {
                    <button class="icon-button" aria-label="Draw it on the map" title="Draw it on the map"
                        aria-pressed={is_drawn.to_string()}
                        onclick={store.on(PaneAction::DrawWatch((!is_drawn).then(|| probe.text.clone())))}>
                        { icon("place") }
                    </button>
                }
                { icon_button("close", "Stop watching this", "", store.on(PaneAction::Unwatch(index))) }
            </li>
        }
    };
    let (names, scores): (Vec<_>, Vec<_>) = brief.scores.iter().map(|it| (&*it.0, &it.1)).unzip();
    let key = |(index, name): (usize, &&str)| {
        html! {
            <li><svg viewBox="0 0 20 2" aria-hidden="true"><path class={format!("series-{index}")} d="M0 1h20" /></svg>{ *name }</li>
        }
    };
    html! {
        <>
            <ul class="removable" aria-label="Watches">{ for brief.watches.iter().enumerate().map(watch) }</ul>
            <div class="tools">
                <Entry label="New watch" example="self.x" button="Watch" submit={store.with(PaneAction::Watch)} />
            </div>
            if brief.watches.is_empty() {
                <p class="why under-tools">{ message("One that names `place`, such as `distance(place)`, is drawn on the map.") }</p>
            }
            if !names.is_empty() {
                <div class="scores">
                    <p class="why">{ "Stack scores over the last 30 seconds" }</p>
                    { plot("stack scores", &scores) }
                    <ul class="legend">{ for names.iter().enumerate().map(key) }</ul>
                </div>
            }
        </>
    }
}

fn plot(name: &str, all: &[&Series]) -> Html {
    let values = || all.iter().copied().flatten().filter_map(|point| point.1);
    let (Some(low), Some(high)) = (values().reduce(f64::min), values().reduce(f64::max)) else {
        return html! {};
    };
    let line = |(index, series): (usize, &Series)| {
        let (mut d, mut pen) = (String::new(), 'M');
        for &(age, value) in series {
            let height =
                value.map(|value| if high > low { (high - value) / (high - low) } else { 0.5 });
            let x = PLOT_TICKS.saturating_sub(age);
            d.extend(height.map(|height| format!("{pen}{x} {:.1}", 4.0 + 92.0 * height)));
            pen = if value.is_some() { 'L' } else { 'M' };
        }
        html! { <path class={format!("series-{index}")} {d} /> }
    };
    html! {
        <span class="plot">
            <svg viewBox={format!("0 0 {PLOT_TICKS} 100")} preserveAspectRatio="none" role="img"
                aria-label={format!("Plot of {name}, from {} to {}", number(low), number(high))}>
                { for all.iter().copied().enumerate().map(line) }
            </svg>
            <span><small>{ number(high) }</small><small>{ number(low) }</small></span>
        </span>
    }
}
