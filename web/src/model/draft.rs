//! The files in the editor, which may be ahead of those that run.

use std::rc::Rc;

use glassmind::{Diagnostic, Program, Project, Severity};
use glassmind_lang::base::{FileId, Span};

use glassmind_ide::edit::{History, Stroke};

pub struct Draft {
    /// Change it through [`Draft::change`], which the history relies on.
    pub project: Project,
    /// The file that the Code view shows. It may be the library.
    pub front: FileId,
    pub history: History,
    /// From the last check, which may be a few keys behind the text.
    pub diagnostics: Rc<[Diagnostic]>,
}

impl Draft {
    pub fn new(project: &Project) -> Self {
        let (front, history, diagnostics) = Default::default();
        let mut draft = Self { project: project.clone(), front, history, diagnostics };
        draft.check();
        draft
    }

    /// Of the opened file.
    pub fn text(&self) -> &str {
        self.project.text()
    }

    /// That of the file in front, or of the opened one while the library is in front.
    pub fn front_path(&self) -> &str {
        self.front.path(&self.project).unwrap_or(self.project.path())
    }

    pub fn with_front_text(&self, text: &str) -> Project {
        self.project.with(self.front_path(), text)
    }

    pub fn change(&mut self, project: &Project, stroke: Stroke) {
        if self.project != *project {
            self.history.record(&self.project, project, stroke);
            self.take(project.clone());
        }
    }

    /// Undoes or redoes, if it can, and brings a file that this changes to the front.
    pub fn travel(&mut self, way: fn(&mut History, &Project) -> Option<Project>) -> bool {
        let Some(reached) = way(&mut self.history, &self.project) else { return false };
        let left = self.take(reached);
        let is_changed = |path: &str| left.get(path) != self.project.get(path);
        if !is_changed(self.front_path()) {
            let changed = self.project.files().position(|(path, _)| is_changed(path));
            self.front = changed.map_or(self.front, FileId::at);
        }
        true
    }

    /// The same file stays in front, wherever it now is among them. Gives the files as they were.
    fn take(&mut self, project: Project) -> Project {
        if let Some(path) = self.front.path(&self.project) {
            let heir = project.heir(&self.project, path);
            self.front = heir.and_then(|it| FileId::of(&project, it.0)).unwrap_or_default();
        }
        std::mem::replace(&mut self.project, project)
    }

    pub fn check(&mut self) -> Option<Program> {
        let compiled = Program::compile_project(&self.project);
        self.diagnostics =
            compiled.as_ref().map_or_else(|error| error.diagnostics(), Program::warnings).into();
        compiled.ok()
    }

    pub fn first_error(&self) -> Option<Span> {
        let error = self.diagnostics.iter().find(|found| found.severity() == Severity::Error)?;
        Some(error.span())
    }
}
