//! The files that the editor has open, those around them, and the scenarios that they make up.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use glassmind::Project;
use glassmind_lang::base::FileId;
use ls_types::Uri;

use super::convert;
use super::disk::{Cache, Listing};
use super::file::{File, Read};

#[derive(Default)]
pub struct Workspace {
    pub folders: Vec<PathBuf>,
    /// Their text counts in place of the disk's.
    pub open: BTreeMap<PathBuf, Open>,
    /// Whether one of the folders is too large to search.
    pub is_partly_seen: bool,
    listings: Cache<Listing>,
    saved: Cache<Read>,
    includers: BTreeMap<PathBuf, Vec<PathBuf>>,
}

pub struct Open {
    pub uri: Uri,
    pub version: i32,
    pub file: File,
}

/// Some of the workspace's files, as the core takes them.
#[derive(PartialEq)]
pub struct Gathered {
    pub project: Project,
    /// Where each of them is, in the project's order.
    pub paths: Vec<PathBuf>,
}

impl Gathered {
    pub fn id(&self, path: &Path) -> Option<FileId> {
        self.paths.iter().position(|it| it == path).map(FileId::at)
    }

    /// The library has none.
    pub fn path(&self, file: FileId) -> Option<&PathBuf> {
        self.paths.get(file.position()?)
    }
}

impl Workspace {
    /// Catches up with the disk, and gives whether any file there has changed.
    pub fn refresh(&mut self) -> bool {
        let mut wanted = self.search();
        wanted.extend(self.open.keys().cloned());
        self.includers.clear();
        self.saved.renew(|saved| {
            let mut seen = BTreeSet::new();
            while let Some(path) = wanted.pop() {
                let file = match self.open.get(&path) {
                    _ if !seen.insert(path.clone()) => None,
                    Some(open) => Some(&open.file),
                    None => saved.read(&path, File::read).iter().flatten().next(),
                };
                for included in file.iter().flat_map(|file| &file.includes) {
                    self.includers.entry(included.clone()).or_default().push(path.clone());
                    wanted.push(included.clone());
                }
            }
        })
    }

    /// The files in the editor's folders. A file may also be opened alone, so this adds those in the
    /// folders above each open one, and in the folders beside its own and directly below.
    fn search(&mut self) -> Vec<PathBuf> {
        let open = self.open.keys().filter(|path| path.is_absolute());
        let above = open.flat_map(|path| path.ancestors().skip(1).enumerate());
        // Some systems would ask the user before letting it into each folder of their home.
        let home = std::env::home_dir().unwrap_or_default();
        let depth = |ups, folder| usize::from(ups < 2 && folder != home);
        let near: BTreeSet<_> = above.map(|(ups, folder)| (folder, depth(ups, folder))).collect();
        let mut found = Vec::new();
        self.listings.renew(|listings| {
            for (folder, depth) in near {
                listings.search(folder, depth, &mut found);
            }
            for folder in &self.folders {
                self.is_partly_seen |= !listings.search(folder, usize::MAX, &mut found);
            }
        });
        found
    }

    pub fn file(&self, path: &Path) -> Option<&File> {
        let saved = || self.saved.get(path)?.as_ref()?.as_ref().ok();
        self.open.get(path).map(|open| &open.file).or_else(saved)
    }

    pub fn file_at(&self, uri: &Uri) -> Result<&File, String> {
        self.file(&convert::path(uri)).ok_or_else(|| format!("{} is not open", uri.as_str()))
    }

    /// Why a file that is there cannot be read.
    pub fn refusal(&self, path: &Path) -> Option<&String> {
        self.saved.get(path)?.as_ref()?.as_ref().err()
    }

    /// As the editor spells it, if it has.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.open.get(path).map(|open| open.uri.clone()).or_else(|| Uri::from_file_path(path))
    }

    fn includes(&self, path: &Path) -> &[PathBuf] {
        self.file(path).map_or(&[], |file| &file.includes)
    }

    fn includers(&self, path: &Path) -> &[PathBuf] {
        self.includers.get(path).map_or(&[], |all| all)
    }

    /// The files to open in order to run one: those at the top of the includes that lead to it.
    /// Any that are open come first.
    pub fn scenarios_with<'a>(&'a self, path: &'a Path) -> Vec<&'a Path> {
        let above = |path| reach([path], |it| self.includers(it));
        let is_top = |&top: &&'a Path| above(top).is_subset(&reach([top], |it| self.includes(it)));
        let mut tops: Vec<_> = above(path).into_iter().filter(is_top).collect();
        tops.sort_by_key(|&top| !self.open.contains_key(top));
        tops
    }

    /// A file and all that it includes.
    pub fn scenario(&self, opened: &Path) -> Option<Gathered> {
        self.gather(opened, reach([opened], |it| self.includes(it)))
    }

    /// The same, with every scenario that shares a file with it, however indirectly.
    pub fn scenario_and_kin(&self, opened: &Path) -> Option<Gathered> {
        self.gather(opened, self.kin([opened]))
    }

    pub fn kin<'a>(&'a self, paths: impl IntoIterator<Item = &'a Path>) -> BTreeSet<&'a Path> {
        let neighbours = |path| self.includes(path).iter().chain(self.includers(path));
        reach(paths, |path| neighbours(path).filter(|it| self.file(it).is_some()))
    }

    /// As for the other commands, paths start from the lowest folder that no include leads out of.
    fn gather(&self, opened: &Path, all: BTreeSet<&Path>) -> Option<Gathered> {
        let others = all.into_iter().filter(|&path| path != opened);
        let mut files = vec![(opened, self.file(opened)?)];
        files.extend(others.filter_map(|path| Some((path, self.file(path)?))));
        let root = files.iter().map(|it| &it.1.top).min_by_key(|top| top.components().count())?;
        let entry = |(path, file): &(&Path, &File)| {
            let parts = path.strip_prefix(root).unwrap_or(path).iter();
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            (parts.join("/").into(), file.text.clone())
        };
        let project = Project::of(files.iter().map(entry).collect())?;
        Some(Gathered { project, paths: files.iter().map(|it| it.0.to_owned()).collect() })
    }
}

/// Some paths, and all that steps lead to from them.
fn reach<'a, Steps: IntoIterator<Item = &'a PathBuf>>(
    from: impl IntoIterator<Item = &'a Path>,
    steps: impl Fn(&'a Path) -> Steps,
) -> BTreeSet<&'a Path> {
    let (mut reached, mut next) = (BTreeSet::new(), Vec::from_iter(from));
    while let Some(path) = next.pop() {
        if reached.insert(path) {
            next.extend(steps(path).into_iter().map(PathBuf::as_path));
        }
    }
    reached
}
