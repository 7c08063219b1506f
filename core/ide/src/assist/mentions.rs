//! Every place where a name means the same thing, in all the scenarios of a project.

use std::collections::BTreeSet;

use super::includes::Ties;
use super::position::Position;
use glassmind_lang::base::{FileId, Files, Sorting, Span};
use glassmind_lang::check::{Checked, SymbolId, check};
use glassmind_lang::syntax::{Node, NodeExt, Role, Syntax};

/// The mentions of the name at a position, in the order of the files, each with whether it is a
/// declaration. The library's own are left out.
pub fn references(files: &Files, at: Position) -> Vec<(Span, bool)> {
    let Mentions { spans, readings } = Mentions::of(files, at);
    let mut declarations = BTreeSet::new();
    for Reading { checked, namesakes, .. } in &readings {
        let declares = |name| matches!(checked.role(name), Role::Declares(_));
        declarations.extend(namesakes.iter().filter(|it| declares(&it.1)).map(|it| it.0));
    }
    spans.into_iter().map(|span| (span, declarations.contains(&span))).collect()
}

#[derive(Default)]
pub(super) struct Mentions {
    pub spans: BTreeSet<Span>,
    /// The scenarios that have any of them, the opened one first.
    pub readings: Vec<Reading>,
}

/// A project as one of its scenarios sees it.
pub(super) struct Reading {
    pub files: Files,
    pub checked: Checked,
    /// The names that are spelt like the one in question. Spans have the ids of the project as
    /// it was given, so that all readings agree on them.
    namesakes: Vec<(Span, Node)>,
}

impl Mentions {
    /// A shared file may speak of a `hero` whom each level declares for itself. So mentions spread
    /// from one scenario to the next, until no more are found.
    pub fn of(files: &Files, at: Position) -> Self {
        let Some(name) = at.name(&check(files)) else { return Self::default() };
        let mut readings = readings(files, &name.key());
        let mut spans = BTreeSet::from([Span::new(at.file, name.text_range().into())]);
        spans.retain(|span| span.file != FileId::LIBRARY);
        let mut known = 0;
        while std::mem::replace(&mut known, spans.len()) < spans.len() {
            for reading in &readings {
                let meant: BTreeSet<_> = reading.meant_at(&spans).collect();
                let is_same =
                    |name| reading.checked.meaning(name).is_some_and(|it| meant.contains(&it));
                spans.extend(reading.namesakes.iter().filter(|it| is_same(&it.1)).map(|it| it.0));
            }
        }
        readings.retain(|reading| reading.namesakes.iter().any(|it| spans.contains(&it.0)));
        Self { spans, readings }
    }
}

impl Reading {
    /// What the names at some places stand for here.
    pub fn meant_at(&self, spans: &BTreeSet<Span>) -> impl Iterator<Item = SymbolId> {
        let names = self.namesakes.iter().filter(|it| spans.contains(&it.0));
        names.filter_map(|it| self.checked.meaning(&it.1))
    }
}

/// One for the opened file, one for each that nothing includes, and one for each circle of includes
/// that those do not reach.
fn readings(given: &Files, key: &str) -> Vec<Reading> {
    let project = given.project();
    let included: BTreeSet<_> =
        project.files().flat_map(|(path, text)| Ties::of(path, text).includes).collect();
    let mut paths: Vec<_> = project.files().map(|file| file.0).enumerate().collect();
    paths.order_by_key(|&(index, path)| (index > 0 && included.contains(path), index));

    let (mut readings, mut reached) = (Vec::new(), BTreeSet::new());
    for (index, path) in paths {
        if reached.contains(&FileId::at(index)) {
            continue;
        }
        let files = Files::of(&project.opening(path), &given[FileId::LIBRARY].text);
        let (checked, mut namesakes) = (check(&files), Vec::new());
        for &file in checked.trees.included.iter().filter(|&&file| file != FileId::LIBRARY) {
            let id = FileId::of(project, files.path(file)).unwrap_or(file);
            let names = names_in(&checked.trees.roots[file]).filter(|name| name.key() == key);
            namesakes.extend(names.map(|name| (Span::new(id, name.text_range().into()), name)));
            reached.insert(id);
        }
        readings.push(Reading { files, checked, namesakes });
    }
    readings
}

pub(super) fn names_in(root: &Node) -> impl Iterator<Item = Node> + use<> {
    root.descendants().filter(|node| node.kind() == Syntax::Name)
}
