//! Reads a scenario from a file, and shows its mistakes.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use glassmind::unstable::base::words::counted;
use glassmind::unstable::base::{decode, limits};
use glassmind::{Diagnostic, Program, Severity};

use crate::Stop;

pub fn check(path: &Path, out: &mut impl Write) -> Result<(), Stop> {
    let warnings = load(path)?.warnings().len();
    Ok(writeln!(out, "{}: no errors, {}", path.display(), counted(warnings, "warning"))?)
}

/// Prints any warnings.
pub fn load(path: &Path) -> Result<Program, Stop> {
    let (_, text) = read_text(path)?;
    let program = Program::compile(&text)
        .map_err(|error| Stop::BadInput(render(path, &text, error.diagnostics())))?;
    if !program.warnings().is_empty() {
        eprintln!("{}", render(path, &text, program.warnings()));
    }
    Ok(program)
}

/// A scenario's bytes, and the text that they stand for.
pub fn read_text(path: &Path) -> Result<(Vec<u8>, String), Stop> {
    // A file in UTF-16 is twice the size of its text.
    const MOST_BYTES: usize = 2 * limits::FILE_BYTES + 2;
    let refuse = |why: &str| Stop::BadInput(format!("{}:1:1: error: {why}", path.display()));
    let bytes = read(path, MOST_BYTES)?;
    if bytes.len() > MOST_BYTES {
        return Err(refuse(&format!("a scenario may be at most {} MB", limits::FILE_BYTES >> 20)));
    }
    let text = decode(&bytes).ok_or_else(|| refuse("this is not a text file"))?;
    Ok((bytes, text))
}

/// Reads no more than it takes to know that a file is over `limit`.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Stop> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)) {
        Ok(_) => Ok(bytes),
        Err(error) => {
            Err(Stop::BadInput(format!("{}: error: cannot read it: {error}", path.display())))
        }
    }
}

pub fn render(path: &Path, text: &str, diagnostics: &[Diagnostic]) -> String {
    let is_styled = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if is_styled { Renderer::styled() } else { Renderer::plain() };
    let show = |diagnostic: &Diagnostic| {
        let level =
            if diagnostic.severity() == Severity::Error { Level::ERROR } else { Level::WARNING };
        let place = format!("{}:{}:{}", path.display(), diagnostic.line(), diagnostic.column());
        let (line, bytes) = line_of(text, diagnostic.bytes());
        let snippet = Snippet::source(line)
            .line_start(diagnostic.line() as usize)
            .annotation(AnnotationKind::Primary.span(bytes));
        let hint = diagnostic.hint().map(|hint| Level::HELP.message(hint));
        let report = level.primary_title(diagnostic.message()).element(snippet).elements(hint);
        format!("{place}: {}", renderer.render(&[report]))
    };
    diagnostics.iter().map(show).collect::<Vec<_>>().join("\n\n")
}

/// The line that some bytes start on, or as much of it as helps, and where they lie in that.
fn line_of(text: &str, bytes: std::ops::Range<usize>) -> (&str, std::ops::Range<usize>) {
    const CONTEXT: usize = 200;
    let start = text[..bytes.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let end = text[bytes.start..].find(['\n', '\r']).map_or(text.len(), |at| bytes.start + at);
    let start = start.max(text.floor_char_boundary(bytes.start.saturating_sub(CONTEXT)));
    let end = end.min(text.floor_char_boundary(bytes.start + CONTEXT));
    (&text[start..end], bytes.start - start..bytes.end.min(end) - start)
}
