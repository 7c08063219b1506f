//! Reads a scenario from a file, and shows its mistakes.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use glassmind::unstable::base::limits;
use glassmind::unstable::base::words::counted;
use glassmind::{Diagnostic, Program, Severity};

use crate::Stop;

pub fn check(path: &Path, out: &mut impl Write) -> Result<(), Stop> {
    let warnings = load(path)?.warnings().len();
    Ok(writeln!(out, "{}: no errors, {}", path.display(), counted(warnings, "warning"))?)
}

/// Prints any warnings.
pub fn load(path: &Path) -> Result<Program, Stop> {
    // A file in UTF-16 is twice the size of its text.
    let bytes = read(path, 2 * limits::FILE_BYTES + 2)?;
    let text = decode(&bytes).ok_or_else(|| {
        Stop::BadInput(format!("{}:1:1: error: this is not a text file", path.display()))
    })?;
    let program = Program::compile(&text)
        .map_err(|error| Stop::BadInput(render(path, &text, error.diagnostics())))?;
    if !program.warnings().is_empty() {
        eprintln!("{}", render(path, &text, program.warnings()));
    }
    Ok(program)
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

/// UTF-8 or UTF-16, with or without a byte order mark; else Windows-1252.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let zeros = |parity| bytes.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None if zeros(1) > bytes.len() / 8 => UTF_16LE,
        None if zeros(0) > bytes.len() / 8 => UTF_16BE,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    };
    Some(encoding.decode(bytes).0.into_owned()).filter(|text| !text.contains('\0'))
}

fn render(path: &Path, text: &str, diagnostics: &[Diagnostic]) -> String {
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
