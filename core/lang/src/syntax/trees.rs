//! Parses the opened file and those that it includes.

use super::grammar::parse;
use super::includes::IncludeNode;
use super::lines::STATEMENTS;
use super::parser::Parsed;
use super::{Node, NodeExt, Syntax};
use crate::base::DiagnosticCode::{BadInclude, OverLimit};
use crate::base::words::did_you_mean;
use crate::base::{Diagnostic, FileId, Files, Project, Span, Table, limits, paths};
use crate::program::LIBRARY;

thread_local! {
    /// An editor checks at every keystroke, and the library is most of a small project.
    static PARSED_LIBRARY: Parsed = parse(LIBRARY, &[]);
}

#[derive(Default)]
pub struct Trees {
    /// That of a file which nothing includes is empty.
    pub roots: Table<FileId, Node>,
    /// The library, the opened file, and those that it includes.
    pub included: Vec<FileId>,
    /// The library's and then the scenario's. A file's stand in place of its first `include`.
    pub declarations: Vec<(FileId, Node)>,
    pub mistakes: Vec<Diagnostic>,
    /// Whether an `include` could not be followed, so that any name may be declared after all.
    pub lacks_file: bool,
}

impl Trees {
    pub fn of(files: &Files) -> Self {
        let trees = Self::knowing(files, &[]);
        // A command may have the name of a statement, and then changes how any file reads.
        let own = trees.declarations.iter().filter(|it| it.1.kind() == Syntax::Command);
        let mut commands: Vec<_> = own.filter_map(|it| Some(it.1.first_child()?.key())).collect();
        commands.retain(|name| STATEMENTS.iter().any(|row| row.word == name));
        if files.project().has_several() && !commands.is_empty() {
            return Self::knowing(files, &commands);
        }
        trees
    }

    /// Without any library.
    pub fn of_project(project: &Project) -> Self {
        Self::of(&Files::of(project, ""))
    }

    fn knowing(files: &Files, commands: &[String]) -> Self {
        let empty = parse("", &[]).root;
        let roots = files.ids().map(|_| empty.clone()).collect();
        let mut trees = Self { roots, ..Self::default() };
        trees.read(files, FileId::LIBRARY, &[], 0);
        trees.read(files, FileId::SCENARIO, commands, 0);
        trees
    }

    fn read(&mut self, files: &Files, file: FileId, commands: &[String], depth: usize) {
        let text = &*files[file].text;
        let is_usual = file == FileId::LIBRARY && text == LIBRARY;
        let Parsed { root, errors } =
            if is_usual { PARSED_LIBRARY.with(Parsed::clone) } else { parse(text, commands) };
        errors.into_iter().for_each(|error| self.report(error.in_file(file)));
        self.included.push(file);
        self.roots[file] = root.clone();
        for line in root.children() {
            self.lacks_file |=
                line.kind() == Syntax::Broken && line.child(Syntax::Include).is_some();
            match IncludeNode::cast(&line).map(|it| self.follow(files, file, &it, depth)) {
                None => self.declarations.push((file, line)),
                Some(Ok(Some(next))) => self.read(files, next, commands, depth + 1),
                Some(Ok(None)) => {}
                Some(Err(error)) => {
                    self.lacks_file = true;
                    self.report(error);
                }
            }
        }
    }

    /// The file that a line brings in, unless it is in already.
    fn follow(
        &self,
        files: &Files,
        from: FileId,
        include: &IncludeNode,
        depth: usize,
    ) -> Result<Option<FileId>, Diagnostic> {
        let (span, from) = (Span::new(from, include.text.text_range().into()), files.path(from));
        let path = include.path(from).map_err(|why| Diagnostic::error(BadInclude, span, why))?;
        match FileId::of(files.project(), &path) {
            Some(file) if self.included.contains(&file) => Ok(None),
            Some(_) if depth == limits::INCLUDE_DEPTH => {
                let message = format!("includes may go at most {depth} files deep");
                Err(Diagnostic::error(OverLimit, span, message))
            }
            Some(file) => Ok(Some(file)),
            None => {
                let error =
                    Diagnostic::error(BadInclude, span, format!("there is no file `{path}`"));
                Err(error.or_hint(self.has_room().then(|| hint(files.project(), from, &path))))
            }
        }
    }

    fn has_room(&self) -> bool {
        self.mistakes.len() < limits::DIAGNOSTICS
    }

    fn report(&mut self, mistake: Diagnostic) {
        if self.has_room() {
            self.mistakes.push(mistake);
        }
    }
}

fn hint(project: &Project, from: &str, missing: &str) -> String {
    let others = project.files().map(|file| file.0).filter(|&path| path != from);
    let others: Vec<_> = others.map(|path| paths::relative(from, path)).collect();
    let name = paths::file_name(missing);
    let namesake = others.iter().find(|path| paths::file_name(path).eq_ignore_ascii_case(name));
    let alike = || did_you_mean(&paths::relative(from, missing), others.iter().map(|it| &**it));
    (namesake.map(|path| format!("did you mean `{path}`?")).or_else(alike))
        .unwrap_or_else(|| "a path starts from the folder of the file that names it".into())
}
