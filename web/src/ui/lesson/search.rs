//! The controls of a search that is shown cell by cell.

use yew::prelude::*;

use crate::model::{Desk, SearchStatus, Study, Tutor, TutorAction};
use crate::ui::GuestStore;
use crate::ui::widgets::{empty, icon_button, typed};

pub fn view(store: &GuestStore<Tutor>, desk: &Desk, label: &str) -> Html {
    let search = match &desk.sheet.search {
        Some(Ok(search)) => search,
        Some(Err(why)) => return empty(why),
        None => return html! {},
    };
    let (steps, total) = (search.steps, search.total);
    let show = |steps, runs_on| store.on(TutorAction::Study(Study::Expand(steps, runs_on)));
    let oninput = store.with(|event: InputEvent| {
        TutorAction::Study(Study::Expand(typed(&event).parse().unwrap_or(0), false))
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
                <p>{ progress(search) }</p>
            </div>
        </>
    }
}

fn progress(search: &SearchStatus) -> String {
    match (search.cost, search.next) {
        (Some(cost), _) => format!("Found a route that costs {cost:.1}."),
        (None, None) => "The frontier is empty, so there is no route.".into(),
        (None, Some((cost, 0.0))) => format!("Next: a cell that costs {cost:.1}"),
        (None, Some((cost, estimate))) => {
            format!("Next: {cost:.1} so far + {estimate:.1} estimated")
        }
    }
}
