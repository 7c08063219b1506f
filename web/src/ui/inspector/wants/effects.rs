//! Each effect in plain English, and the controls that add and remove them.

use glassmind::EntityId;
use glassmind_studio::views::EffectView;

use yew::prelude::*;

use crate::model::Action;
use crate::ui::use_store;
use crate::ui::widgets::{Entry, icon, icon_button, menu};

#[derive(Properties, PartialEq)]
pub struct EffectsProps {
    pub id: EntityId,
    pub effects: Vec<EffectView>,
}

#[component]
pub fn Effects(&EffectsProps { id, ref effects }: &EffectsProps) -> Html {
    let store = use_store();
    let row = |effect: &EffectView| {
        html! {
            <li class={classes!(effect.is_active.then_some("on"))}>
                <span title={if effect.is_active { "Its predicate holds" } else { "Its predicate does not hold" }}>
                    { icon(if effect.is_active { "check" } else { "circle" }) }
                </span>
                <p>
                    <button class="link code" title="Show its line" onclick={store.on(Action::Reveal(effect.span))}>{ &*effect.name }</button>
                    if let Some(from) = &effect.from { <span class="count">{ format!("from {from}") }</span> }
                    <br />{ &effect.sentence }
                </p>
                if effect.is_own {
                    { icon_button("close", "Remove this effect", "", store.on(Action::SetEffect(id, effect.name.to_string(), false))) }
                }
            </li>
        }
    };
    let model = store.model();
    let declared = model.reader().program.effects.iter().map(|effect| &effect.name);
    let lacking: Vec<_> = declared
        .filter(|name| effects.iter().all(|effect| !effect.is_own || effect.name != **name))
        .map(ToString::to_string)
        .collect();
    let grant = store.with({
        let lacking = lacking.clone();
        move |index: usize| {
            Action::SetEffect(id, lacking.get(index).cloned().unwrap_or_default(), true)
        }
    });
    html! {
        <>
            <ul class="effects">{ for effects.iter().map(row) }</ul>
            <div class="tools">
                if !lacking.is_empty() { { menu("Add an effect…", lacking.into_iter(), None, &grant) } }
                <Entry label="A new effect" example="while hp < 50%, gain speed * 2" button="Add"
                    submit={store.with(move |rule| Action::AddEffect(id, rule))} />
            </div>
        </>
    }
}
