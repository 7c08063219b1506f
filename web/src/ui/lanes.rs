//! Which goal held each watched actor over the whole run, with marks for what befell it.

use glassmind::EntityId;
use glassmind_lang::base::fingerprint;
use glassmind_studio::debug::{EventKind, Lane, Mark};
use yew::prelude::*;

use super::widgets::icon;
use super::{Store, use_store};
use crate::model::Action;

/// Of stretches or marks that would fall in one of this many slices, only the first is drawn.
const SLICES: f64 = 240.0;
const MARK_SLICES: f64 = 60.0;

#[component]
pub fn Lanes() -> Html {
    let store = use_store();
    let model = store.model();
    let lanes = model
        .watched()
        .filter_map(|id| Some(lane(&store, id, model.debugger.chronicle.lanes.get(&id)?)));
    html! { <div class="lanes" role="group" aria-label="Lanes">{ for lanes }</div> }
}

fn lane(store: &Store, id: EntityId, lane: &Lane) -> Html {
    let model = store.model();
    let (start, end, name) =
        (model.timeline.start(), model.timeline.end(), &*model.reader().entity(id).name);
    let share = |tick: u64| tick.saturating_sub(start) as f64 / (end - start).max(1) as f64;
    let mut holders: Vec<_> = lane.holders.iter().collect();
    holders.dedup_by_key(|(tick, _)| (share(*tick) * SLICES) as u32);
    let ends = holders.iter().skip(1).map(|next| next.0 - 1).chain([end]);
    let stretches = holders.iter().zip(ends).filter_map(|(&&(from, ref goal), to)| {
        let (goal, left) = (goal.as_deref()?, share(from - 1));
        let style = format!("left: {:.2}%; width: {:.2}%; --hue: {}", 100.0 * left, 100.0 * (share(to) - left), fingerprint(goal) % 360);
        Some(html! { <span class="stretch" {style} title={goal.to_owned()} onclick={store.on(Action::Seek(from))}>{ goal }</span> })
    });
    let mut marks: Vec<_> =
        lane.marks.iter().filter_map(|mark| Some((mark, symbol(mark.kind)?))).collect();
    marks.dedup_by_key(|(mark, _)| (share(mark.tick) * MARK_SLICES) as u32);
    let mark = |(mark, symbol): (&Mark, &'static str)| {
        html! {
            <span class={classes!("mark", symbol)} style={format!("left: {:.2}%", 100.0 * share(mark.tick))}
                title={mark.sentence.clone()} onclick={store.on(Action::Seek(mark.tick))}>
                { icon(symbol) }
            </span>
        }
    };
    let is_pinned = model.debugger.pinned.contains(&id);
    html! {
        <div class="lane" key={name}>
            <button aria-pressed={is_pinned.to_string()} aria-label={format!("Keep the lane of {name}")}
                title="Keep this lane when another actor is selected" onclick={store.on(Action::TogglePin(id))}>
                { icon("pin") }<span>{ name }</span>
            </button>
            <div class="track" style={format!("--now: {:.2}%", 100.0 * share(model.world().tick()))}>
                { for stretches }{ for marks.into_iter().map(mark) }
            </div>
        </div>
    }
}

fn symbol(kind: EventKind) -> Option<&'static str> {
    match kind {
        EventKind::Sighting => Some("eye"),
        EventKind::Speech => Some("speech"),
        EventKind::Harm | EventKind::Death => Some("bolt"),
        EventKind::Failure | EventKind::Error => Some("warning"),
        EventKind::LostSight | EventKind::Interruption => None,
    }
}
