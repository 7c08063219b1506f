//! Adding, removing and reordering lines, in the layout that the text already has.

use super::file::{BREAKS, OpenFile};
use super::nodes::bytes;
use super::scenario::OpenScenario;
use super::splice::Edit;
use crate::comments::mark_of;
use glassmind_lang::syntax::{Node, NodeExt, Syntax, block_of};

impl OpenScenario {
    fn indent(&self, node: &Node) -> &str {
        self.file(node).indent(bytes(node).start)
    }

    /// One level of indentation.
    pub(super) fn tab(&self) -> &str {
        let lines = self.own_declarations().filter_map(|outer| block_of(&outer)?.first_child());
        let indents = lines.filter(|line| self.file(line).starts_line(line));
        let mut indents = indents.map(|line| self.indent(&line));
        indents.find(|indent| !indent.is_empty()).unwrap_or("  ")
    }

    pub(super) fn insert_after(&self, line: &Node, text: &str) -> Edit {
        let (file, end) = (self.file(line), bytes(line).end);
        if file.has_own_lines(line) {
            file.insert(file.line_end(end), &format!("\n{}{text}", self.indent(line)))
        } else {
            file.insert(end, &format!("; {text}"))
        }
    }

    pub(super) fn insert_before(&self, line: &Node, text: &str) -> Edit {
        let (file, start) = (self.file(line), bytes(line).start);
        if file.starts_line(line) {
            file.insert(file.with_comments(line).start, &format!("{}{text}\n", self.indent(line)))
        } else {
            file.insert(start, &format!("{text}; "))
        }
    }

    /// Adds a last line to a block, or to a declaration, which gets a block if it has none.
    pub(super) fn append(&self, owner: &Node, text: &str) -> Edit {
        let (file, outer) = (self.file(owner), self.indent(owner));
        let line = format!("{outer}{}{text}\n", self.tab());
        let Some(block) = block_of(owner) else {
            return file.insert(bytes(owner).end, &format!(" {{\n{line}{outer}}}"));
        };
        let closing = file.line_start(bytes(&block).end);
        match block.last_child() {
            Some(last) => self.insert_after(&last, text),
            None if closing > bytes(&block).start => file.insert(closing, &line),
            None => self.replace(&block, &format!("{{\n{line}{outer}}}")),
        }
    }

    /// Adds a declaration. What has a place goes in the file of the map, and the rest in the opened
    /// one, since any other may be part of another scenario too.
    pub(super) fn declare(&self, sort: Syntax, text: &str) -> Edit {
        let has_place = matches!(sort, Syntax::Entity | Syntax::Crowd | Syntax::Room);
        self.declare_in(if has_place { self.file_of_map() } else { self.opened() }, sort, text)
    }

    /// After the last of its sort, or else ahead of the goals and tests.
    pub(super) fn declare_in(&self, file: OpenFile, sort: Syntax, text: &str) -> Edit {
        let last = file.root.children_of(sort).last().filter(|last| file.has_own_lines(last));
        if let Some(last) = last {
            let is_long = text.contains('\n') || file.text[bytes(&last)].contains(BREAKS);
            return self.insert_after(&last, &format!("{}{text}", if is_long { "\n" } else { "" }));
        }
        let comes_late = |node: &Node| matches!(node.kind(), Syntax::Goal | Syntax::Test);
        match file.root.children().find(comes_late).filter(|late| file.starts_line(late)) {
            Some(late) => self.insert_before(&late, &format!("{text}\n")),
            None => {
                let gap = if file.text.ends_with(BREAKS) { "\n" } else { "\n\n" };
                file.insert(file.text.len(), &format!("{gap}{text}\n"))
            }
        }
    }

    pub(super) fn remove(&self, line: &Node) -> Edit {
        self.file(line).remove(line)
    }

    /// Puts the last line first, and each of the others one later. Each takes its comments along.
    pub(super) fn rotate(&self, lines: &[Node]) -> Edit {
        let file = self.file(&lines[0]);
        let are_apart = lines.iter().all(|line| file.has_own_lines(line));
        let place = |line| match mark_of(line) {
            _ if are_apart => file.with_comments(line),
            Some(mark) => mark.text_range().start().into()..bytes(line).end,
            None => bytes(line),
        };
        let moves = lines.iter().zip(lines.iter().cycle().skip(1));
        moves.fold(Edit::default(), |edit, (line, to)| {
            edit.and(file.put(place(to), &file.text[place(line)]))
        })
    }
}
