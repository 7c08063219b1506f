//! One of a scenario's files: the layout of its lines, and edits to its bytes.

use std::ops::Range;

use super::nodes::{bytes, word_before};
use super::splice::Edit;
use crate::comments::spots_in;
use glassmind_lang::base::FileId;
use glassmind_lang::syntax::{Node, Syntax};

pub const BREAKS: [char; 2] = ['\n', '\r'];

#[derive(Clone, Copy)]
pub struct OpenFile<'a> {
    pub id: FileId,
    pub text: &'a str,
    pub root: &'a Node,
}

impl<'a> OpenFile<'a> {
    pub fn put(&self, bytes: Range<usize>, text: &str) -> Edit {
        Edit::put(self.id, bytes, text)
    }

    pub fn insert(&self, at: usize, text: &str) -> Edit {
        self.put(at..at, text)
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind(BREAKS).map_or(0, |end| end + 1)
    }

    pub fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(BREAKS).map_or(self.text.len(), |end| at + end)
    }

    pub fn next_line(&self, at: usize) -> usize {
        let end = self.line_end(at);
        let rest = &self.text[end..];
        end + if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) }
    }

    fn previous_line(&self, at: usize) -> Option<Range<usize>> {
        let above = &self.text[..self.line_start(at)];
        let end = above.strip_suffix("\r\n").or(above.strip_suffix(BREAKS))?.len();
        Some(self.line_start(end)..end)
    }

    pub fn indent(&self, at: usize) -> &'a str {
        let line = &self.text[self.line_start(at)..self.line_end(at)];
        &line[..line.len() - line.trim_start().len()]
    }

    pub fn starts_line(&self, node: &Node) -> bool {
        let start = bytes(node).start;
        self.text[self.line_start(start)..start].trim().is_empty()
    }

    /// What follows a node on its line.
    pub fn rest_of_line(&self, node: &Node) -> &str {
        let end = bytes(node).end;
        self.text[end..self.line_end(end)].trim_start().trim_start_matches(';').trim()
    }

    pub fn has_own_lines(&self, node: &Node) -> bool {
        let rest = self.rest_of_line(node);
        self.starts_line(node) && (rest.is_empty() || rest.starts_with("//"))
    }

    /// A node's whole lines, with the comments straight above them.
    pub fn with_comments(&self, node: &Node) -> Range<usize> {
        let first = self.line_start(bytes(node).start);
        let is_comment = |line: &Range<usize>| self.text[line.clone()].trim().starts_with("//");
        let above = |&at: &usize| self.previous_line(at).filter(is_comment).map(|line| line.start);
        let top = std::iter::successors(Some(first), above).last().unwrap_or(first);
        top..self.line_end(bytes(node).end)
    }

    /// The line after a node's, or the one after that if two blank ones would otherwise meet.
    pub fn end_of_gap(&self, line: &Node) -> usize {
        let next = self.next_line(bytes(line).end);
        let is_blank = |line: Range<usize>| self.text[line].trim().is_empty();
        let is_apart = self.previous_line(bytes(line).start).is_some_and(is_blank);
        if is_apart && is_blank(next..self.line_end(next)) { self.next_line(next) } else { next }
    }

    /// Removes a line, or the block or `if` that follows an `else`.
    pub fn remove(&self, line: &Node) -> Edit {
        self.replace_bytes(self.extent(line), "")
    }

    /// The same for a line that is put elsewhere, with the comments that are inside it.
    pub fn cut(&self, line: &Node) -> Edit {
        self.put(self.extent(line), "")
    }

    /// The bytes that go when a line does.
    fn extent(&self, line: &Node) -> Range<usize> {
        let Range { start, end } = bytes(line);
        if let Some(then) = line.prev_sibling().filter(|_| word_before(line) == "else") {
            return bytes(&then).end..end;
        }
        // An empty `else` would still swallow the failure.
        let block = line.parent().filter(|block| block.children().count() == 1);
        if let Some(otherwise) = block.filter(|block| word_before(block) == "else") {
            return self.extent(&otherwise);
        }
        let (before, after) = (self.text[..start].trim_end_matches(' '), &self.text[end..]);
        let past = |rest: &str| self.text.len() - rest.trim_start_matches(' ').len();
        if self.starts_line(line) && self.rest_of_line(line).is_empty() {
            self.line_start(start)..self.end_of_gap(line)
        } else if let Some(rest) = after.trim_start_matches(' ').strip_prefix(';') {
            start..past(rest)
        } else if before.ends_with(';') {
            before.len() - 1..end
        } else {
            start..past(after)
        }
    }

    /// Comments that would go with the old text are kept, on lines of their own above it.
    pub fn replace_bytes(&self, old: Range<usize>, text: &str) -> Edit {
        let (mut kept, mut unclaimed) = (String::new(), text.to_owned());
        let first = self.root.token_at_offset((old.start as u32).into()).right_biased();
        let tokens = std::iter::successors(first, |token| token.next_token());
        for token in tokens.take_while(|token| usize::from(token.text_range().end()) <= old.end) {
            if token.kind() != Syntax::Comment || spots_in(token.text()).is_some() {
                continue;
            }
            match unclaimed.find(token.text()) {
                Some(at) => unclaimed.replace_range(at..at + token.text().len(), ""),
                None => kept += &format!("{}{}\n", self.indent(old.start), token.text()),
            }
        }
        self.insert(self.line_start(old.start), &kept).and(self.put(old, text))
    }
}
