//! Colours a text by the core's own parser.

use std::rc::Rc;

use glassmind::Diagnostic;
use glassmind::unstable::syntax::{self, Syntax, Token};
use yew::prelude::*;

/// A longer text is shown in one colour, so that typing stays quick.
const MOST_BYTES: usize = 100_000;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: Rc<str>,
    pub diagnostics: Rc<[Diagnostic]>,
}

#[component]
pub fn Highlighted(Props { text, diagnostics }: &Props) -> Html {
    let numbers: String = (1..=text.split('\n').count()).map(|line| format!("{line}\n")).collect();
    let piece = |(class, text): (&'static str, String)| {
        if class.is_empty() {
            text.into()
        } else {
            html! { <span {class}>{ text }</span> }
        }
    };
    html! {
        <>
            <pre class="gutter" aria-hidden="true">{ numbers }</pre>
            <pre class="ink" aria-hidden="true">{ for runs(text, diagnostics).into_iter().map(piece) }{ "\n" }</pre>
        </>
    }
}

/// The text in stretches of one style.
fn runs(text: &str, diagnostics: &[Diagnostic]) -> Vec<(&'static str, String)> {
    if text.len() > MOST_BYTES {
        return vec![("", text.into())];
    }
    let mut runs: Vec<(_, String)> = Vec::new();
    for token in
        syntax::parse(text).root.descendants_with_tokens().filter_map(|part| part.into_token())
    {
        let start = usize::from(token.text_range().start());
        let is_marked = token.kind() != Syntax::MapRows
            && diagnostics.iter().any(|found| found.bytes().contains(&start));
        let class = if is_marked && !token.kind().is_trivia() { "marked" } else { class(&token) };
        match runs.last_mut() {
            Some((last, run)) if *last == class || token.kind() == Syntax::Space => {
                run.push_str(token.text())
            }
            _ => runs.push((class, token.text().into())),
        }
    }
    runs
}

fn class(token: &Token) -> &'static str {
    let is_called = || {
        token
            .parent()
            .and_then(|name| name.next_sibling())
            .is_some_and(|next| matches!(next.kind(), Syntax::Args | Syntax::Params))
    };
    match token.kind() {
        Syntax::Keyword => "keyword",
        Syntax::Comment => "comment",
        Syntax::Digits => "digits",
        Syntax::OpenQuote | Syntax::Characters | Syntax::CloseQuote | Syntax::MapRows => "quoted",
        Syntax::Word if is_called() => "called",
        _ => "",
    }
}
