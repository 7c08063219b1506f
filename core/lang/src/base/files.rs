//! A project and the library, with an id for each file.

use std::ops::Index;

use super::ids::{Id, Table};
use super::project::{Project, place};
use super::span::{FileId, Source, Span};

#[derive(Clone, Debug)]
pub struct Files {
    project: Project,
    sources: Table<FileId, Source>,
}

impl FileId {
    /// Of the file at a position among a project's.
    pub fn at(position: usize) -> Self {
        if position == 0 { Self::SCENARIO } else { Self::new(position + 1) }
    }

    /// The other way round. The library is not among them.
    pub fn position(self) -> Option<usize> {
        (self != Self::LIBRARY).then(|| self.index().saturating_sub(1))
    }

    pub fn of(project: &Project, path: &str) -> Option<Self> {
        project.position(path).map(Self::at)
    }

    pub fn path(self, project: &Project) -> Option<&str> {
        Some(&project.entries().get(self.position()?)?.0)
    }
}

impl Files {
    pub fn of(project: &Project, library: &str) -> Self {
        let mut texts: Vec<_> = project.entries().iter().map(|file| file.1.clone()).collect();
        texts.insert(FileId::LIBRARY.index(), library.into());
        Self { project: project.clone(), sources: texts.into_iter().map(Source::of).collect() }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        self.sources.ids()
    }

    /// All but the library's.
    pub fn own_ids(&self) -> impl Iterator<Item = FileId> + use<> {
        self.ids().filter(|&file| file != FileId::LIBRARY)
    }

    pub fn path(&self, file: FileId) -> &str {
        file.path(&self.project).unwrap_or("the library")
    }

    /// What a message calls a file, if it needs a name.
    pub fn label(&self, file: FileId) -> Option<&str> {
        (file == FileId::LIBRARY || self.project.has_several()).then(|| self.path(file))
    }

    /// Such as `line 3`, or `line 3 of guards.glass`.
    pub fn place(&self, span: Span) -> String {
        place(self.label(span.file), self[span.file].line(span.start))
    }

    #[must_use]
    pub fn with(&self, file: FileId, text: &str) -> Self {
        match file.path(&self.project) {
            Some(path) => Self::of(&self.project.with(path, text), &self[FileId::LIBRARY].text),
            None => Self::of(&self.project, text),
        }
    }
}

impl Index<FileId> for Files {
    type Output = Source;
    fn index(&self, file: FileId) -> &Source {
        &self.sources[file]
    }
}
