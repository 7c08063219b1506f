//! The list of keys.

use yew::prelude::*;

/// Keys, and what they do.
type Shortcut = (&'static str, &'static str);

const GROUPS: &[(&str, &[Shortcut])] = &[
    (
        "Time",
        &[
            ("Space", "Play or pause"),
            (". ,", "Step one tick forward, back"),
            (";", "Step to the actor's next statement"),
            ("N", "Run to its next decision"),
            ("[ ]", "Slower, faster"),
            ("Shift R", "Reset the world"),
        ],
    ),
    (
        "The map",
        &[
            ("C", "Put a cursor on the map"),
            ("← ↑ ↓ →", "Move it; with Shift, by five"),
            ("Enter", "Click there"),
            ("Shift Enter", "Take hold, to drag or paint"),
            ("+ - 0", "Zoom in, zoom out, fit"),
            ("B", "Show only what the actor believes"),
        ],
    ),
    (
        "The player",
        &[
            ("W A S D", "Walk; the arrow keys do too"),
            ("E Q G F", "Take, put down, give, attack"),
            ("T", "Speak"),
            ("1 … 9", "The scenario's own commands"),
        ],
    ),
    (
        "Editing",
        &[
            ("Ctrl Z", "Undo; Ctrl Y redoes"),
            ("Ctrl D", "Duplicate, in the Map view"),
            ("Delete", "Delete, in the Map view"),
            ("↑ ↓", "Nudge a number; with Shift, by ten"),
        ],
    ),
    (
        "The text",
        &[
            ("Ctrl Enter", "Apply it"),
            ("Ctrl Space", "List what fits here"),
            ("F1 F12 F2", "Explain, find or rename a name"),
            ("F8 F9", "Next problem; set a breakpoint"),
            ("Shift Alt F", "Format it"),
        ],
    ),
    (
        "Anywhere",
        &[
            ("Tab", "Go to the next control"),
            ("Esc", "Stop aiming, or leave a field"),
            ("L", "Open the lessons"),
            ("?", "Show this list"),
        ],
    ),
];

pub fn view() -> Html {
    html! {
        <div class="shortcuts" tabindex="0" role="group" aria-label="Keys">
            for (title, shortcuts) in GROUPS {
                <div>
                    <h3>{ *title }</h3>
                    <dl>{ for shortcuts.iter().map(row) }</dl>
                </div>
            }
        </div>
    }
}

fn row(&(keys, meaning): &Shortcut) -> Html {
    html! {
        <>
            <dt>{ for keys.split(' ').map(|key| html! { <kbd>{ key }</kbd> }) }</dt>
            <dd>{ meaning }</dd>
        </>
    }
}
