//! The cone, the ears and the feelers, and what each makes of the world.

use glassmind::EntityId;
use glassmind::senses::Verdict;
use glassmind_lang::base::words::number;
use glassmind_lang::program::Stat;
use glassmind_studio::views::{self, Because, SightView, Vision};
use yew::prelude::*;

use super::why;
use crate::model::Line;
use crate::ui::Store;
use crate::ui::widgets::{empty, entity_link, icon, line_link, message};

const MOST_ROWS: usize = 30;
const MOST_SOUNDS: usize = 4;
/// How long a sound stays in the list.
const SOUND_TICKS: u64 = 300;

pub fn view(store: &Store, id: EntityId) -> Html {
    let model = store.model();
    let reader = model.reader();
    let (entity, kind) = (reader.entity(id), reader.kind(id));
    if !entity.is_alive() || !(kind.has_sight || kind.has_hearing) {
        return empty("No senses.");
    }
    let vision = views::vision(reader, id, model.trace.as_ref(), |_| true, MOST_ROWS);
    let nearest = |vision: &Vision| {
        let seen = vision.sights.first().filter(|first| first.is_seen)?;
        let away = seen.judgement.as_ref().map(|it| format!(", {} cells away", it.distance));
        Some(format!("{}{}", reader.entity(seen.who).name, away.unwrap_or_default()))
    };
    let hearing = match reader.stat(entity, Stat::Hearing) {
        ..=0.0 => "none".into(),
        cells => format!("speech within {} cells, round walls", number(cells)),
    };
    let feelers = views::feelers(reader, id).enumerate().map(|(index, (_, content))| {
        html! {
            <>
                <dt>{ format!("Feeler {index}") }</dt>
                <dd><span class={classes!("content", content.name())}>{ content.name() }</span></dd>
            </>
        }
    });
    html! {
        <>
            <dl class="figures">
                if let Some(vision) = &vision {
                    <dt>{ "Vision" }</dt>
                    <dd>
                        { &vision.cone }
                        if vision.changes.is_empty() {
                            { vision.span.map(|span| line_link(store, span)) }
                        } else {
                            <div class="reasons">{ why::list(store, &vision.changes) }</div>
                        }
                    </dd>
                    <dt>{ "Nearest" }</dt>
                    <dd>{ nearest(vision).unwrap_or("nothing in sight".into()) }</dd>
                }
                if kind.has_hearing { <dt>{ "Hearing" }</dt><dd>{ hearing }</dd> }
                { for feelers }
            </dl>
            { sounds(store, id) }
            { vision.filter(|it| !it.sights.is_empty()).map(|vision| table(store, id, &vision)) }
        </>
    }
}

/// The latest sounds that it heard, or that were muffled away, each told once.
fn sounds(store: &Store, listener: EntityId) -> Html {
    let (model, mut told) = (store.model(), Vec::<Because>::new());
    let now = model.world().tick();
    for Line { tick, line, .. } in
        model.journal.lines(now).take_while(|it| it.tick + SOUND_TICKS > now)
    {
        let is_new = || told.iter().all(|it| it.text != line.sentence);
        if line.entity == Some(listener)
            && line.is_heard.is_some()
            && told.len() < MOST_SOUNDS
            && is_new()
        {
            let fact = Because::fact(line.sentence.clone(), None);
            told.push(Because { is_yes: line.is_heard, tick: Some(*tick), ..fact });
        }
    }
    html! {
        if !told.is_empty() {
            <section class="reasons" aria-label="Latest sounds"><h3>{ "Latest sounds" }</h3>{ why::list(store, &told) }</section>
        }
    }
}

fn table(store: &Store, viewer: EntityId, vision: &Vision) -> Html {
    html! {
        <>
            { why::moment(vision.is_of_last_look) }
            <table class="sights">
                <thead>
                    <tr>
                        <th>{ "Who" }</th>
                        <th class="number">{ "Cells" }</th>
                        <th>{ "Sight" }</th>
                        <th>{ "Why" }</th>
                    </tr>
                </thead>
                { for vision.sights.iter().map(|sight| rows(store, viewer, sight)) }
            </table>
            if vision.left_out > 0 { { empty(&format!("and {} more", vision.left_out)) } }
        </>
    }
}

fn rows(store: &Store, viewer: EntityId, sight: &SightView) -> Html {
    let model = store.model();
    let (reader, judgement) = (model.reader(), sight.judgement.as_ref());
    let check = match judgement.map(|it| it.verdict) {
        _ if sight.is_seen => "seen",
        Some(Verdict::OutOfRange) => "range",
        Some(Verdict::OutsideCone | Verdict::OutsideHeight) => "cone",
        Some(Verdict::Hidden { .. }) => "wall",
        Some(Verdict::InTheDark) => "dark",
        Some(Verdict::Unnoticed) => "noticing",
        _ => "not yet",
    };
    let screen = judgement.filter(|it| matches!(it.verdict, Verdict::Hidden { .. }));
    let details = sight.because(reader, viewer).details;
    html! {
        <tbody>
            <tr>
                <td>{ entity_link(store, reader, sight.who) }</td>
                <td class="number">{ judgement.map(|it| it.distance.clone()) }</td>
                <td>
                    <span class={classes!("verdict", sight.is_seen.then_some("yes"))}>
                        { icon(if sight.is_seen { "eye" } else { "close" }) }{ check }
                    </span>
                </td>
                <td class="why">
                    { judgement.map(|it| message(&it.how)) }
                    { screen.and_then(|it| it.span).map(|span| line_link(store, span)) }
                </td>
            </tr>
            if !details.is_empty() {
                <tr><td colspan="4" class="reasons">{ why::list(store, &details) }</td></tr>
            }
        </tbody>
    }
}
