//! Which declarations an edit has renamed. It is told from the two projects alone, so a name that was
//! typed over counts as much as one that an editor changed.

use crate::base::words::fold;
use crate::base::{Files, Project, SortedMap, Sorting, fingerprint};
use crate::syntax::{Node, NodeExt, Syntax, Trees};

/// The declarations by whose names a running world keeps something.
const LASTING: [Syntax; 10] = {
    use Syntax::*;
    [Entity, Kind, Goal, State, Room, Faction, Status, Effect, Stat, Var]
};

/// Each new name, by the folded old one.
#[derive(Debug, Default)]
pub struct Renames(SortedMap<String, String>);

impl Renames {
    /// A name that has gone is paired with one that has come, if their declarations are alike but
    /// for such names. Of an entity only the sort, kind and place count, and not the body.
    pub fn between(old: &Project, new: &Project) -> Self {
        let [old, new] = [old, new].map(declarations);
        let is_in_both = |name: &str| old.contains_key(name) && new.contains_key(name);
        let is_changed =
            |name: &str| !is_in_both(name) && (old.contains_key(name) || new.contains_key(name));
        let changed = |all: &SortedMap<String, (usize, Node)>| {
            let changed = all.iter().filter(|(name, _)| !is_in_both(name));
            let mut changed: Vec<_> = changed
                .map(|(_, (at, name))| (outline(name, &is_changed), name.clone(), *at))
                .collect();
            changed.order_by_key(|&(outline, _, at)| (outline, at));
            changed
        };
        let mut come = changed(&new).into_iter().peekable();
        let pairs = changed(&old).into_iter().filter_map(|(outline, was, _)| {
            while come.next_if(|heir| heir.0 < outline).is_some() {}
            Some((was.key(), come.next_if(|heir| heir.0 == outline)?.1.to_string()))
        });
        Self(pairs.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What a name has become, if it has changed. One like `wolf#3` follows its kind.
    pub fn of(&self, name: &str) -> Option<String> {
        let (stem, serial) = name.split_at(name.find('#').unwrap_or(name.len()));
        Some(format!("{}{serial}", self.0.get(&fold(stem))?))
    }

    /// A scenario with the new names, and nothing else changed.
    pub fn applied_to(&self, files: &Files) -> Project {
        let roots = Trees::of(files).roots;
        files.own_ids().fold(files.project().clone(), |project, file| {
            project.with(files.path(file), &self.in_text(&files[file].text, &roots[file]))
        })
    }

    fn in_text(&self, text: &str, root: &Node) -> String {
        let (mut renamed, mut copied) = (String::new(), 0);
        for name in root.descendants().filter(|node| node.kind() == Syntax::Name) {
            if let Some(new) = self.0.get(&name.key()) {
                renamed.extend([&text[copied..name.text_range().start().into()], new]);
                copied = name.text_range().end().into();
            }
        }
        renamed + &text[copied..]
    }
}

/// The name of each lasting declaration, with its rank, by its folded form. A game knows an
/// external goal by its name, so under another it is another goal.
fn declarations(project: &Project) -> SortedMap<String, (usize, Node)> {
    let is_lasting = |node: &Node| LASTING.contains(&node.kind()) && !node.has("external");
    let all = Trees::of_project(project).declarations.into_iter().flat_map(|it| it.1.descendants());
    let names = all.filter(is_lasting).filter_map(|node| node.child(Syntax::Name));
    names.enumerate().map(|(at, name)| (name.key(), (at, name))).collect()
}

/// A hash of the declaration that a name is in, with the names that have changed left blank.
fn outline(name: &Node, is_changed: &dyn Fn(&str) -> bool) -> u64 {
    let declaration = name.parent().expect("a declared name is in its declaration");
    let body = declaration.child(Syntax::Block).filter(|_| declaration.kind() == Syntax::Entity);
    let end = body.map_or(declaration.text_range().end(), |body| body.text_range().start());
    let tokens = declaration.descendants_with_tokens().filter_map(|part| part.into_token());
    let words = tokens
        .filter(|token| !token.kind().is_trivia() && token.text_range().start() < end)
        .map(|token| Some(fold(token.text())).filter(|word| !is_changed(word)));
    fingerprint(&words.collect::<Vec<_>>())
}
