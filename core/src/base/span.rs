//! Places in a text.

use std::ops::Range;

use super::Text;

/// Which text a span points into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    #[default]
    Scenario,
    Library,
}

/// A range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub origin: Origin,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(origin: Origin, bytes: Range<usize>) -> Self {
        Self { origin, start: bytes.start as u32, end: bytes.end as u32 }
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
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| match bytes[at] {
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let later_lines = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        Self { text: text.into(), line_starts: std::iter::once(0).chain(later_lines).collect() }
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset as usize) as u32
    }

    pub fn locate(&self, offset: u32) -> Location {
        let line = self.line(offset);
        let before = &self.text[self.line_starts[line as usize - 1]..offset as usize];
        Location { line, column: before.chars().filter(|&c| c != '\u{feff}').count() as u32 + 1 }
    }
}
