//! What the dialog says of an import: what is amiss, and what it would make or change.

use glassmind_import::base_name;
use glassmind_import::session::Preview;
use glassmind_lang::base::words::capital;
use yew::prelude::*;

use crate::ui::widgets::{icon, message};

fn sentence(text: &str) -> Html {
    message(&(capital(text) + "."))
}

pub fn warnings(problem: Option<&str>, preview: Option<&Preview>) -> Html {
    let boxed = |class: &'static str, text: Html| html! { <p {class}>{ icon("warning") }<span>{ text }</span></p> };
    let Some(preview) = preview.filter(|_| problem.is_none()) else {
        return problem.map(|it| boxed("problem", message(it))).unwrap_or_default();
    };
    let missing: Vec<_> = preview.missing.iter().map(|path| base_name(path)).collect();
    let (files, them) = (missing.join("`, `"), if missing.len() == 1 { "it" } else { "them" });
    let missing = (!missing.is_empty()).then(|| {
        format!("this map needs `{files}`. Add or drop {them}, or walls and objects may be missed")
    });
    missing.iter().chain(&preview.cautions).map(|text| boxed("caution", sentence(text))).collect()
}

pub fn summary(preview: &Preview) -> Html {
    let has_walls = preview.plot.has_walls();
    let walls = match (has_walls, preview.is_guess) {
        (true, true) => format!("guessed {}", preview.walls),
        (true, false) => preview.walls.clone(),
        (false, true) => "nothing in this map marks walls".into(),
        (false, false) => "no walls are picked".into(),
    };
    let lines = |class: &'static str, all: &[String]| {
        all.iter().map(|text| html! { <p {class}>{ sentence(text) }</p> }).collect::<Html>()
    };
    html! {
        <div class="outcome" aria-live="polite" tabindex="0">
            { lines("caution", &preview.changes.warnings()) }
            { lines("change", &preview.summary) }
            if !preview.plot.choices.is_empty() {
                <p class={if !has_walls { "caution" } else if preview.is_update { "why" } else { "" }}>{ sentence(&walls) }</p>
            }
            { lines("why", &preview.notes) }
            <p class="why">{ "Tick layers or tiles to make them walls or other terrain, or click them in the picture." }</p>
        </div>
    }
}
