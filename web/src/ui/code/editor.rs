//! A plain text area with clear ink, over a coloured copy of its text.

use std::rc::Rc;

use glassmind::Diagnostic;
use glassmind::unstable::base::Span;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDocument, HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::highlight::Highlighted;
use crate::model::{Action, Stop};

/// The part of the gutter in `code.css` that holds the numbers.
const GUTTER_PIXELS: i32 = 36;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: Rc<str>,
    pub diagnostics: Rc<[Diagnostic]>,
    /// The lines at which the selected actor's running stack is paused.
    pub running: Vec<u32>,
    /// The lines that have breakpoints.
    pub stops: Vec<u32>,
    pub revealed: Option<(Span, u32)>,
    /// None if the text may only be read.
    pub send: Option<Callback<Action>>,
}

#[component]
pub fn Editor(props: &Props) -> Html {
    let (scroller, area) = (use_node_ref(), use_node_ref());
    use_effect_with(props.revealed, {
        let (text, scroller, area) = (props.text.clone(), scroller.clone(), area.clone());
        move |revealed| {
            _ = revealed
                .and_then(|(span, _)| reveal(&text, span, &scroller.cast()?, &area.cast()?));
        }
    });
    let send = props.send.clone().unwrap_or_default();
    let oninput = send.reform(|event: InputEvent| {
        Action::Type(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let onkeydown =
        props.send.clone().map(|send| Callback::from(move |event| press(&event, &send)));
    // A click on a line's number has put the caret on that line.
    let onclick = Callback::from(move |event: MouseEvent| {
        let line = text_before_caret(&event.target_unchecked_into()).matches('\n').count() + 1;
        if event.offset_x() < GUTTER_PIXELS {
            send.emit(Action::ToggleBreakpoint(Stop::Line(line.to_string())));
        }
    });
    let label = if props.send.is_some() { "Scenario text" } else { "Library text" };
    html! {
        <div class="editor" ref={scroller}>
            <div class="sheet">
                <Highlighted text={props.text.clone()} diagnostics={props.diagnostics.clone()}
                    running={props.running.clone()} stops={props.stops.clone()} />
                <textarea ref={area} value={AttrValue::from(props.text.clone())} aria-label={label}
                    readonly={props.send.is_none()} {oninput} {onkeydown} {onclick}
                    spellcheck="false" autocapitalize="off" autocomplete="off" />
            </div>
        </div>
    }
}

/// Scrolls to a span and selects its first line. The browser counts in UTF-16.
fn reveal(text: &str, span: Span, scroller: &Element, area: &HtmlTextAreaElement) -> Option<()> {
    let (before, marked) =
        (text.get(..span.start as usize)?, text.get(span.bytes())?.lines().next().unwrap_or(""));
    let start = before.encode_utf16().count() as u32;
    area.focus()
        .and(area.set_selection_range(start, start + marked.encode_utf16().count() as u32))
        .ok()?;
    let selector = format!(".line:nth-child({})", before.matches('\n').count() + 1);
    let line: HtmlElement = scroller.query_selector(&selector).ok()??.unchecked_into();
    scroller.set_scroll_top(line.offset_top() - scroller.client_height() / 3);
    Some(())
}

fn press(event: &KeyboardEvent, send: &Callback<Action>) {
    let area: HtmlTextAreaElement = event.target_unchecked_into();
    match &*event.key() {
        _ if event.is_composing() => return,
        "Enter" if event.ctrl_key() || event.meta_key() => {
            send.emit(Action::Apply { restart: event.shift_key() });
        }
        "Enter" => insert(&format!("\n{}", indent_at_caret(&area))),
        // Escape leaves the field, so taking Tab does not trap the keyboard.
        "Tab" if !event.shift_key() => insert("  "),
        _ => return,
    }
    event.prevent_default();
}

fn text_before_caret(area: &HtmlTextAreaElement) -> String {
    let caret = area.selection_start().ok().flatten().unwrap_or(0) as usize;
    String::from_utf16_lossy(&area.value().encode_utf16().take(caret).collect::<Vec<_>>())
}

fn indent_at_caret(area: &HtmlTextAreaElement) -> String {
    let before = text_before_caret(area);
    let line = before.rsplit('\n').next().unwrap_or("");
    let deeper = if line.trim_end().ends_with('{') { "  " } else { "" };
    format!("{}{deeper}", &line[..line.len() - line.trim_start().len()])
}

/// Types text at the caret in the one way that keeps the browser's undo history.
fn insert(text: &str) {
    let _ = document().unchecked_into::<HtmlDocument>().exec_command_with_show_ui_and_value(
        "insertText",
        false,
        text,
    );
}
