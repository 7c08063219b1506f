//! Finding a line again in an edited text.

use glassmind::Project;
use glassmind_lang::base::{Files, Span, Text};

/// A line of one of a project's files.
#[derive(Clone, Debug, PartialEq)]
pub struct FileLine {
    pub path: Text,
    pub line: u32,
}

impl FileLine {
    pub fn of(files: &Files, span: Span) -> Self {
        Self { path: files.path(span.file).into(), line: files[span.file].line(span.start) }
    }

    /// Where it is in a later project. None if it is gone.
    pub fn followed(&self, old: &Project, new: &Project) -> Option<Self> {
        let ((path, text), old) = (new.heir(old, &self.path)?, old.get(&self.path)?);
        let line = if *old == **text { self.line } else { follow_line(old, text, self.line)? };
        Some(Self { path: path.clone(), line })
    }

    /// Such as `line 3 of guards.glass`.
    pub fn describe(&self, project: &Project) -> String {
        project.place(&self.path, self.line)
    }
}

/// The number that a line of `old` has in `new`. None if it is gone.
pub fn follow_line(old: &str, new: &str, line: u32) -> Option<u32> {
    let [old, new]: [Vec<_>; 2] = [old, new].map(|text| text.lines().map(str::trim).collect());
    let index = line.checked_sub(1)? as usize;
    let wanted = old.get(index)?;
    // Of several lines that read the same, it is the one with the most of its neighbours.
    let likeness = |&at: &usize| {
        let same = |(a, b): &(&&str, &&str)| a == b;
        let above = old[..index].iter().rev().zip(new[..at].iter().rev()).take_while(same);
        above.count() + old[index..].iter().zip(&new[at..]).take_while(same).count()
    };
    let copies = |lines: &[&str]| lines.iter().filter(|&line| line == wanted).count();
    let is_rewritten = old.len() == new.len() && copies(&new) < copies(&old);
    let moved = (0..new.len()).filter(|&at| new[at] == *wanted).max_by_key(likeness);
    Some(if is_rewritten { line } else { moved? as u32 + 1 })
}
