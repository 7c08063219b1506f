//! The checker's result, and what it says of each node.

use std::cell::Cell;
use std::ops::Index;

use super::scope::Scope;
use super::symbol::{Symbol, SymbolId};
use crate::base::{FileId, Table};
use crate::syntax::{Node, Role, Syntax, Trees};

/// A project's trees, with what is known of every node in them.
#[derive(Default)]
pub struct Checked {
    pub trees: Trees,
    pub(super) symbols: Table<SymbolId, Symbol>,
    /// All but the local ones, by namespace and key. Each is before those that it hides.
    pub(super) index: Vec<SymbolId>,
    /// Each `extend`, by what it names.
    pub(super) extensions: Vec<(SymbolId, (FileId, Node))>,
    /// Each node, in the order of the text.
    pub(super) sites: Table<FileId, Vec<Site>>,
    /// How many symbols' types are being worked out, each for the sake of the one before.
    pub(super) inferring: Cell<usize>,
}

pub(super) struct Site {
    pub identity: (u32, usize),
    pub role: Role,
    pub scope: Scope,
    pub meaning: Option<SymbolId>,
}

/// Where a node starts, and the address of its content, which no other tree shares.
pub(super) fn identity(node: &Node) -> (u32, usize) {
    (node.text_range().start().into(), std::ptr::from_ref(&*node.green()).addr())
}

impl Checked {
    pub fn file_of(&self, node: &Node) -> FileId {
        self.scope(node).file
    }

    fn site(&self, node: &Node) -> Option<&Site> {
        let (start, green) = identity(node);
        self.sites.iter().find_map(|sites| {
            let later = &sites[sites.partition_point(|site| site.identity.0 < start)..];
            later
                .iter()
                .take_while(|site| site.identity.0 == start)
                .find(|site| site.identity.1 == green)
        })
    }

    /// What the grammar and the tables say that a node is for. [`Self::expected`] says more.
    pub fn role(&self, node: &Node) -> Role {
        self.site(node).map_or(Role::Structure, |site| site.role)
    }

    /// The one that a node stands in. For a block, the one inside it, at its end.
    pub fn scope(&self, node: &Node) -> Scope {
        self.site(node).map_or(Scope::top_of(FileId::SCENARIO), |site| site.scope)
    }

    /// What a name stands for. The second of two declarations that clash stands for the first.
    pub fn meaning(&self, name: &Node) -> Option<SymbolId> {
        self.site(name)?.meaning
    }

    pub fn symbol(&self, name: &Node) -> Option<&Symbol> {
        self.meaning(name).map(|id| &self[id])
    }

    /// Each `extend` of the kind or entity that a declaration gives, in the order that they apply.
    pub fn extensions(
        &self,
        declaration: &Node,
    ) -> impl Iterator<Item = &(FileId, Node)> + use<'_> {
        let named = |line: &Node| self.meaning(&line.first_child()?);
        let symbol = named(declaration)
            .filter(|_| matches!(declaration.kind(), Syntax::Kind | Syntax::Entity));
        let first = self.extensions.partition_point(|it| Some(it.0) < symbol);
        self.extensions[first..].iter().take_while(move |it| Some(it.0) == symbol).map(|it| &it.1)
    }

    /// What each name outside the library stands for.
    pub fn named_by_project(&self) -> impl Iterator<Item = &Symbol> {
        let files = self.sites.entries().filter(|(file, _)| *file != FileId::LIBRARY);
        files.flat_map(|(_, sites)| sites).filter_map(|site| Some(&self[site.meaning?]))
    }

    pub fn symbol_count(&self) -> usize {
        self.symbols.len()
    }
}

impl Index<SymbolId> for Checked {
    type Output = Symbol;
    fn index(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id]
    }
}
