//! A change to a scenario's files.

use std::ops::Range;

use glassmind_lang::base::{FileId, Files, Project, Sorting};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    splices: Vec<(FileId, Range<usize>, String)>,
    /// Whole new files, in place of any splices.
    verbatim: Option<Project>,
    /// The declaration to show afterwards.
    pub opens: Option<String>,
}

impl Edit {
    pub(super) fn put(file: FileId, bytes: Range<usize>, text: &str) -> Self {
        Self { splices: vec![(file, bytes, text.into())], ..Self::default() }
    }

    pub(super) fn verbatim(project: Project) -> Self {
        Self { verbatim: Some(project), ..Self::default() }
    }

    pub fn and(mut self, other: Self) -> Self {
        self.splices.extend(other.splices);
        self
    }

    pub(super) fn opening(self, name: &str) -> Self {
        Self { opens: Some(name.into()), ..self }
    }

    pub(super) fn applied_to(&self, files: &Files) -> Project {
        let mut project = self.verbatim.as_ref().unwrap_or(files.project()).clone();
        for file in files.own_ids().filter(|&file| self.splices.iter().any(|it| it.0 == file)) {
            project = project.with(files.path(file), &self.spliced(file, &files[file].text));
        }
        project
    }

    /// New lines end as the old ones do.
    pub(super) fn spliced(&self, file: FileId, text: &str) -> String {
        let mut splices: Vec<_> = self.splices.iter().filter(|it| it.0 == file).collect();
        splices.order_by_key(|(_, bytes, _)| (bytes.start, bytes.end));
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for (_, bytes, new) in splices {
            // Two lines that are removed together may both claim the `;` between them.
            edited += &text[copied..bytes.start.max(copied)];
            edited += &new.replace("\r\n", "\n").replace('\n', line_ending(text));
            copied = copied.max(bytes.end);
        }
        edited + &text[copied..]
    }
}

/// That of a text's first line.
pub fn line_ending(text: &str) -> &'static str {
    let rest = &text[text.find(['\n', '\r']).unwrap_or(text.len())..];
    ["\r\n", "\r"].into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("\n")
}
