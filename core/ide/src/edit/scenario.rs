//! A scenario as the visual editors hold it.

use super::file::OpenFile;
use super::nodes::bytes;
use super::splice::Edit;
use crate::wording::Wording;
use glassmind_lang::Program;
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{FileId, Project, Span};
use glassmind_lang::check::{Checked, Symbol, check};
use glassmind_lang::map::Grid;
use glassmind_lang::program::{Compiled, Root};
use glassmind_lang::syntax::{Node, NodeExt, Role, Syntax, lines_of};

/// A scenario that compiles, open for editing. The nodes that it hands out are good for it alone.
pub struct OpenScenario {
    program: Program,
    pub(super) checked: Checked,
}

impl OpenScenario {
    pub fn new(program: Program) -> Self {
        Self { checked: check(&program.code().files), program }
    }

    pub(super) fn wording(&self) -> Wording<'_> {
        Wording::new(&self.checked)
    }

    pub fn project(&self) -> &Project {
        self.program.project()
    }

    pub fn edited(&self, edit: &Edit) -> Project {
        edit.applied_to(&self.code().files)
    }

    /// The path of the file that holds a node, if the scenario has several.
    pub fn label_of(&self, node: &Node) -> Option<&str> {
        self.code().files.label(self.checked.file_of(node)).filter(|_| self.is_own(node))
    }

    pub fn span_of(&self, node: &Node) -> Span {
        Span::new(self.checked.file_of(node), bytes(node))
    }

    fn file_with(&self, id: FileId) -> OpenFile<'_> {
        OpenFile { id, text: &self.code().files[id].text, root: &self.checked.trees.roots[id] }
    }

    /// The one that holds a node.
    pub(super) fn file(&self, node: &Node) -> OpenFile<'_> {
        self.file_with(self.checked.file_of(node))
    }

    pub(super) fn opened(&self) -> OpenFile<'_> {
        self.file_with(FileId::SCENARIO)
    }

    pub(super) fn map(&self) -> Option<Node> {
        self.own_declarations().find(|node| node.kind() == Syntax::Map)
    }

    pub(super) fn file_of_map(&self) -> OpenFile<'_> {
        self.map().map_or(self.opened(), |map| self.file(&map))
    }

    /// Those of every file but the library.
    pub(super) fn own_declarations(&self) -> impl Iterator<Item = Node> {
        let all = self.checked.trees.declarations.iter();
        all.filter(|it| it.0 != FileId::LIBRARY).map(|it| it.1.clone())
    }

    /// The lines of a declaration's body, and then those that `extend` adds to it.
    pub(super) fn body_lines(&self, body: &Node) -> impl Iterator<Item = Node> {
        lines_of(body).chain(self.checked.extensions(body).flat_map(|it| lines_of(&it.1)))
    }

    pub(super) fn replace(&self, node: &Node, text: &str) -> Edit {
        self.file(node).replace_bytes(bytes(node), text)
    }

    pub fn grid(&self) -> &Grid {
        &self.code().grid
    }

    pub(super) fn code(&self) -> &Compiled {
        self.program.code()
    }

    pub(super) fn library(&self) -> &Node {
        &self.checked.trees.roots[FileId::LIBRARY]
    }

    /// What the top level could name in a role: the scenario's own, then the library's.
    pub(super) fn all(&self, role: Role) -> impl Iterator<Item = &Symbol> {
        let all = self.checked.candidates(role, &self.checked.scope(self.opened().root));
        all.into_iter().map(|id| &self.checked[id])
    }

    /// The declaration of the goal that a name stands for.
    pub fn goal(&self, name: &str) -> Option<Node> {
        let goal =
            self.checked.find(&fold(name), Role::GOAL, &self.checked.scope(self.opened().root))?;
        self.checked[goal].declaration().filter(|line| line.kind() == Syntax::Goal)
    }

    pub(super) fn is_own(&self, node: &Node) -> bool {
        self.checked.file_of(node) != FileId::LIBRARY
    }

    pub(super) fn root_of(&self, kind: &str) -> Option<Root> {
        let kind = fold(kind);
        // The scenario's kinds come after those of the library that they hide.
        self.code().kinds.iter().rfind(|it| fold(&it.name) == kind).map(|it| it.root)
    }

    /// A name like `wanted` that the scenario and the library do not use.
    pub(super) fn fresh_name(&self, wanted: &str) -> String {
        let all = self.own_declarations().flat_map(|declaration| declaration.descendants());
        let names = all.filter(|node| node.kind() == Syntax::Name);
        let library = self.library().children().filter_map(|node| node.first_child());
        let taken: Vec<_> = names.chain(library).map(|name| name.key()).collect();
        let stem = match wanted.rsplit_once('_') {
            Some((stem, number)) if number.parse::<u32>().is_ok() && !stem.is_empty() => stem,
            _ => wanted,
        };
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let mut candidates = std::iter::once(wanted.to_owned()).chain(numbered);
        candidates.find(|name| !taken.contains(&fold(name))).unwrap_or_default()
    }
}
