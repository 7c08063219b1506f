use glassmind_studio::debug::EventKind;
use yew::prelude::*;

use crate::model::{DebugBrief, Pane, PaneAction, Stop};
use crate::ui::use_guest;
use crate::ui::widgets::{Entry, icon_button, menu, message, setter};

/// A sort that is typed: its name, an example, and what it makes of the text.
type Typed = (&'static str, &'static str, fn(String) -> Stop);

const TYPED: [Typed; 3] = [
    ("Condition", "self.hp < 5", Stop::Condition),
    ("Goal or state", "chase, or patrol.walking", Stop::Enter),
    ("Line", "12, or guards.glass:12", Stop::Line),
];

#[component]
pub fn Breakpoints() -> Html {
    let (store, sort) = (use_guest::<Pane<DebugBrief>>(), use_state(|| 0));
    let row = |(index, breakpoint): (usize, &String)| {
        html! {
            <li>
                <span>{ "Stop when " }{ message(breakpoint) }</span>
                { icon_button("close", "Remove this breakpoint", "", store.on(PaneAction::RemoveBreakpoint(index))) }
            </li>
        }
    };
    let sorts = TYPED.iter().map(|sort| sort.0.to_owned()).chain(["Event".into()]);
    let events = EventKind::ALL.iter().map(|(_, words)| format!("It {words}"));
    let on_event = store
        .with(|index: usize| PaneAction::ToggleBreakpoint(Stop::Event(EventKind::ALL[index].0)));
    html! {
        <>
            <ul class="removable">{ for store.model().brief.iter().flat_map(|it| &it.breakpoints).enumerate().map(row) }</ul>
            <div class="tools">
                { menu("Sort of breakpoint", sorts, Some(*sort), &setter(&sort)) }
                if let Some(&(_, example, stop)) = TYPED.get(*sort) {
                    <Entry label="New breakpoint" {example} button="Set"
                        submit={store.with(move |text| PaneAction::ToggleBreakpoint(stop(text)))} />
                } else {
                    { menu("Choose an event…", events, None, &on_event) }
                }
            </div>
        </>
    }
}
