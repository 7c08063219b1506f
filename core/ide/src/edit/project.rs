//! Adding, renaming and removing files. The `include` lines follow, even in a text with mistakes.

use super::nodes::bytes;
use super::splice::line_ending;
use glassmind_lang::base::paths::{self, EXTENSION};
use glassmind_lang::base::{Project, Source, limits};
use glassmind_lang::syntax::{IncludeNode, Syntax, parse, quoted};

/// The path for a new file, from what was typed for it.
fn free_path(project: &Project, typed: &str) -> Result<String, String> {
    let stem = typed.trim().strip_suffix(EXTENSION).unwrap_or(typed.trim());
    let path = paths::resolve("", &format!("{stem}{EXTENSION}"))?;
    // Some disks would take two such files for one.
    let taken = project.files().find(|file| file.0.to_lowercase() == path.to_lowercase());
    match taken {
        Some((taken, _)) => Err(format!("there is already a file `{taken}`")),
        None if paths::file_name(&path) == EXTENSION => Err("a file needs a name".into()),
        None if path.starts_with("../") => Err("a path cannot start with `..`".into()),
        None => Ok(path),
    }
}

/// With an empty file at the end.
pub fn add_file(project: &Project, typed: &str, is_included: bool) -> Result<Project, String> {
    if project.files().len() >= limits::FILES {
        return Err(format!("a scenario may have at most {} files", limits::FILES));
    }
    let path = free_path(project, typed)?;
    let added = project.with(&path, "");
    if !is_included || missing_files(project).contains(&path) {
        return Ok(added);
    }
    let text = project.text();
    let line = format!("include {}", quoted(&paths::relative(project.path(), &path)));
    let (at, ending) = (end_of_heading(text), line_ending(text));
    let gap = if at == 0 || text[..at].ends_with(['\n', '\r']) { "" } else { ending };
    Ok(added.with_text(&[&text[..at], gap, &line, ending, &text[at..]].concat()))
}

/// Past the comments, title, seed and includes that a text starts with.
fn end_of_heading(text: &str) -> usize {
    use Syntax::*;
    let lines = parse(text).root.children();
    let heading = lines.take_while(|line| matches!(line.kind(), Title | Seed | Format | Include));
    let Some(last) = heading.last() else {
        let comments = text.split_inclusive('\n').take_while(|line| line.starts_with("//"));
        return comments.map(str::len).sum();
    };
    let (end, rest) = (bytes(&last).end, text[bytes(&last).end..].split_inclusive('\n').next());
    let is_aside = |rest: &&str| rest.trim().is_empty() || rest.trim().starts_with("//");
    end + rest.filter(is_aside).map_or(0, str::len)
}

pub fn rename_file(project: &Project, old: &str, typed: &str) -> Result<Project, String> {
    let others = project.entries().iter().filter(|file| *file.0 != *old).cloned();
    let others = Project::of(others.collect()).unwrap_or_else(|| Project::new("", ""));
    let new = free_path(&others, typed)?;
    let moved = |path: &str| if path == old { new.clone() } else { path.to_owned() };
    let file = |(path, text): (&str, &str)| {
        let mut text = text.to_owned();
        for include in IncludeNode::all_in(&text).iter().rev() {
            let Ok(target) = include.path(path) else { continue };
            if path == old || target == old {
                let written = quoted(&paths::relative(&moved(path), &moved(&target)));
                text.replace_range(bytes(&include.text), &written);
            }
        }
        (moved(path).into(), text.into())
    };
    Ok(Project::of(project.files().map(file).collect()).unwrap_or_default())
}

/// The opened file stays.
pub fn remove_file(project: &Project, removed: &str) -> Project {
    let file = |(path, text): (&str, &str)| {
        let (source, mut text) = (Source::new(text), text.to_owned());
        let includes = IncludeNode::all_in(&text).into_iter().rev();
        for include in includes.filter(|it| it.path(path).is_ok_and(|it| it == removed)) {
            let (own, line) =
                (bytes(&include.line), source.line(include.line.text_range().start().into()));
            let whole = source.line_bytes(line).start..source.line_bytes(line + 1).start;
            let is_alone = source.text[whole.clone()].trim() == &source.text[own.clone()];
            text.replace_range(if is_alone { whole } else { own }, "");
        }
        (path.into(), text.into())
    };
    let kept = project.files().filter(|file| file.0 != removed).map(file).collect();
    Project::of(kept).filter(|_| removed != project.path()).unwrap_or_else(|| project.clone())
}

/// The paths that are included, and that the project lacks.
pub fn missing_files(project: &Project) -> Vec<String> {
    let mut missing = Vec::new();
    let Ok(_) = project.clone().gather(|path| {
        missing.push(path.to_owned());
        Ok::<_, std::convert::Infallible>(None)
    });
    missing
}
