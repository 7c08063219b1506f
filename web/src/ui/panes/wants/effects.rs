//! Each effect in plain English, and the controls that add and remove them.

use glassmind_studio::views::EffectView;
use yew::prelude::*;

use crate::model::{Pane, PaneAction, WantsBrief};
use crate::ui::GuestStore;
use crate::ui::widgets::{Entry, icon, icon_button, menu};

pub fn view(store: &GuestStore<Pane<WantsBrief>>, brief: &WantsBrief) -> Html {
    let (id, effects) = (brief.id, &brief.view.effects);
    let row = |effect: &EffectView| {
        html! {
            <li class={classes!(effect.is_active.then_some("on"))}>
                <span title={if effect.is_active { "Its predicate holds" } else { "Its predicate does not hold" }}>
                    { icon(if effect.is_active { "check" } else { "circle" }) }
                </span>
                <p>
                    <button class="link code" title="Show its line" onclick={store.on(PaneAction::Reveal(effect.span))}>{ &*effect.name }</button>
                    if let Some(from) = &effect.from { <span class="count">{ format!("from {from}") }</span> }
                    <br />{ &effect.sentence }
                </p>
                if effect.is_own {
                    { icon_button("close", "Remove this effect", "", store.on(PaneAction::SetEffect(id, effect.name.to_string(), false))) }
                }
            </li>
        }
    };
    let lacking: Vec<_> = (brief.declared.iter())
        .filter(|name| effects.iter().all(|effect| !effect.is_own || effect.name != **name))
        .map(ToString::to_string)
        .collect();
    let grant = store.with({
        let lacking = lacking.clone();
        move |index: usize| {
            PaneAction::SetEffect(id, lacking.get(index).cloned().unwrap_or_default(), true)
        }
    });
    html! {
        <>
            <ul class="effects">{ for effects.iter().map(row) }</ul>
            <div class="tools">
                if !lacking.is_empty() { { menu("Add an effect…", lacking.into_iter(), None, &grant) } }
                <Entry label="A new effect" example="while hp < 50%, gain speed * 2" button="Add"
                    submit={store.with(move |rule| PaneAction::AddEffect(id, rule))} />
            </div>
        </>
    }
}
