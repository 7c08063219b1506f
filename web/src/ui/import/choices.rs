//! The lists in which the user picks a level, the kinds to use, and what layers and tiles are.

use glassmind::Terrain;
use glassmind_import::Material;
use glassmind_import::session::{Choice, Preview, Request};
use yew::prelude::*;

use super::picture::tint;
use crate::ui::widgets::menu;

const TERRAINS: [(Terrain, &str); 5] = [
    (Terrain::Wall, "Wall"),
    (Terrain::Block, "Block"),
    (Terrain::Bush, "Bush"),
    (Terrain::Water, "Water"),
    (Terrain::Floor, "Floor"),
];

pub fn view(preview: &Preview, ask: &Callback<Request>) -> Html {
    let levels = preview.levels.clone();
    let choose = ask.reform(move |index: usize| Request::Level(levels[index].clone()));
    let choices = &preview.plot.choices;
    let rows = |fits: &dyn Fn(&Choice) -> bool| -> Vec<Html> {
        choices
            .iter()
            .enumerate()
            .filter(|it| fits(it.1))
            .map(|(at, it)| row(at, it, ask))
            .collect()
    };
    let list = |legend: &'static str, rows: Vec<Html>| {
        html! { if !rows.is_empty() { <fieldset><legend>{ legend }</legend>{ rows }</fieldset> } }
    };
    let sure = |of_layers| {
        rows(&|it| it.doubt.is_none() && matches!(it.material, Material::Layer(_)) == of_layers)
    };
    let include = |(path, is_on): &(String, bool)| {
        let request = Request::Include(path.clone(), !is_on);
        html! {
            <div class="choice"><label>
                <input type="checkbox" checked={*is_on} onchange={ask.reform(move |_| request.clone())} />
                <span>{ &**path }</span>
            </label></div>
        }
    };
    let doubts = rows(&|it| it.doubt.is_some());
    html! {
        <div class="choices">
            if preview.levels.len() > 1 {
                <label class="level">
                    <span>{ "Level" }</span>
                    { menu("Level", preview.levels.iter().cloned(), Some(preview.level), &choose) }
                </label>
            }
            if !doubts.is_empty() {
                <fieldset class={classes!("doubts", choices.iter().any(Choice::is_unsettled).then_some("unsettled"))}>
                    <legend>{ "Check these" }</legend>
                    { doubts }
                    <button class="button" disabled={!choices.iter().any(Choice::is_unsettled)}
                        onclick={ask.reform(|_| Request::Agree)}>{ "These are right" }</button>
                </fieldset>
            }
            { list("Use the kinds in", preview.includes.iter().map(include).collect()) }
            { list("Layers", sure(true)) }
            { list("Tiles and values", sure(false)) }
        </div>
    }
}

fn row(index: usize, choice: &Choice, ask: &Callback<Request>) -> Html {
    let (material, flip) = (choice.material, choice.flip());
    let chosen = TERRAINS.iter().position(|it| Some(it.0) == choice.terrain);
    let [red, green, blue, opacity] = tint(index, false);
    let colour = match chosen {
        Some(at) => format!("var(--{})", TERRAINS[at].1.to_lowercase()),
        None => format!("#{red:02x}{green:02x}{blue:02x}{opacity:02x}"),
    };
    let choose = ask.reform(move |at: usize| Request::Pick(material, Some(TERRAINS[at].0)));
    html! {
        <div class="choice">
            <label title={choice.label.clone()}>
                <input type="checkbox" checked={chosen.is_some()} disabled={choice.count == 0}
                    onchange={ask.reform(move |_| Request::Pick(material, flip))} />
                if matches!(material, Material::Tile(_)) { <i style={format!("background: {colour}")} /> }
                <span>{ &*choice.label }</span>
                <small>{ choice.count }</small>
            </label>
            if chosen.is_some() {
                { menu(&format!("Terrain of {}", choice.label), TERRAINS.iter().map(|it| it.1.into()), chosen, &choose) }
            }
            if let Some((reason, _)) = &choice.doubt {
                <p class="why">{ if choice.is_unsettled() { format!("It {reason}.") } else { "Settled.".into() } }</p>
            }
        </div>
    }
}
