//! A change to the text.

use std::ops::Range;

use super::{Sheet, bytes};
use crate::base::Sorting;
use crate::syntax::{Node, Syntax};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    splices: Vec<(Range<usize>, String)>,
    /// A whole new text, in place of any splices.
    verbatim: Option<String>,
    /// The declaration to show afterwards.
    pub opens: Option<String>,
}

impl Edit {
    pub(super) fn put(bytes: Range<usize>, text: &str) -> Self {
        Self { splices: vec![(bytes, text.into())], ..Self::default() }
    }

    pub(super) fn verbatim(text: String) -> Self {
        Self { verbatim: Some(text), ..Self::default() }
    }

    pub(super) fn insert(at: usize, text: &str) -> Self {
        Self::put(at..at, text)
    }

    pub(super) fn and(mut self, other: Self) -> Self {
        self.splices.extend(other.splices);
        self
    }

    pub(super) fn opening(self, name: &str) -> Self {
        Self { opens: Some(name.into()), ..self }
    }
}

impl Sheet {
    /// The text after an edit. New lines end as the old ones do.
    pub fn edited(&self, edit: &Edit) -> String {
        let text = edit.verbatim.as_deref().unwrap_or(self.text());
        if edit.splices.is_empty() {
            return text.into();
        }
        let ending = &text[self.line_end(0)..self.next_line(0)];
        let ending = if ending.is_empty() { "\n" } else { ending };
        let mut splices: Vec<_> = edit.splices.iter().collect();
        splices.order_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for (bytes, new) in splices {
            // Two lines that are removed together may both claim the `;` between them.
            edited += &text[copied..bytes.start.max(copied)];
            edited += &new.replace("\r\n", "\n").replace('\n', ending);
            copied = copied.max(bytes.end);
        }
        edited + &text[copied..]
    }

    pub(super) fn replace(&self, node: &Node, text: &str) -> Edit {
        self.replace_bytes(bytes(node), text)
    }

    /// Comments that would go with the old text are kept, on lines of their own above it.
    pub(super) fn replace_bytes(&self, old: Range<usize>, text: &str) -> Edit {
        let (mut kept, mut unclaimed) = (String::new(), text.to_owned());
        let first = self.root.token_at_offset((old.start as u32).into()).right_biased();
        let tokens = std::iter::successors(first, |token| token.next_token());
        for token in tokens.take_while(|token| usize::from(token.text_range().end()) <= old.end) {
            if token.kind() != Syntax::Comment {
                continue;
            }
            match unclaimed.find(token.text()) {
                Some(at) => unclaimed.replace_range(at..at + token.text().len(), ""),
                None => kept += &format!("{}{}\n", self.indent(old.start), token.text()),
            }
        }
        Edit::insert(self.line_start(old.start), &kept).and(Edit::put(old, text))
    }
}
