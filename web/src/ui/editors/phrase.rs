//! Rows of words and slots.

use glassmind_ide::edit::{MenuTarget, Piece, Row, Slot, Tone};
use yew::prelude::*;

use super::dial::Number;
use super::parts::{Sender, tool};
use crate::ui::widgets::icon;

/// With no sender, it is only to be read.
pub fn pieces(pieces: &[Piece], send: Option<&Sender>) -> Html {
    let mut label = String::new();
    let piece = |piece: &Piece| match piece {
        Piece::Word(word) => {
            if word.contains(char::is_alphabetic) {
                label = word.trim_matches(|c: char| !c.is_alphabetic()).into();
            }
            word.into()
        }
        Piece::Slot(part) => {
            if part.dial.is_none() {
                label.clone_from(&part.text);
            }
            slot(part, &label, send)
        }
    };
    html! { <span class="phrase">{ pieces.iter().map(piece).collect::<Html>() }</span> }
}

fn slot(slot: &Slot, label: &str, send: Option<&Sender>) -> Html {
    let (class, figure) = match slot.tone {
        Tone::Name => ("slot", None),
        Tone::Call => ("slot call", None),
        Tone::Keyword => ("slot word", None),
        Tone::Literal => ("slot literal", None),
        Tone::Pin => ("slot", Some("place")),
        Tone::More => ("slot", Some("plus")),
    };
    match (send, &slot.dial) {
        (None, _) if figure.is_some() => Html::default(),
        (None, _) => html! { <span {class}>{ &slot.text }</span> },
        (Some(send), Some(dial)) => html! {
            <Number label={label.to_owned()} reading={slot.text.clone()} dial={dial.clone()}
                target={slot.target.clone()} send={send.clone()} />
        },
        (Some(send), None) => html! {
            <button {class} aria-haspopup="dialog" aria-label={figure.map(|_| slot.text.clone())}
                onclick={send.ask(slot.target.clone())}>
                { figure.map_or_else(|| Html::from(&slot.text), icon) }
            </button>
        },
    }
}

pub fn row(row: &Row, is_running: bool, send: Option<&Sender>) -> Html {
    html! {
        <div class="step" style={format!("--depth: {}", row.depth)} aria-current={is_running.then_some("step")}>
            { pieces(&row.pieces, send) }
            if row.is_never_reached() {
                <span class="remark stranded" title="A line above this one always leaves first">
                    { icon("warning") }{ "never reached" }
                </span>
            }
            if !row.comment.is_empty() { <span class="remark" title={row.comment.clone()}>{ icon("speech") }</span> }
            if let Some(send) = send {
                if let Some(block) = &row.block {
                    { tool("icon-button", "plus", "Add a step inside", send.ask(MenuTarget::Add(block.clone()))) }
                }
                { tool("icon-button", "more", "Options for this line", send.ask(MenuTarget::Line(row.node.clone()))) }
            }
        </div>
    }
}
