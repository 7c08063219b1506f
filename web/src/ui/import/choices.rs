//! The lists in which the user picks a level, and the layers and tiles that are walls.

use glassmind_import::WallSource;
use glassmind_import::session::{Choice, Preview, Request};
use yew::prelude::*;

use super::picture::tint;
use crate::ui::widgets::menu;

pub fn view(preview: &Preview, ask: &Callback<Request>) -> Html {
    let levels = preview.levels.clone();
    let choose = ask.reform(move |index: usize| Request::Level(levels[index].clone()));
    let list = |legend: &'static str, of_layers: bool| {
        let choices = preview.choices.iter().enumerate();
        let rows: Vec<_> = choices
            .filter(|(_, choice)| matches!(choice.source, WallSource::Layer(_)) == of_layers)
            .map(|(index, choice)| row(index, choice, ask))
            .collect();
        html! { if !rows.is_empty() { <fieldset><legend>{ legend }</legend>{ rows }</fieldset> } }
    };
    html! {
        <div class="choices">
            if preview.levels.len() > 1 {
                <label class="level">
                    <span>{ "Level" }</span>
                    { menu("Level", preview.levels.iter().cloned(), Some(preview.level), &choose) }
                </label>
            }
            { list("Layers that are walls", true) }
            { list("Tiles that are walls", false) }
        </div>
    }
}

fn row(index: usize, choice: &Choice, ask: &Callback<Request>) -> Html {
    let (source, [red, green, blue, opacity]) = (choice.source, tint(index, false));
    html! {
        <label title={choice.label.clone()}>
            <input type="checkbox" checked={choice.is_wall} disabled={choice.count == 0}
                onchange={ask.reform(move |_| Request::Toggle(source))} />
            if matches!(source, WallSource::Tile(_)) {
                <i style={format!("--tint: #{red:02x}{green:02x}{blue:02x}{opacity:02x}")} />
            }
            <span>{ &*choice.label }</span>
            <small>{ choice.count }</small>
        </label>
    }
}
