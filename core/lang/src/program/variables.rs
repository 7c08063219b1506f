//! Which local variables each statement can name, for a debugger to show.

use super::Slot;
use crate::base::words::fold;
use crate::base::{Span, Text};

#[derive(Debug, Default)]
pub struct VariablesInView {
    /// Each with its slot, and the index of the one that came into view before it.
    pub(crate) variables: Vec<(Text, Slot, Option<usize>)>,
    /// Each statement and `when` line, with the index of its innermost variable.
    pub(crate) lines: Vec<(Span, Option<usize>)>,
}

impl VariablesInView {
    /// The outermost first, without those that are hidden.
    pub(super) fn at(&self, span: Span) -> Vec<(Text, Slot)> {
        let holds =
            |line: Span| line.file == span.file && line.bytes().contains(&span.bytes().start);
        let line = self.lines.iter().filter(|line| holds(line.0)).max_by_key(|line| line.0.start);
        let chain = std::iter::successors(line.and_then(|line| line.1), |&at| self.variables[at].2);
        let mut found: Vec<(Text, Slot)> = Vec::new();
        for (name, slot, _) in chain.map(|at| &self.variables[at]) {
            if found.iter().all(|inner| fold(&inner.0) != fold(name)) {
                found.push((name.clone(), *slot));
            }
        }
        found.reverse();
        found
    }
}
