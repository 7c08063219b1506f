//! Places in a text.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::ids::id;
use super::text::Text;

id! {
    /// Which of a project's texts a span points into.
    #[derive(Default, Serialize, Deserialize)]
    FileId,
}

impl FileId {
    /// The file that was opened.
    pub const SCENARIO: Self = Self(0);
    /// What every scenario has. It sees no other file, and their names hide its own.
    pub const LIBRARY: Self = Self(1);
}

/// A range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub line: u32,
    pub column: u32,
}

/// A text that knows where its lines start.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub text: Text,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(text: &str) -> Self {
        Self::of(text.into())
    }

    pub(super) fn of(text: Text) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| match bytes[at] {
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let later_lines = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        Self { line_starts: std::iter::once(0).chain(later_lines).collect(), text }
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset as usize) as u32
    }

    /// The bytes of a line, without its ending.
    pub fn line_bytes(&self, line: u32) -> Range<usize> {
        let start = |line: u32| self.line_starts.get(line as usize - 1).copied();
        let [start, end] = [line, line + 1].map(|line| start(line).unwrap_or(self.text.len()));
        start..start + self.text[start..end].trim_end().len()
    }

    pub fn locate(&self, offset: u32) -> Location {
        let line = self.line(offset);
        let before = &self.text[self.line_starts[line as usize - 1]..offset as usize];
        Location { line, column: before.chars().filter(|&c| c != '\u{feff}').count() as u32 + 1 }
    }
}
