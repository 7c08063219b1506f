//! The lines that lead from one file to another.

use super::grammar::parse;
use super::{Node, NodeExt, Syntax, unescape};
use crate::base::{Project, limits, paths};

/// `include "cast/guards.glass"`
pub struct IncludeNode {
    pub line: Node,
    /// The path, with its quotes.
    pub text: Node,
}

impl IncludeNode {
    pub fn cast(line: &Node) -> Option<Self> {
        let text = line.child(Syntax::Text).filter(|_| line.kind() == Syntax::Include)?;
        Some(Self { line: line.clone(), text })
    }

    pub fn all_in(text: &str) -> Vec<Self> {
        parse(text, &[]).root.children().filter_map(|line| Self::cast(&line)).collect()
    }

    /// The path that it means in the file at `from`, or why it means none.
    pub fn path(&self, from: &str) -> Result<String, String> {
        if self.text.first_child().is_some() {
            return Err("a path is plain text, with no `{…}`".into());
        }
        let characters = self.text.tokens().filter(|token| token.kind() == Syntax::Characters);
        paths::resolve(from, &characters.map(|it| unescape(it.text())).collect::<String>())
    }
}

impl Project {
    /// With every file that the opened one includes, however indirectly. `read` is asked once for
    /// each that it lacks, and gives `None` if there is no such file. Compiling then reports that,
    /// as it does a scenario that is past a limit.
    pub fn gather<E>(
        mut self,
        mut read: impl FnMut(&str) -> Result<Option<String>, E>,
    ) -> Result<Self, E> {
        let (mut named, mut next) = (vec![self.path().to_owned()], 0);
        while let Some(from) = named.get(next).cloned() {
            next += 1;
            for include in IncludeNode::all_in(self.get(&from).unwrap_or_default()) {
                if named.len() > limits::FILES || self.bytes() > limits::FILE_BYTES {
                    return Ok(self);
                }
                let Some(path) = include.path(&from).ok().filter(|it| !named.contains(it)) else {
                    continue;
                };
                if self.get(&path).is_none()
                    && let Some(text) = read(&path)?
                {
                    self = self.with(&path, &text);
                }
                named.push(path);
            }
        }
        Ok(self)
    }
}
