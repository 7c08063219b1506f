//! Puts a level into a project as a generated file, in place of any earlier version of it.

use std::collections::{BTreeMap, BTreeSet};

use crate::changes::Changes;
use crate::declared::Declared;
use crate::files::stem;
use crate::level::Level;
use crate::link::Link;
use crate::listing::{Listing, start_of};
use crate::plan::spell;
use crate::problem::Problem;
use crate::scenario::{Import, Recipe, braced, include};
use glassmind_lang::base::{Project, Source, paths};
use glassmind_lang::syntax::{IncludeNode, NodeExt, Syntax};

pub struct Update {
    pub project: Project,
    /// Of the generated file.
    pub path: String,
    pub import: Import,
    /// If there was no earlier version, only the mistakes.
    pub changes: Changes,
    pub is_first: bool,
}

impl Recipe {
    /// The one that a project's level was made with.
    pub fn of(project: &Project, link: &Link) -> Self {
        let lines = IncludeNode::all_in(project.get(&link.path).unwrap_or_default());
        let includes = lines.iter().filter_map(|line| line.path(&link.path).ok()).collect();
        Self { picks: link.picks.clone(), includes, ..Self::default() }
    }
}

/// A path beside the opened file that the project does not have.
fn free_path(project: &Project) -> String {
    let (folder, name) = (paths::folder(project.path()), stem(project.path()));
    let name = spell(name, "map").unwrap_or_else(|| "map".into());
    let numbers = std::iter::once(String::new()).chain((2..).map(|number| format!("{number}")));
    let mut all = numbers.map(|number| format!("{folder}{name}.level{number}{}", paths::EXTENSION));
    all.find(|path| project.get(path).is_none()).unwrap_or_default()
}

fn appended(text: &str, pieces: &[String]) -> String {
    if pieces.is_empty() {
        return text.into();
    }
    let more = format!("{}\n{}\n", if text.ends_with('\n') { "" } else { "\n" }, pieces.join("\n"));
    let more = more.replace("\r\n", "\n");
    text.to_owned() + &if text.contains("\r\n") { more.replace('\n', "\r\n") } else { more }
}

impl Level {
    /// A new project's opened file, before it has the level.
    pub fn blank_project(&self, path: &str) -> Project {
        Project::new(path, &self.title_line())
    }

    /// What the designer wrote in the generated file moves to the opened one. No other file changes.
    pub fn update(&self, project: &Project, recipe: &Recipe) -> Result<Update, Problem> {
        let found = Link::find(project)?;
        let (is_first, mut link) = (found.is_none(), found.unwrap_or_default());
        let old_text = project.get(&link.path).unwrap_or_default();
        let old = Listing::of(old_text);
        if let Some(byte) = old.mistake {
            let place = Source::new(old_text).locate(byte as u32);
            let problem = Problem::new(
                &link.path,
                "mend the mistake here first, so that no line of yours is lost",
            );
            return Err(Problem { place: Some((place.line, place.column)), ..problem });
        }

        let (project, mut own_text) = (recipe.add_files(project), project.text().to_owned());
        let is_opened = link.path == project.path();
        if is_opened {
            let title = old.others.iter().find(|it| it.kind() == Syntax::Title);
            own_text = title.map_or_else(|| self.title_line(), |title| format!("{title}\n"));
        }
        if is_first || is_opened {
            link.path = free_path(&project);
            let line = include(project.path(), &link.path);
            own_text = appended(&own_text, &[line.trim_end().into()]);
            if project.text() == self.title_line() {
                own_text += "\n// Your own lines go here, such as `extend NAME { … }`. An update of the level keeps them.\n";
            }
        }
        let strays = own_declarations(&old);
        let project = project.with_text(&appended(&own_text, &strays));
        let declared = Declared::of(&project.with(&link.path, &recipe.include_lines(&link.path)));
        let import = self.write(recipe, &declared, &link, &old)?;

        let mut changes = if is_first {
            Changes::default()
        } else {
            Changes::between(&old, &import.listing, &link.marks)
        };
        changes.rescued = strays.iter().map(|piece| piece.lines().count()).sum();
        let edits = own_edits(&old, &import.listing, &link.marks, &mut changes);
        let project =
            project.with_text(&appended(project.text(), &edits)).with(&link.path, &import.text);
        changes.find_mistakes(&project);
        Ok(Update { project, path: link.path, import, changes, is_first })
    }
}

/// The declarations and comments that the designer added, in their order.
fn own_declarations(old: &Listing) -> Vec<String> {
    let own = old
        .others
        .iter()
        .filter(|it| !matches!(it.kind(), Syntax::Title | Syntax::Include | Syntax::Map));
    let mut pieces: Vec<_> = own.map(|node| (start_of(node), node.to_string())).collect();
    pieces.extend(old.comments.iter().cloned());
    pieces.sort();
    pieces.into_iter().map(|piece| piece.1).collect()
}

/// Lines that were added to a body become an `extend`. Nothing can say a place or a row of the map
/// from another file, so those become comments.
fn own_edits(
    old: &Listing,
    new: &Listing,
    marks: &BTreeSet<u32>,
    changes: &mut Changes,
) -> Vec<String> {
    let heirs: BTreeMap<_, _> = new.entries.iter().map(|it| (&it.tag, it)).collect();
    let fresh: BTreeSet<_> = new.marks().collect();
    let is_own = |mark: &u32| !marks.contains(mark) && !fresh.contains(mark);
    let (mut pieces, mut overruled) = (Vec::new(), Vec::new());
    for entry in &old.entries {
        let name = heirs.get(&entry.tag).map_or(&entry.name, |heir| &heir.name);
        let lines: Vec<_> =
            entry.lines().filter(|line| is_own(&line.0)).map(|line| line.1.to_string()).collect();
        if !lines.is_empty() {
            changes.rescued += lines.len();
            pieces.push(format!("extend {name}{}", braced(&lines, name.len())));
        }
        if is_own(&entry.head()) {
            let (text, body) = (entry.node.to_string(), entry.node.child(Syntax::Block));
            let end = body.map_or(text.len(), |body| start_of(&body) - start_of(&entry.node));
            overruled.push(text[..end].split_whitespace().collect::<Vec<_>>().join(" "));
            changes.overruled.push(entry.name.clone());
        }
    }
    let rows = old.rows.iter().zip(old.row_marks()).enumerate();
    for (y, (row, _)) in
        rows.filter(|(y, (row, mark))| !marks.contains(mark) && new.rows.get(*y) != Some(row))
    {
        overruled.push(format!("row {y}: {row}"));
        changes.overruled.push(format!("row {y}"));
    }
    pieces.extend(overruled.iter().map(|line| format!("// Overruled by the map: {line}")));
    pieces
}
