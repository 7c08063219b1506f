//! Makes scenarios of files that arrive together.

use std::convert::Infallible;

use glassmind::Project;
use glassmind_lang::base::paths::{EXTENSION, file_name, folder};
use glassmind_lang::base::{Text, limits};
use glassmind_lang::syntax::IncludeNode;

/// A name or path, and a text.
pub type Arrival = (Text, Text);

/// The paths that a file includes.
fn includes((path, text): &Arrival) -> Vec<String> {
    IncludeNode::all_in(text).iter().filter_map(|include| include.path(path).ok()).collect()
}

/// Which file to open: the first that includes one of the others, and that none of them includes.
/// None if they have nothing to do with each other.
fn top(files: &[Arrival]) -> Option<usize> {
    let named = |paths: Vec<String>| -> Vec<usize> {
        let is_named =
            |at: &usize| paths.iter().any(|it| file_name(it) == file_name(&files[*at].0));
        (0..files.len()).filter(is_named).collect()
    };
    let named: Vec<_> = files.iter().map(includes).map(named).collect();
    let includers = (0..files.len()).filter(|&at| named[at].iter().any(|&other| other != at));
    includers.min_by_key(|&at| (0..files.len()).any(|by| by != at && named[by].contains(&at)))
}

fn refuse_too_much(project: Project) -> Result<Project, String> {
    if project.files().len() > limits::FILES {
        Err(format!("a scenario may have at most {} files", limits::FILES))
    } else if project.bytes() > limits::FILE_BYTES {
        Err(format!("a scenario may be at most {} MB", limits::FILE_BYTES >> 20))
    } else {
        Ok(project)
    }
}

/// The files of a zip, without the folders that all of them are in and none leads out of.
pub fn of_paths(files: &[Arrival]) -> Result<Project, String> {
    let Some(first) = files.first() else { return Err(format!("it has no `{EXTENSION}` file")) };
    let stays_in = |shared: &str| {
        let is_inside = |(path, text): &Arrival| {
            let inner = path.strip_prefix(shared).map(|path| (path.into(), text.clone()));
            inner.is_some_and(|inner| includes(&inner).iter().all(|it| !it.starts_with("../")))
        };
        files.iter().all(is_inside)
    };
    let mut shared = folder(&first.0);
    while !shared.is_empty() && !stays_in(shared) {
        shared = folder(&shared[..shared.len() - 1]);
    }
    let opened = &files[top(files).unwrap_or(0)].0[shared.len()..];
    let add = |all: Project, (path, text): &Arrival| all.with(&path[shared.len()..], text);
    refuse_too_much(files.iter().fold(Project::new(opened, ""), add))
}

/// Files that are picked or dropped have lost their folders, so each goes where an `include` looks
/// for it. None if no file includes another.
pub fn of_names(files: &[Arrival]) -> Option<Result<Project, String>> {
    if files.len() > limits::FILES {
        return Some(Err(format!("a scenario may have at most {} files", limits::FILES)));
    }
    let (name, text) = &files[top(files)?];
    let others: Vec<_> = files.iter().filter(|file| file.0 != *name).cloned().collect();
    let (mut project, left) = completed(&Project::new(name, text), &others);
    // `../cast/guards.glass` needs a folder to lead out of.
    let climb = project.files().map(|(path, _)| path.matches("../").count()).max().unwrap_or(0);
    if climb > 0 {
        project = completed(&Project::new(&("level/".repeat(climb) + name), text), &others).0;
    }
    Some(refuse_too_much(left.iter().fold(project, |all, (name, text)| all.with(name, text))))
}

/// A project with those of the files that it includes and lacks, and the files that are left.
pub fn completed(project: &Project, files: &[Arrival]) -> (Project, Vec<Arrival>) {
    let mut left = files.to_vec();
    let Ok(project) = project.clone().gather(|path| {
        let found = left.iter().position(|file| *file.0 == *file_name(path));
        Ok::<_, Infallible>(found.map(|at| left.remove(at).1.to_string()))
    });
    (project, left)
}
