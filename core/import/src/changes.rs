//! What an update does to a project.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::declared::Declared;
use crate::listing::{Entry, Listing, start_of};
use crate::problem::{listed, quoted};
use glassmind_lang::Program;
use glassmind_lang::base::words::{counted, fold};
use glassmind_lang::base::{FileId, Project, Severity, Source};
use glassmind_lang::syntax::{NodeExt, Syntax, Trees};

/// How many names a sentence lists.
const LISTED: usize = 30;
/// How many of a project's mistakes are told.
const MISTAKES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub added: Vec<String>,
    pub moved: Vec<String>,
    /// In their kind or their properties.
    pub changed: Vec<String>,
    /// From, and to.
    pub renamed: Vec<(String, String)>,
    pub removed: Vec<String>,
    /// Where the removed entities stood.
    pub vacated: Vec<(i32, i32)>,
    /// The cells whose terrain differs.
    pub cells: Vec<(i32, i32)>,
    /// The earlier width and height, if they differ.
    pub old_size: Option<(usize, usize)>,
    /// How many lines of the designer's were moved out of the generated file.
    pub rescued: usize,
    /// What the designer had changed there by hand, which the map now overrules.
    pub overruled: Vec<String>,
    /// Each `extend` of something that has gone: its name, file and line.
    pub orphans: Vec<(String, String, u32)>,
    /// The first of any other mistakes that the project now has.
    pub mistakes: Vec<String>,
}

impl Changes {
    /// `marks` are of what the importer wrote in the old version.
    pub(super) fn between(old: &Listing, new: &Listing, marks: &BTreeSet<u32>) -> Self {
        let mut changes = Self::default();
        // A kind only comes and goes with its objects.
        let is_object = |entry: &Entry| entry.node.kind() != Syntax::Kind;
        let tags: BTreeSet<_> = new.entries.iter().map(|it| &it.tag).collect();
        // An object that was deleted and drawn again has only its name left.
        let gone = old.entries.iter().filter(|it| !tags.contains(&it.tag));
        let mut gone: BTreeMap<_, _> = gone.map(|it| (&it.name, it)).collect();
        let by_tag: BTreeMap<_, _> = old.entries.iter().map(|it| (&it.tag, it)).collect();
        for entry in &new.entries {
            let Some(before) = by_tag.get(&entry.tag).copied().or_else(|| gone.remove(&entry.name))
            else {
                changes.added.extend(is_object(entry).then(|| entry.name.clone()));
                continue;
            };
            let name = || entry.name.clone();
            changes
                .renamed
                .extend((before.name != entry.name).then(|| (before.name.clone(), name())));
            changes.moved.extend((before.place() != entry.place()).then(name));
            let sort = |it: &Entry| (it.node.operator(), it.part(":"), it.part("facing"));
            let now: BTreeSet<_> = entry.lines().map(|line| line.1.fingerprint()).collect();
            let then =
                before.lines().map(|(mark, line)| (marks.contains(&mark), line.fingerprint()));
            let then =
                then.filter(|(is_generated, it)| *is_generated || now.contains(it)).map(|it| it.1);
            changes
                .changed
                .extend((sort(before) != sort(entry) || now != then.collect()).then(name));
        }
        changes.vacated = gone.values().filter_map(|it| it.cell()).collect();
        changes.removed =
            gone.values().filter(|it| is_object(it)).map(|it| it.name.clone()).collect();

        let size = |it: &Listing| (it.rows.first().map_or(0, String::len), it.rows.len());
        changes.old_size = Some(size(old)).filter(|&it| it != size(new));
        for (y, (before, after)) in (0..).zip(old.rows.iter().zip(&new.rows)) {
            let cells = (0..).zip(before.chars().zip(after.chars()));
            changes.cells.extend(cells.filter(|(_, (a, b))| a != b).map(|(x, _)| (x, y)));
        }
        changes
    }

    pub(super) fn find_mistakes(&mut self, project: &Project) {
        let Err(error) = Program::compile_project(project) else { return };
        let declared = Declared::of(project);
        let mut sources = BTreeMap::<FileId, Source>::new();
        for (file, node) in Trees::of_project(project).declarations {
            let name = node.first_child().filter(|_| node.kind() == Syntax::Extend);
            let (Some(name), Some(path)) = (name.map(|it| it.to_string()), file.path(project))
            else {
                continue;
            };
            if !declared.has(&name)
                && !["creature", "item", "furniture", "door"].contains(&&*fold(&name))
            {
                let source = sources
                    .entry(file)
                    .or_insert_with(|| Source::new(project.get(path).unwrap_or_default()));
                self.orphans.push((name, path.into(), source.line(start_of(&node) as u32)));
            }
        }
        let errors = error.diagnostics().iter().filter(|it| it.severity() == Severity::Error);
        let placed =
            errors.map(|it| (it.file().unwrap_or(project.path()), it.line(), it.message()));
        let others = placed
            .filter(|it| !self.orphans.iter().any(|orphan| (&*orphan.1, orphan.2) == (it.0, it.1)));
        self.mistakes = others
            .take(MISTAKES)
            .map(|(file, line, why)| format!("line {line} of {file}: {why}"))
            .collect();
    }

    /// What has changed, a sentence for each sort of change.
    pub fn summary(&self) -> Vec<String> {
        let renamed = self
            .renamed
            .iter()
            .take(LISTED)
            .map(|(from, to)| format!("{} to {}", quoted(from), quoted(to)));
        let lists = [
            ("added", &self.added),
            ("moved", &self.moved),
            ("changed", &self.changed),
            ("removed", &self.removed),
        ];
        let lists = lists.into_iter().filter(|it| !it.1.is_empty());
        let mut all: Vec<_> =
            lists.map(|(verb, names)| format!("{verb} {}", listed(names, LISTED))).collect();
        if !self.renamed.is_empty() {
            all.push(format!("renamed {}", renamed.collect::<Vec<_>>().join(", ")));
        }
        all.extend(
            self.old_size
                .map(|(width, height)| format!("resized the map, which was {width} by {height}")),
        );
        if !self.cells.is_empty() {
            all.push(format!("changed the terrain of {}", counted(self.cells.len(), "cell")));
        }
        if all.is_empty() {
            all.push("no cell or object has changed".into());
        }
        if self.rescued > 0 {
            all.push(format!(
                "moved {} of yours from the level's file to your own",
                counted(self.rescued, "line")
            ));
        }
        all
    }

    /// What the designer has to see to.
    pub fn warnings(&self) -> Vec<String> {
        let orphans = self.orphans.iter().map(|(name, file, line)| {
            let heir = self.renamed.iter().find(|it| it.0.eq_ignore_ascii_case(name));
            let has_gone = self.removed.iter().any(|it| it.eq_ignore_ascii_case(name));
            let absence = if has_gone { "has gone from the level" } else { "is not in the level" };
            let fate = heir.map_or(absence.into(), |it| format!("is now called {}", quoted(&it.1)));
            format!(
                "line {line} of {file} has {}, but that {fate}",
                quoted(&format!("extend {name}"))
            )
        });
        let overruled = (!self.overruled.is_empty()).then(|| {
            let names = listed(&self.overruled, LISTED);
            format!("the map overrules what you changed by hand in {names}; your version is kept as a comment")
        });
        orphans.chain(self.mistakes.iter().cloned()).chain(overruled).collect()
    }

    pub fn compiles(&self) -> bool {
        self.orphans.is_empty() && self.mistakes.is_empty()
    }
}
