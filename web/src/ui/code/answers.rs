//! What the editor asks and tells. `web/ts/editor/host.ts` is the other side.

use glassmind::unstable::assist;
use glassmind::unstable::base::{Origin, Span};
use glassmind::unstable::program::LIBRARY;
use glassmind::{Diagnostic, Severity};
use serde::Serialize;

use super::positions::{Positions, with_line_ends_of};
use crate::model::{Action, Stop};

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub fn answer(question: &str, text: &str, position: usize, word: &str) -> String {
    let (offset, mut at) = (Positions::new(text).offset_at(position), Positions::new(text));
    match question {
        "highlight" => {
            let spans = assist::highlight(text).into_iter();
            json(
                &spans
                    .map(|(it, style)| (at.of(it.start), at.of(it.end), style))
                    .collect::<Vec<_>>(),
            )
        }
        "complete" => json(&assist::complete(text, offset).map(|(start, all)| (at.of(start), all))),
        "hover" => json(
            &assist::hover(text, offset).map(|(it, help)| (at.of(it.start), at.of(it.end), help)),
        ),
        "definition" => json(&assist::definition(text, offset).map(|span| {
            let (is_in_library, bytes) = (span.origin == Origin::Library, span.bytes());
            let mut at = if is_in_library { Positions::new(LIBRARY) } else { at };
            (is_in_library, at.of(bytes.start), at.of(bytes.end))
        })),
        "renamable" => json(&assist::renamable(text, offset)),
        "rename" => json(&assist::rename(text, offset, word)),
        _ => json(&assist::format(text).map_err(|errors| {
            let first = errors.first().map(|it| format!("line {}: {}", it.line(), it.message()));
            first.unwrap_or_default()
        })),
    }
}

/// `old` is the text that the model has.
pub fn action(news: &str, detail: String, old: &str) -> Action {
    match news {
        "type" => Action::Type(with_line_ends_of(old, &detail)),
        "replace" => Action::Replace(with_line_ends_of(old, &detail)),
        "adjust" => Action::Adjust(with_line_ends_of(old, &detail)),
        "settle" => Action::Settle,
        "undo" => Action::Undo,
        "redo" => Action::Redo,
        "apply" | "restart" => Action::Apply { restart: news == "restart" },
        "breakpoint" => Action::ToggleBreakpoint(Stop::Line(detail)),
        "library" => {
            let offset = |at: &str| Positions::new(LIBRARY).offset_at(at.parse().unwrap_or(0));
            let (from, to) = detail.split_once(' ').unwrap_or_default();
            Action::Reveal(Span::new(Origin::Library, offset(from)..offset(to)))
        }
        _ => Action::Complain(detail),
    }
}

pub fn problems(text: &str, diagnostics: &[Diagnostic]) -> String {
    let mut at = Positions::new(text);
    let problems = diagnostics.iter().map(|found| {
        let (bytes, is_error) = (found.bytes(), found.severity() == Severity::Error);
        (at.of(bytes.start), at.of(bytes.end), is_error, found.message(), found.hint())
    });
    json(&problems.collect::<Vec<_>>())
}
