//! Checks the scenarios that the open files are part of, one at a time, and reports their mistakes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use glassmind::{Program, Severity};
use glassmind_ide::positions::Columns;
use glassmind_lang::base::FileId;
use glassmind_lang::base::words::shorten;
use ls_types::{Diagnostic, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, Uri};

use super::convert;
use super::workspace::{Gathered, Workspace};

#[derive(Default)]
pub struct Diagnostics {
    /// The scenarios that this round has yet to check.
    due: Vec<PathBuf>,
    /// By the opened file.
    checks: BTreeMap<PathBuf, Check>,
    /// What the editor was last told of each file.
    shown: BTreeMap<PathBuf, (Uri, Vec<Diagnostic>)>,
}

struct Check {
    gathered: Gathered,
    found: Vec<glassmind::Diagnostic>,
}

impl Diagnostics {
    pub fn start_round(&mut self, workspace: &Workspace) {
        let mut wanted = BTreeSet::new();
        for (path, open) in workspace.open.iter().filter(|it| !it.1.file.is_library()) {
            wanted.extend(workspace.scenarios_with(path));
            // No scenario that includes a file looks at its tests.
            wanted.extend((!open.file.ties.tests.is_empty()).then_some(&**path));
        }
        self.checks.retain(|opened, _| wanted.contains(&**opened));
        self.due = wanted.into_iter().map(PathBuf::from).collect();
    }

    /// Gives the round's reports once it has checked the last scenario.
    pub fn step(&mut self, workspace: &Workspace) -> Option<Vec<PublishDiagnosticsParams>> {
        if let Some(opened) = self.due.pop()
            && let Some(gathered) = workspace.scenario(&opened)
            && self.checks.get(&opened).is_none_or(|check| check.gathered != gathered)
        {
            let found = match Program::compile_project(&gathered.project) {
                Ok(program) => program.warnings().to_vec(),
                Err(error) => error.diagnostics().to_vec(),
            };
            self.checks.insert(opened, Check { gathered, found });
        }
        self.due.is_empty().then(|| self.reports(workspace))
    }

    /// One for each open file, and one for each other whose mistakes have changed or gone.
    fn reports(&mut self, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let mut paths: BTreeSet<_> = workspace.open.keys().collect();
        paths.extend(self.checks.values().flat_map(|check| &check.gathered.paths));
        let of_file = |path: &PathBuf| {
            Some((path.clone(), (workspace.uri(path)?, self.of_file(workspace, path)?)))
        };
        let now = paths.into_iter().filter_map(of_file).collect();

        let mut earlier = std::mem::replace(&mut self.shown, now);
        let mut reports = Vec::new();
        for (path, (uri, found)) in &self.shown {
            let version = workspace.open.get(path).map(|open| open.version);
            if earlier.remove(path).unwrap_or((uri.clone(), Vec::new())).1 != *found
                || version.is_some()
            {
                reports.push(PublishDiagnosticsParams::new(uri.clone(), found.clone(), version));
            }
        }
        let stale = earlier.into_values().filter(|it| !it.1.is_empty());
        reports.extend(stale.map(|(uri, _)| PublishDiagnosticsParams::new(uri, Vec::new(), None)));
        reports
    }

    /// Each mistake once. One that only some of the file's scenarios have names them.
    fn of_file(&self, workspace: &Workspace, path: &Path) -> Option<Vec<Diagnostic>> {
        let file = workspace.file(path)?;
        let (mut all, mut scenarios) = (BTreeMap::<_, (_, Vec<_>)>::new(), 0);
        for (opened, Check { gathered, found }) in &self.checks {
            let Some(id) = gathered.id(path) else { continue };
            let is_whole = workspace.scenarios_with(opened).contains(&&**opened);
            scenarios += usize::from(is_whole);
            let is_here = |mistake: &&glassmind::Diagnostic| match mistake.span().file {
                FileId::LIBRARY => is_whole && id == FileId::SCENARIO,
                other if other != id => false,
                _ if is_whole => true,
                _ => {
                    id == FileId::SCENARIO
                        && file.ties.tests.iter().any(|it| it.contains(&mistake.bytes().start))
                }
            };
            for mistake in found.iter().filter(is_here) {
                let names = &mut all
                    .entry((mistake.span().start, mistake.message()))
                    .or_insert((mistake, Vec::new()))
                    .1;
                names.extend(is_whole.then(|| gathered.project.path()));
            }
        }
        let columns = Columns::new(&file.text);
        let convert = |(mistake, names): (&glassmind::Diagnostic, Vec<&str>)| {
            let mut diagnostic = converted(mistake, &columns);
            let include =
                file.ties.written.iter().zip(&file.includes).find(|it| *it.0 == mistake.bytes());
            if let Some(why) = include.and_then(|it| workspace.refusal(it.1)) {
                diagnostic.message.clone_from(why);
            }
            if (1..scenarios).contains(&names.len()) {
                diagnostic.message += &format!("\nas part of {}", shorten(&names.join(", "), 200));
            }
            diagnostic
        };
        Some(all.into_values().map(convert).collect())
    }
}

fn converted(mistake: &glassmind::Diagnostic, columns: &Columns) -> Diagnostic {
    let (bytes, message) = match mistake.hint() {
        _ if mistake.span().file == FileId::LIBRARY => (0..0, mistake.to_string()),
        Some(hint) => (mistake.bytes(), format!("{}\n{hint}", mistake.message())),
        None => (mistake.bytes(), mistake.message().into()),
    };
    let is_error = mistake.severity() == Severity::Error;
    Diagnostic {
        range: convert::range(columns, bytes),
        severity: Some(if is_error {
            DiagnosticSeverity::ERROR
        } else {
            DiagnosticSeverity::WARNING
        }),
        code: Some(NumberOrString::String(mistake.code().name().into())),
        source: Some("glassmind".into()),
        message,
        ..Diagnostic::default()
    }
}
