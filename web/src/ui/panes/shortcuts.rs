//! The list of keys.

use yew::prelude::*;

use crate::keys::Layout;
use crate::keys::Shortcut::{self, *};
use crate::model::Pane;
use crate::ui::GuestStore;

/// Keys, and what they do.
type KeyRow = (String, &'static str);

fn groups(layout: Layout) -> [(&'static str, Vec<KeyRow>); 6] {
    let keys = |shortcuts: &[Shortcut]| {
        shortcuts.iter().map(|shortcut| shortcut.keys(layout)).collect::<Vec<_>>().join(" ")
    };
    let time = vec![
        (keys(&[TogglePlay]), "Play or pause"),
        (keys(&[Step, StepBack]), "Step one tick forward, back"),
        (keys(&[NextStatement]), "Step to the actor's next statement"),
        (keys(&[NextDecision]), "Run to its next decision"),
        (keys(&[Slower, Faster]), "Slower, faster"),
        (keys(&[Reset]), "Reset the world"),
    ];
    let map = vec![
        (keys(&[Cursor]), "Put a cursor on the map"),
        ("← ↑ ↓ →".into(), "Move it; with Shift, by five"),
        ("Enter".into(), "Click there"),
        ("Shift Enter".into(), "Take hold, to drag or paint"),
        (keys(&[ZoomIn, ZoomOut, Fit]), "Zoom in, zoom out, fit"),
        (keys(&[Belief]), "Show only what the actor believes"),
    ];
    let player = vec![
        (layout.walking_keys(), "Walk; the arrow keys do too"),
        (keys(&[Take, PutDown, Give, Attack]), "Take, put down, give, attack"),
        (keys(&[Speak]), "Speak"),
        ("1 … 9".into(), "The scenario's own commands"),
    ];
    let editing = vec![
        (keys(&[Undo]), "Undo; Ctrl Y redoes"),
        (keys(&[Duplicate]), "Duplicate, in the Map view"),
        (keys(&[Delete]), "Delete, in the Map view"),
        ("↑ ↓".into(), "Nudge a number; with Shift, by ten"),
    ];
    let text = vec![
        ("Ctrl Enter".into(), "Apply it"),
        ("Ctrl Space".into(), "List what fits here"),
        ("F1 F12 F2".into(), "Explain, find or rename a name"),
        ("F8 F9".into(), "Next problem; set a breakpoint"),
        ("Shift Alt F".into(), "Format it"),
    ];
    let anywhere = vec![
        ("Tab".into(), "Go to the next control"),
        (keys(&[Cancel]), "Stop aiming, or leave a field"),
        (keys(&[Lessons]), "Open the lessons"),
        (keys(&[ListKeys]), "Show this list"),
    ];
    [
        ("Time", time),
        ("The map", map),
        ("The player", player),
        ("Editing", editing),
        ("The text", text),
        ("Anywhere", anywhere),
    ]
}

pub fn view(store: &GuestStore<Pane<Layout>>) -> Html {
    let Some(layout) = store.model().brief else { return html! {} };
    html! {
        <div class="shortcuts" tabindex="0" role="group" aria-label="Keys">
            for (title, rows) in groups(layout) {
                <div>
                    <h3>{ title }</h3>
                    <dl>{ for rows.iter().map(row) }</dl>
                </div>
            }
        </div>
    }
}

fn row((keys, meaning): &KeyRow) -> Html {
    html! {
        <>
            <dt>{ for keys.split(' ').map(|key| html! { <kbd>{ key }</kbd> }) }</dt>
            <dd>{ *meaning }</dd>
        </>
    }
}
