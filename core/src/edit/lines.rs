//! Adding, removing and reordering lines, in the layout that the text already has.

use std::ops::Range;

use super::{Edit, Sheet, block_of, bytes, word_before};
use crate::syntax::{Node, NodeExt, Syntax};

const BREAKS: [char; 2] = ['\n', '\r'];

impl Sheet {
    pub(super) fn line_start(&self, at: usize) -> usize {
        self.text()[..at].rfind(BREAKS).map_or(0, |end| end + 1)
    }

    pub(super) fn line_end(&self, at: usize) -> usize {
        self.text()[at..].find(BREAKS).map_or(self.text().len(), |end| at + end)
    }

    pub(super) fn next_line(&self, at: usize) -> usize {
        let end = self.line_end(at);
        let rest = &self.text()[end..];
        end + if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) }
    }

    fn previous_line(&self, at: usize) -> Option<Range<usize>> {
        let above = &self.text()[..self.line_start(at)];
        let end = above.strip_suffix("\r\n").or(above.strip_suffix(BREAKS))?.len();
        Some(self.line_start(end)..end)
    }

    pub(super) fn indent(&self, at: usize) -> &str {
        let line = &self.text()[self.line_start(at)..self.line_end(at)];
        &line[..line.len() - line.trim_start().len()]
    }

    /// One level of indentation.
    pub(super) fn tab(&self) -> &str {
        let lines = self.root.children().filter_map(|outer| block_of(&outer)?.first_child());
        let indents = lines.filter(|line| self.starts_line(line));
        let mut indents = indents.map(|line| self.indent(bytes(&line).start));
        indents.find(|indent| !indent.is_empty()).unwrap_or("  ")
    }

    fn starts_line(&self, node: &Node) -> bool {
        let start = bytes(node).start;
        self.text()[self.line_start(start)..start].trim().is_empty()
    }

    /// What follows a node on its line.
    fn rest_of_line(&self, node: &Node) -> &str {
        let end = bytes(node).end;
        self.text()[end..self.line_end(end)].trim_start().trim_start_matches(';').trim()
    }

    fn has_own_lines(&self, node: &Node) -> bool {
        let rest = self.rest_of_line(node);
        self.starts_line(node) && (rest.is_empty() || rest.starts_with("//"))
    }

    /// A node's whole lines, with the comments straight above them.
    fn with_comments(&self, node: &Node) -> Range<usize> {
        let first = self.line_start(bytes(node).start);
        let is_comment = |line: &Range<usize>| self.text()[line.clone()].trim().starts_with("//");
        let above = |&at: &usize| self.previous_line(at).filter(is_comment).map(|line| line.start);
        let top = std::iter::successors(Some(first), above).last().unwrap_or(first);
        top..self.line_end(bytes(node).end)
    }

    pub(super) fn insert_after(&self, line: &Node, text: &str) -> Edit {
        let Range { start, end } = bytes(line);
        if self.has_own_lines(line) {
            Edit::insert(self.line_end(end), &format!("\n{}{text}", self.indent(start)))
        } else {
            Edit::insert(end, &format!("; {text}"))
        }
    }

    pub(super) fn insert_before(&self, line: &Node, text: &str) -> Edit {
        let start = bytes(line).start;
        if self.starts_line(line) {
            Edit::insert(self.with_comments(line).start, &format!("{}{text}\n", self.indent(start)))
        } else {
            Edit::insert(start, &format!("{text}; "))
        }
    }

    /// Adds a last line to a block, or to a declaration, which gets a block if it has none.
    pub(super) fn append(&self, owner: &Node, text: &str) -> Edit {
        let outer = self.indent(bytes(owner).start);
        let line = format!("{outer}{}{text}\n", self.tab());
        let Some(block) = block_of(owner) else {
            return Edit::insert(bytes(owner).end, &format!(" {{\n{line}{outer}}}"));
        };
        let closing = self.line_start(bytes(&block).end);
        match block.last_child() {
            Some(last) => self.insert_after(&last, text),
            None if closing > bytes(&block).start => Edit::insert(closing, &line),
            None => self.replace(&block, &format!("{{\n{line}{outer}}}")),
        }
    }

    /// Adds a declaration after the last of its sort, or else ahead of the goals and tests.
    pub(super) fn declare(&self, sort: Syntax, text: &str) -> Edit {
        let last = self.root.children_of(sort).last().filter(|last| self.has_own_lines(last));
        if let Some(last) = last {
            let is_long = text.contains('\n') || self.text()[bytes(&last)].contains(BREAKS);
            return self.insert_after(&last, &format!("{}{text}", if is_long { "\n" } else { "" }));
        }
        let comes_late = |node: &Node| matches!(node.kind(), Syntax::Goal | Syntax::Test);
        match self.root.children().find(comes_late).filter(|late| self.starts_line(late)) {
            Some(late) => self.insert_before(&late, &format!("{text}\n")),
            None => {
                let gap = if self.text().ends_with(BREAKS) { "\n" } else { "\n\n" };
                Edit::insert(self.text().len(), &format!("{gap}{text}\n"))
            }
        }
    }

    /// Removes a line, or the block or `if` that follows an `else`.
    pub(super) fn remove(&self, line: &Node) -> Edit {
        let Range { start, end } = bytes(line);
        if let Some(then) = line.prev_sibling().filter(|_| word_before(line) == "else") {
            return self.replace_bytes(bytes(&then).end..end, "");
        }
        // An empty `else` would still swallow the failure.
        let block = line.parent().filter(|block| block.children().count() == 1);
        if let Some(otherwise) = block.filter(|block| word_before(block) == "else") {
            return self.remove(&otherwise);
        }
        let (before, after) = (self.text()[..start].trim_end_matches(' '), &self.text()[end..]);
        let past = |rest: &str| self.text().len() - rest.trim_start_matches(' ').len();
        let removed = if self.starts_line(line) && self.rest_of_line(line).is_empty() {
            self.line_start(start)..self.end_of_gap(line)
        } else if let Some(rest) = after.trim_start_matches(' ').strip_prefix(';') {
            start..past(rest)
        } else if before.ends_with(';') {
            before.len() - 1..end
        } else {
            start..past(after)
        };
        self.replace_bytes(removed, "")
    }

    /// The line after a node's, or the one after that if two blank ones would otherwise meet.
    fn end_of_gap(&self, line: &Node) -> usize {
        let next = self.next_line(bytes(line).end);
        let is_blank = |line: Range<usize>| self.text()[line].trim().is_empty();
        let is_apart = self.previous_line(bytes(line).start).is_some_and(is_blank);
        if is_apart && is_blank(next..self.line_end(next)) { self.next_line(next) } else { next }
    }

    /// Puts the last line first, and each of the others one later. Each takes its comments along.
    pub(super) fn rotate(&self, lines: &[Node]) -> Edit {
        let are_apart = lines.iter().all(|line| self.has_own_lines(line));
        let place = |line| if are_apart { self.with_comments(line) } else { bytes(line) };
        let moves = lines.iter().zip(lines.iter().cycle().skip(1));
        moves.fold(Edit::default(), |edit, (line, to)| {
            edit.and(Edit::put(place(to), &self.text()[place(line)]))
        })
    }
}
