//! Reads a scenario from its files, and shows its mistakes.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use glassmind::{Diagnostic, Program, Project, Severity};
use glassmind_lang::base::limits;
use glassmind_lang::base::words::counted;

use crate::{Stop, files};

pub fn check(path: &Path, out: &mut impl Write) -> Result<(), Stop> {
    let warnings = load(path)?.warnings().len();
    Ok(writeln!(out, "{}: no errors, {}", path.display(), counted(warnings, "warning"))?)
}

/// Prints any warnings.
pub fn load(path: &Path) -> Result<Program, Stop> {
    OnDisk::read(path, &mut |_| {})?.compile()
}

/// A file and all that it includes.
pub struct OnDisk {
    pub project: Project,
    /// As it was typed.
    opened: PathBuf,
    /// The folder that the project's paths start from.
    pub root: PathBuf,
}

impl OnDisk {
    /// `note` is told of each file before that is read, even if there is none.
    ///
    /// Paths start from the lowest folder that no include leads out of. So a file has one path
    /// however it is reached, and a save tells no more of the disk than it must.
    pub fn read(opened: &Path, note: &mut dyn FnMut(&Path)) -> Result<Self, Stop> {
        note(opened);
        let text = read_text(opened)?.1;
        let name_of = |path: &Path| path.file_name().map(|it| it.to_string_lossy().into_owned());
        let mut root = opened.parent().unwrap_or(opened).to_owned();
        let mut path = name_of(opened).unwrap_or_default();
        loop {
            let folder = Path::new(".").join(&root).canonicalize().unwrap_or_default();
            let mut leads_out = false;
            let project = Project::new(&path, &text).gather(|wanted| {
                leads_out |= wanted.starts_with("../") && folder.file_name().is_some();
                let file = root.join(wanted);
                if leads_out {
                    return Ok(None);
                }
                note(&file);
                file.is_file().then(|| Ok::<_, Stop>(read_text(&file)?.1)).transpose()
            })?;
            let Some(name) = name_of(&folder).filter(|_| leads_out) else {
                return Ok(Self { project, opened: opened.into(), root });
            };
            path = format!("{name}/{path}");
            if root.is_symlink() || root.file_name().is_none() {
                root.push("..");
            } else {
                root.pop();
            }
        }
    }

    /// Where the file at one of the project's paths is. With no path, the opened one.
    pub fn locate(&self, path: Option<&str>) -> PathBuf {
        let other = path.filter(|&path| path != self.project.path());
        other.map_or_else(|| self.opened.clone(), |path| self.root.join(path))
    }

    /// Prints any warnings.
    pub fn compile(&self) -> Result<Program, Stop> {
        let render_all = |all: &[Diagnostic]| {
            let one = |found: &Diagnostic| {
                let text = found.file().and_then(|path| self.project.get(path));
                render(&self.locate(found.file()), text.unwrap_or(self.project.text()), found)
            };
            all.iter().map(one).collect::<Vec<_>>().join("\n\n")
        };
        let program = Program::compile_project(&self.project)
            .map_err(|error| Stop::BadInput(render_all(error.diagnostics())))?;
        if !program.warnings().is_empty() {
            eprintln!("{}", render_all(program.warnings()));
        }
        Ok(program)
    }
}

/// A file's bytes, and the text that they stand for.
pub fn read_text(path: &Path) -> Result<(Vec<u8>, String), Stop> {
    files::read_text(path, "a scenario", limits::FILE_BYTES)
}

pub fn render(path: &Path, text: &str, diagnostic: &Diagnostic) -> String {
    let is_styled = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if is_styled { Renderer::styled() } else { Renderer::plain() };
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
