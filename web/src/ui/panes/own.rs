//! The user's scenarios, each of which can be opened, renamed, duplicated, downloaded or deleted.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::model::{OwnScenario, Pane, PaneAction};
use crate::ui::widgets::icon;
use crate::ui::world::art;
use crate::ui::{GuestStore, archive, use_guest};

type OwnList = Pane<Vec<OwnScenario>>;

pub fn view(store: &GuestStore<OwnList>) -> Html {
    let row = |it: &OwnScenario| html! { <OwnRow key={&*it.id} scenario={it.clone()} /> };
    let pane = store.model();
    html! { <ul class="own" aria-label="Your scenarios">{ for pane.brief.iter().flatten().map(row) }</ul> }
}

#[derive(Properties, PartialEq)]
struct OwnRowProps {
    scenario: OwnScenario,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Listed,
    Renaming,
    Deleting,
}

#[component]
fn OwnRow(OwnRowProps { scenario }: &OwnRowProps) -> Html {
    let (store, mode, focus) = (use_guest::<OwnList>(), use_state(|| None), use_node_ref());
    let OwnScenario { id, title, name, project, age, is_open } = scenario;
    // What had the focus is gone once the mode changes.
    use_effect_with((*mode, focus.clone()), |(mode, focus)| {
        if let Some(control) = mode.and(focus.cast::<HtmlInputElement>()) {
            let _ = control.focus();
            if *mode == Some(Mode::Renaming) {
                control.select();
            }
        }
    });
    let enter = |next: Mode| {
        let mode = mode.setter();
        Callback::from(move |_: MouseEvent| mode.set(Some(next)))
    };
    let tool = |name: &str, verb: &'static str, onclick: Callback<MouseEvent>| {
        html! {
            <button class="icon-button" title={verb} aria-label={format!("{verb} {title}")} {onclick}>
                { icon(name) }
            </button>
        }
    };
    let rename = store.with({
        let (id, field, mode) = (id.clone(), focus.clone(), mode.setter());
        move |event: SubmitEvent| {
            event.prevent_default();
            let title = field.cast::<HtmlInputElement>().map(|field| field.value());
            mode.set(Some(Mode::Listed));
            PaneAction::Rename { id: id.clone(), title: title.unwrap_or_default().trim().into() }
        }
    });
    let download = Callback::from({
        let name = if name.is_empty() { title } else { name };
        let (name, project, store) = (name.clone(), project.clone(), store.clone());
        move |_| archive::download(&name, &project, store.with(PaneAction::Complain))
    });
    let delete = store.with({
        let (id, project) = (id.clone(), project.clone());
        move |_| {
            art::forget(&project);
            PaneAction::Delete(id.clone())
        }
    });
    let content = match mode.unwrap_or(Mode::Listed) {
        Mode::Listed => html! {
            <>
                <button ref={focus} class="open" onclick={store.on(PaneAction::OpenOwn(id.clone()))}>
                    <strong>{ title }</strong>
                    if let Some(age) = *age {
                        <span class="why">{ ago(age) }</span>
                    } else {
                        <span class="why problem">{ "not saved: download it" }</span>
                    }
                </button>
                { tool("rename", "Rename", enter(Mode::Renaming)) }
                { tool("duplicate", "Duplicate", store.on(PaneAction::Duplicate(id.clone()))) }
                { tool("download", "Download", download) }
                { tool("bin", "Delete", enter(Mode::Deleting)) }
            </>
        },
        Mode::Renaming => html! {
            <form onsubmit={rename}>
                <input ref={focus} aria-label="Title" required=true value={title.clone()} />
                <button class="button primary">{ "Rename" }</button>
                <button class="button" type="button" onclick={enter(Mode::Listed)}>{ "Cancel" }</button>
            </form>
        },
        Mode::Deleting => html! {
            <div>
                <span>{ "Delete " }<strong>{ title }</strong>{ " for good?" }</span>
                <button class="button problem" onclick={delete}>{ "Delete" }</button>
                <button ref={focus} class="button" onclick={enter(Mode::Listed)}>{ "Keep it" }</button>
            </div>
        },
    };
    html! { <li aria-current={is_open.then_some("true")}>{ content }</li> }
}

fn ago(milliseconds: f64) -> String {
    let minutes = (milliseconds / 60_000.0) as u64;
    match minutes {
        0 => "edited just now".into(),
        1..120 => format!("edited {minutes} min ago"),
        120..2880 => format!("edited {} hours ago", minutes / 60),
        _ => format!("edited {} days ago", minutes / 1440),
    }
}
