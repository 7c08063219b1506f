//! What the designer's own files declare. They may lean on the level, and so not compile without it.

use std::collections::{BTreeMap, BTreeSet};

use crate::clues::{self, Role, loosely};
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{Project, limits};
use glassmind_lang::syntax::{Node, NodeExt, Syntax, Trees, lines_of};

#[derive(Default)]
pub struct Declared {
    /// Of all values, folded.
    pub names: BTreeSet<String>,
    /// The path of a file that has a `map`.
    pub map: Option<String>,
    /// This and each map of variables goes by a name's loose form.
    kinds: BTreeMap<String, OwnKind>,
    stats: BTreeMap<String, String>,
}

/// With what it inherits.
#[derive(Clone)]
pub struct OwnKind {
    pub name: String,
    /// None if that is up to a kind of the level's.
    pub role: Option<Role>,
    pub has_goals: bool,
    vars: BTreeMap<String, String>,
}

fn name_of(line: &Node) -> Option<(String, String)> {
    let name = line.first_child()?.to_string();
    Some((loosely(&name), name))
}

impl Declared {
    pub fn of(project: &Project) -> Self {
        use Syntax::*;
        let (mut declared, mut kinds) = (Self::default(), BTreeMap::new());
        for (file, node) in Trees::of_project(project).declarations {
            match node.kind() {
                Map => declared.map = file.path(project).map(Into::into),
                Stat => declared.stats.extend(name_of(&node)),
                Status => declared.names.extend(node.children_of(Name).map(|name| name.key())),
                Kind | Entity | Var | Room | Effect | Faction => {
                    let key = node.first_child().map(|name| name.key());
                    kinds
                        .extend(key.clone().filter(|_| node.kind() == Kind).map(|key| (key, node)));
                    declared.names.extend(key);
                }
                _ => {}
            }
        }
        for node in kinds.values() {
            let Some((key, name)) = name_of(node) else { continue };
            let parent = |kind: &Node| kind.after(":").map(|name| name.key());
            let lineage = std::iter::successors(Some(node), |kind| kinds.get(&parent(kind)?));
            let lineage: Vec<_> = lineage.take(limits::NESTING).collect();
            let role = lineage.last().copied().and_then(parent).and_then(|root| match &*root {
                "furniture" => Some(Role::Furniture),
                root => clues::role(root).map(|role| role.max(Role::Creature)),
            });
            let lines: Vec<_> = lineage.into_iter().flat_map(lines_of).collect();
            let vars = lines.iter().filter(|line| line.kind() == Var).filter_map(name_of).collect();
            let has_goals = lines.iter().any(|line| line.kind() == Pursue);
            declared.kinds.insert(key, OwnKind { name, role, has_goals, vars });
        }
        declared
    }

    pub fn has_kinds(&self) -> bool {
        !self.kinds.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(&fold(name))
    }

    pub fn kind(&self, name: &str) -> Option<&OwnKind> {
        self.kinds.get(&loosely(name))
    }

    /// How a kind's variable, or one of the designer's stats, is spelt.
    pub fn variable<'a>(&'a self, kind: Option<&'a OwnKind>, name: &str) -> Option<&'a str> {
        let key = loosely(name);
        kind.and_then(|kind| kind.vars.get(&key)).or(self.stats.get(&key)).map(|name| &**name)
    }
}
