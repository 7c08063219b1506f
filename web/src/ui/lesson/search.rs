//! The controls of a search that is shown cell by cell.

use glassmind::unstable::lessons::Search;
use yew::prelude::*;

use crate::model::{Action, Sitting, Study};
use crate::ui::Store;
use crate::ui::widgets::{empty, icon_button, typed};

pub fn view(store: &Store, sitting: &Sitting, label: &str) -> Html {
    let (search, total) = match sitting.sweep.as_ref().map(|it| it.now(store.model().world())) {
        Some(Ok(now)) => now,
        Some(Err(why)) => return empty(&why),
        None => return html! {},
    };
    let steps = search.expanded.len();
    let show = |steps, runs_on| store.on(Action::Study(Study::Expand(steps, runs_on)));
    let oninput = store.with(|event: InputEvent| {
        Action::Study(Study::Expand(typed(&event).parse().unwrap_or(0), false))
    });
    html! {
        <>
            <label class="slider">
                <span>{ label }</span><b aria-hidden="true">{ format!("{steps} of {total}") }</b>
                <input type="range" min="0" max={total.to_string()} value={steps.to_string()} {oninput} />
            </label>
            <div class="searching">
                { icon_button("reset", "Run the search again", "", show(0, true)) }
                { icon_button("back", "One cell fewer", "", show(steps.saturating_sub(1), false)) }
                { icon_button("step", "Expand one cell", "", show(steps + 1, false)) }
                <p>{ progress(&search) }</p>
            </div>
        </>
    }
}

fn progress(search: &Search) -> String {
    match (search.cost(), search.next().map(|cell| search.marks[&cell])) {
        (Some(cost), _) => format!("Found a route that costs {cost:.1}."),
        (None, None) => "The frontier is empty, so there is no route.".into(),
        (None, Some(next)) if next.estimate == 0.0 => {
            format!("Next: a cell that costs {:.1}", next.cost)
        }
        (None, Some(next)) => {
            format!("Next: {:.1} so far + {:.1} estimated", next.cost, next.estimate)
        }
    }
}
