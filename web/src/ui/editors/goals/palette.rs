//! The goals and actions to build with. One is clicked, or dragged to the board.

use std::rc::Rc;

use glassmind_ide::edit::PaletteStep;
use yew::prelude::*;

use crate::model::{BoardGesture, Change, GoalsChange, Opened, ShownGoals};
use crate::ui::editors::parts::Sender;
use crate::ui::widgets::{empty, typed};

/// As in `web/ts/board/pointer.ts`.
const DRAGGED_STEP: &str = "application/x-glassmind-step";

#[derive(Properties, PartialEq)]
pub struct PaletteProps {
    pub opened: Rc<Opened>,
    pub shown: Rc<ShownGoals>,
    /// The id and title of the box that a click adds to.
    pub onto: Option<(String, String)>,
    pub send: Sender,
}

#[component]
pub fn Palette(PaletteProps { opened, shown, onto, send }: &PaletteProps) -> Html {
    let query = use_state(String::new);
    let steps = use_memo(shown.clone(), |shown| {
        shown.chart().map(|chart| opened.scenario.palette(chart.goal())).unwrap_or_default()
    });
    let found = matching(&steps, &query);
    let add = |step: &PaletteStep| {
        let gesture = BoardGesture::AddStep(step.code.clone(), onto.clone().map(|it| it.0));
        Change::Goals(GoalsChange::Board(gesture))
    };
    let onsubmit = Callback::from({
        let (send, first) =
            (send.clone(), found.first().filter(|_| !query.is_empty()).map(|it| add(it)));
        move |event: SubmitEvent| {
            event.prevent_default();
            first.iter().for_each(|change| send.send(change.clone()));
        }
    });
    let mut group = "";
    let entry = |step: &&PaletteStep| {
        let is_first = std::mem::replace(&mut group, step.group) != step.group && query.is_empty();
        let code = step.code.clone();
        let ondragstart = move |event: DragEvent| {
            event.data_transfer().inspect(|data| drop(data.set_data(DRAGGED_STEP, &code)));
        };
        html! {
            <>
                if is_first { <h2>{ step.group }</h2> }
                <button draggable="true" title={format!("{}\n{}", step.code, step.help)}
                    onclick={send.on(add(step))} {ondragstart}>{ &step.label }</button>
            </>
        }
    };
    let entries: Html = found.iter().map(entry).collect();
    let has_states = shown.chart().is_some_and(|chart| chart.states().next().is_some());
    let setter = query.setter();
    html! {
        <div class="step-palette" role="group" aria-label="Palette">
            <form {onsubmit}>
                <input type="search" aria-label="Search the palette" placeholder="Search" autocomplete="off"
                    value={(*query).clone()} oninput={move |event: InputEvent| setter.set(typed(&event))} />
            </form>
            <p class="why">
                { match onto {
                    Some((_, title)) => format!("Click to add a step to {title}."),
                    None if has_states => "Click for a new state, or drag onto the chart.".into(),
                    None => "Click to add a step.".into(),
                } }
            </p>
            <div>{ entries }if found.is_empty() { { empty("Nothing matches.") } }</div>
        </div>
    }
}

/// By their words first, then by their code, and then by their help.
fn matching<'a>(steps: &'a [PaletteStep], sought: &str) -> Vec<&'a PaletteStep> {
    let plain = |text: &str| text.trim().to_lowercase().replace('_', " ");
    let sought = plain(sought);
    let rank = |step: &PaletteStep| {
        [&step.label, &step.code, &step.help].iter().position(|text| plain(text).contains(&sought))
    };
    (0..3).flat_map(|wanted| steps.iter().filter(move |step| rank(step) == Some(wanted))).collect()
}
