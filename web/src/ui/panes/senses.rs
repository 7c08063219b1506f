//! The cone, the ears and the feelers, and what each makes of the world.

use glassmind_lang::base::words::number;
use yew::prelude::*;

use super::findings::{line, list, moment, section};
use crate::model::{Pane, PaneAction, SensesBrief, SightRow, VisionBrief};
use crate::ui::GuestStore;
use crate::ui::widgets::{empty, icon, message};

pub fn view(store: &GuestStore<Pane<SensesBrief>>) -> Html {
    let (pane, send) = (store.model(), &store.dispatch);
    let Some(brief) = &pane.brief else { return html! {} };
    if brief.vision.is_none() && brief.hearing.is_none() {
        return empty("No senses.");
    }
    let hearing = brief.hearing.map(|cells| match cells {
        ..=0.0 => "none".into(),
        cells => format!("speech within {} cells, round walls", number(cells)),
    });
    let feeler = |(index, content): (usize, &String)| {
        let found = html! { <span class={classes!("content", content)}>{ content }</span> };
        figure(&format!("Feeler {index}"), found)
    };
    html! {
        <>
            <dl class="figures">
                { brief.vision.as_ref().map(|vision| eyes(send, vision)) }
                { hearing.map(|words| figure("Hearing", words.into())) }
                { for brief.feelers.iter().enumerate().map(feeler) }
            </dl>
            { section(send, "Latest sounds", &brief.sounds, "") }
            { brief.vision.as_ref().filter(|it| !it.sights.is_empty()).map(|vision| table(send, vision)) }
        </>
    }
}

fn figure(name: &str, value: Html) -> Html {
    html! { <><dt>{ name }</dt><dd>{ value }</dd></> }
}

fn eyes(send: &Callback<PaneAction>, vision: &VisionBrief) -> Html {
    let cone = html! {
        <>
            { &vision.cone }
            if vision.changes.is_empty() {
                { line(send, vision.line.as_ref()) }
            } else {
                <div class="reasons">{ list(send, &vision.changes) }</div>
            }
        </>
    };
    let in_the_dark =
        vision.night_vision.as_ref().map(|share| format!("{share} of that range (`night_vision`)"));
    let noticing = (vision.notice_time > 0.0).then(|| {
        let (notice, calm) = (number(vision.notice_time), number(vision.calm_time));
        format!("takes up to {notice}s (`notice_time`), and fades in {calm}s (`calm_time`)")
    });
    let nearest = match vision.sights.first().filter(|first| first.is_seen) {
        None => "nothing in sight".into(),
        Some(seen) if seen.distance.is_empty() => seen.name.clone(),
        Some(seen) => format!("{}, {} cells away", seen.name, seen.distance),
    };
    html! {
        <>
            { figure("Vision", cone) }
            { in_the_dark.map(|words| figure("In the dark", message(&words))) }
            { noticing.map(|words| figure("Noticing", message(&words))) }
            { figure("Nearest", nearest.into()) }
        </>
    }
}

fn table(send: &Callback<PaneAction>, vision: &VisionBrief) -> Html {
    html! {
        <>
            { moment(vision.is_of_last_look) }
            <table class="sights">
                <thead>
                    <tr>
                        <th>{ "Who" }</th>
                        <th class="number">{ "Cells" }</th>
                        <th>{ "Sight" }</th>
                        <th>{ "Why" }</th>
                    </tr>
                </thead>
                { for vision.sights.iter().map(|sight| rows(send, sight)) }
            </table>
            if vision.left_out > 0 { { empty(&format!("and {} more", vision.left_out)) } }
        </>
    }
}

fn rows(send: &Callback<PaneAction>, sight: &SightRow) -> Html {
    let who = sight.who;
    html! {
        <tbody>
            <tr>
                <td><button class="link" onclick={send.reform(move |_| PaneAction::Select(who))}>{ &sight.name }</button></td>
                <td class="number">{ &sight.distance }</td>
                <td>
                    <span class={classes!("verdict", sight.is_seen.then_some("yes"))}>
                        { icon(if sight.is_seen { "eye" } else { "close" }) }{ &sight.check }
                    </span>
                </td>
                <td class="why">{ message(&sight.how) }{ line(send, sight.screen.as_ref()) }</td>
            </tr>
            if !sight.details.is_empty() {
                <tr><td colspan="4" class="reasons">{ list(send, &sight.details) }</td></tr>
            }
        </tbody>
    }
}
