//! What the editor tells and is told. `web/ts/editor/host.ts` is the other side.

use glassmind::save::{from_json, to_json};
use glassmind::{Diagnostic, Project, Severity};
use glassmind_ide::positions::Positions;
use glassmind_lang::base::{FileId, Id, Span};
use glassmind_lang::program::LIBRARY;

use crate::model::{Action, Draft, Stop};

pub fn action(report: &str, detail: String, draft: &Draft) -> Action {
    let (project, front) = (&draft.project, draft.front_path());
    let old = project.get(front).unwrap_or_default();
    match report {
        "type" => Action::Type(with_line_ends_of(old, &detail)),
        "replace" => Action::Replace(with_line_ends_of(old, &detail)),
        "adjust" => Action::Adjust(with_line_ends_of(old, &detail)),
        "replace-all" => {
            let new: Project = from_json(&detail).unwrap_or_else(|_| project.clone());
            let text = with_line_ends_of(old, new.get(front).unwrap_or_default());
            Action::ReplaceAll(new.with(front, &text))
        }
        "settle" => Action::Settle,
        "undo" => Action::Undo,
        "redo" => Action::Redo,
        "apply" | "restart" => Action::Apply { restart: report == "restart" },
        "breakpoint" => Action::ToggleBreakpoint(Stop::Line(format!("{front}:{detail}"))),
        "definition" => {
            let mut numbers = detail.split(' ').map(|number| number.parse().unwrap_or(0));
            let mut next = || numbers.next().unwrap_or(0);
            let file = FileId::new(next());
            let offset = |at| Positions::new(text_of(project, file)).offset_at(at);
            Action::RevealInDraft(Span::new(file, offset(next())..offset(next())))
        }
        _ => Action::Complain(detail),
    }
}

pub fn text_of(project: &Project, file: FileId) -> &str {
    file.path(project).and_then(|path| project.get(path)).unwrap_or(LIBRARY)
}

pub fn problems(text: &str, file: FileId, diagnostics: &[Diagnostic]) -> String {
    let mut at = Positions::new(text);
    let problems = diagnostics.iter().filter(|found| found.span().file == file).map(|found| {
        let (bytes, is_error) = (found.bytes(), found.severity() == Severity::Error);
        (at.of(bytes.start), at.of(bytes.end), is_error, found.message(), found.hint())
    });
    to_json(&problems.collect::<Vec<_>>())
}

/// Gives text from the editor the line ends of the text that it replaces.
fn with_line_ends_of(old: &str, new: &str) -> String {
    let is_crlf = old.find('\n').is_some_and(|at| old[..at].ends_with('\r'));
    if is_crlf { new.replace('\n', "\r\n") } else { new.into() }
}
