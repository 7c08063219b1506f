//! Who is in the world, and which overlays are on.

use glassmind::world::{Entity, Role};
use glassmind_lang::base::Sorting;
use glassmind_studio::views;
use yew::prelude::*;

use super::use_store;
use super::widgets::{portrait, setter, typed};
use crate::model::{Action, Art, Overlay};

/// A longer list is cut short, and gets a search field.
const MOST_ROWS: usize = 40;

#[component]
pub fn Roster() -> Html {
    let (store, search) = (use_store(), use_state(String::new));
    let model = store.model();
    let (reader, wanted) = (model.reader(), search.to_lowercase());
    let row = |entity: &Entity| {
        let doing = match entity.carrier {
            Some(carrier) => Some(format!("with {}", reader.entity(carrier).name)),
            None if !entity.is_alive() => Some("dead".into()),
            None if entity.role == Role::Player => Some("player".into()),
            None => views::caption(reader, entity.id),
        };
        html! {
            <li key={&*entity.name}>
                <button aria-pressed={(model.selected == Some(entity.id)).to_string()}
                    onclick={store.on(Action::Select(entity.id))}>
                    { portrait(reader, entity.id) }
                    <span class="name">{ &*entity.name }</span>
                    <span class="doing">{ doing }</span>
                </button>
            </li>
        }
    };
    let group = |title: &'static str, creatures: bool| {
        let fits = |entity: &&Entity| {
            reader.kind(entity.id).is_creature() == creatures
                && (wanted.is_empty() || entity.name.to_lowercase().contains(&wanted))
        };
        let mut members: Vec<_> = reader.state.entities.present().filter(fits).collect();
        members.order_by_key(|entity| entity.role == Role::Extra);
        html! {
            if !members.is_empty() {
                <h2>{ title }<span class="count">{ members.len() }</span></h2>
                <ul>{ for members.iter().take(MOST_ROWS).map(|entity| row(entity)) }</ul>
                if members.len() > MOST_ROWS {
                    <p class="empty">{ format!("and {} more", members.len() - MOST_ROWS) }</p>
                }
            }
        }
    };
    let overlay = |(overlay, name): (Overlay, &'static str)| {
        let name = match (overlay, model.art) {
            (Overlay::Art, Art::None | Art::Missing) => return Html::default(),
            (Overlay::Art, Art::Unsaved) => "Art, not saved",
            _ => name,
        };
        html! {
            <label>
                <input type="checkbox" checked={model.overlays.shows(overlay)}
                    onchange={store.on(Action::Toggle(overlay))} />
                { name }
            </label>
        }
    };
    let oninput = setter(&search).reform(|event: InputEvent| typed(&event));
    html! {
        <nav class="roster" aria-label="Entities and overlays">
            <div class="entities">
                if reader.state.entities.all().len() > MOST_ROWS || !search.is_empty() {
                    <input type="search" placeholder="Find by name" aria-label="Find by name"
                        {oninput} />
                }
                { group("Actors", true) }
                { group("Things", false) }
            </div>
            <fieldset class="overlays">
                <legend>{ "Overlays" }</legend>
                { for Overlay::ALL.into_iter().filter(|it| it.0.is_of_use(reader)).map(overlay) }
            </fieldset>
        </nav>
    }
}
