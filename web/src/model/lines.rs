//! Every line number that the user sees or gives is the draft's. The world's are the shown text's.

use glassmind::{Program, Project};
use glassmind_lang::base::{FileId, Source, Span};
use glassmind_studio::debug::{ArmedLine, Breakpoint, FileLine};

use super::{Model, View};

/// Where the line breakpoints are in the shown text.
#[derive(Default)]
pub struct Armed {
    /// The draft that the breakpoints count their lines in.
    draft: Project,
    shown: Option<Program>,
    pub lines: Vec<ArmedLine>,
}

impl Model {
    /// Such as "line 12". None if that line has been deleted.
    pub fn place_of(&self, span: Span) -> Option<String> {
        let (file, line) = self.line_of(span)?;
        Some(match file.path(&self.draft.project) {
            Some(path) => self.draft.project.place(path, line),
            None => format!("library line {line}"),
        })
    }

    /// The file and line in which the user finds a span of the shown text, unless it is deleted.
    pub fn line_of(&self, span: Span) -> Option<(FileId, u32)> {
        let (shown, draft) = (self.reader().program, &self.draft.project);
        if span.file == FileId::LIBRARY || self.runs_draft() {
            return Some((span.file, shown.line(span)));
        }
        let found = FileLine::of(&shown.files, span).followed(shown.project(), draft)?;
        Some((FileId::of(draft, &found.path)?, found.line))
    }

    /// Opens the Code view where a span of the shown text now is.
    pub(super) fn reveal_running(&mut self, span: Span) {
        let Some((file, line)) = self.line_of(span) else {
            return self.complain("That line is no longer in the text.".into());
        };
        let Some(position) = file.position().filter(|_| !self.runs_draft()) else {
            return self.reveal(span);
        };
        let text = &self.draft.project.entries()[position].1;
        let whole = Source::new(text).line_bytes(line);
        let first = self.reader().program.text(span).lines().next().unwrap_or_default();
        let found = text[whole.clone()].find(first).map(|at| whole.start + at);
        self.reveal(Span::new(file, found.map_or(whole, |at| at..at + first.len())));
    }

    /// Opens the Code view at a span of the draft or the library.
    pub(super) fn reveal(&mut self, span: Span) {
        (self.view, self.draft.front) = (View::Code, span.file);
        self.revealed = Some((span, self.revealed.map_or(0, |(_, request)| request + 1)));
    }

    /// Keeps line breakpoints on their statements, as the draft or the shown text changes.
    pub(super) fn move_breakpoints(&mut self) {
        let (breakpoints, armed) = (&mut self.debugger.breakpoints, &mut self.debugger.armed);
        let (draft, shown) = (&self.draft.project, self.timeline.world().program());
        let is_same_draft = armed.draft == *draft;
        if !is_same_draft {
            *breakpoints =
                breakpoints.drain(..).filter_map(|it| it.after_edit(&armed.draft, draft)).collect();
        }
        if !is_same_draft
            || armed.shown.as_ref().is_none_or(|it| !std::ptr::eq(it.code(), shown.code()))
        {
            let in_shown = |known: &FileLine| {
                let FileLine { path, line } = known.followed(draft, shown.project())?;
                let file = FileId::of(shown.project(), &path)?;
                Some(ArmedLine { file, line, known_as: known.describe(draft).into() })
            };
            let lines = breakpoints.iter().filter_map(Breakpoint::on_line).filter_map(in_shown);
            *armed =
                Armed { draft: draft.clone(), shown: Some(shown.clone()), lines: lines.collect() };
        }
    }

    /// After the list of breakpoints has changed.
    pub(super) fn arm_breakpoints(&mut self) {
        self.debugger.armed.shown = None;
        self.move_breakpoints();
    }
}
