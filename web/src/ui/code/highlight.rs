//! Colours a text by the core's own parser.

use std::rc::Rc;

use glassmind::unstable::syntax::{self, Syntax, Token};
use glassmind::{Diagnostic, Severity};
use yew::prelude::*;

/// A longer text is shown in one colour, so that typing stays quick.
const MOST_BYTES: usize = 100_000;

/// A class, and the text that has it.
type Run = (&'static str, String);

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: Rc<str>,
    pub diagnostics: Rc<[Diagnostic]>,
    pub running: Vec<u32>,
    pub stops: Vec<u32>,
}

/// Each line is a block, so that its number and its band follow it when it wraps.
#[component]
pub fn Highlighted(Props { text, diagnostics, running, stops }: &Props) -> Html {
    let lines = use_memo((text.clone(), diagnostics.clone()), |(text, diagnostics)| {
        lines(runs(text, diagnostics))
    });
    let band = |number: u32| {
        let has = |severity| {
            diagnostics.iter().any(|found| found.line() == number && found.severity() == severity)
        };
        let bands = [
            (has(Severity::Error), "has-error"),
            (has(Severity::Warning), "has-warning"),
            (running.contains(&number), "is-running"),
        ];
        bands.into_iter().find(|band| band.0).map(|band| band.1)
    };
    let line = |(number, runs): (u32, &Rc<[Run]>)| {
        html! { <Line runs={runs.clone()} band={band(number)} stops={stops.contains(&number)} /> }
    };
    html! { <div class="ink" aria-hidden="true">{ for (1..).zip(lines.iter()).map(line) }</div> }
}

#[derive(Properties, PartialEq)]
struct LineProps {
    runs: Rc<[Run]>,
    band: Option<&'static str>,
    stops: bool,
}

#[component]
fn Line(LineProps { runs, band, stops }: &LineProps) -> Html {
    let piece = |(class, text): &Run| html! { <span class={*class}>{ text }</span> };
    let class = classes!("line", *band, stops.then_some("has-breakpoint"));
    html! { <div {class}>{ for runs.iter().map(piece) }</div> }
}

fn lines(runs: Vec<Run>) -> Vec<Rc<[Run]>> {
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for (class, text) in runs {
        for (index, part) in text.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line).into());
            }
            line.extend((!part.is_empty()).then(|| (class, part.to_owned())));
        }
    }
    lines.push(line.into());
    lines
}

/// The text in stretches of one style.
fn runs(text: &str, diagnostics: &[Diagnostic]) -> Vec<Run> {
    if text.len() > MOST_BYTES {
        return vec![("", text.into())];
    }
    let mut runs: Vec<Run> = Vec::new();
    for token in
        syntax::parse(text).root.descendants_with_tokens().filter_map(|part| part.into_token())
    {
        let start = usize::from(token.text_range().start());
        let is_marked = token.kind() != Syntax::MapRows
            && diagnostics.iter().any(|found| found.bytes().contains(&start));
        let class = if is_marked && !token.kind().is_trivia() { "marked" } else { class(&token) };
        match runs.last_mut() {
            Some((last, run)) if *last == class || token.kind() == Syntax::Space => {
                run.push_str(token.text());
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
