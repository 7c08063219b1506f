//! Looks for scenarios on the disk, again and again, reading only what has changed.
//!
//! Not every editor reports changes to files, and none does outside its own folders.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use glassmind_lang::base::paths::EXTENSION;

use crate::watch::{Stamp, stamp};

/// How many folders one search looks into, the nearest first.
pub const MOST_FOLDERS: usize = 5000;
/// Besides hidden ones.
const SKIPPED: [&str; 2] = ["node_modules", "target"];

/// What was read at some paths. Each round keeps only what is asked for in it.
pub struct Cache<T> {
    current: BTreeMap<PathBuf, (Stamp, T)>,
    earlier: BTreeMap<PathBuf, (Stamp, T)>,
    has_read: bool,
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self { current: BTreeMap::new(), earlier: BTreeMap::new(), has_read: false }
    }
}

impl<T> Cache<T> {
    /// `look` is the round. Gives whether it found anything changed.
    pub fn renew(&mut self, look: impl FnOnce(&mut Self)) -> bool {
        (self.earlier, self.has_read) = (std::mem::take(&mut self.current), false);
        look(self);
        !std::mem::take(&mut self.earlier).is_empty() || self.has_read
    }

    pub fn read(&mut self, path: &Path, read: fn(&Path) -> T) -> &T {
        let entry = self.current.entry(path.into()).or_insert_with(|| {
            let now = stamp(path);
            self.earlier.remove(path).filter(|it| it.0 == now).unwrap_or_else(|| {
                self.has_read = true;
                (now, read(path))
            })
        });
        &entry.1
    }

    pub fn get(&self, path: &Path) -> Option<&T> {
        self.current.get(path).map(|it| &it.1)
    }
}

/// What a folder holds that may be, or lead to, a scenario's file.
#[derive(Default)]
pub struct Listing {
    pub folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
}

impl Listing {
    pub fn of(folder: &Path) -> Self {
        let mut listing = Self::default();
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || SKIPPED.contains(&&*name) {
                continue;
            } else if entry.file_type().is_ok_and(|it| it.is_dir()) {
                listing.folders.push(entry.path());
            } else if name.ends_with(EXTENSION) {
                listing.files.push(entry.path());
            }
        }
        listing
    }
}

impl Cache<Listing> {
    /// Adds the files down to a depth below a folder. Gives whether it saw all of them.
    pub fn search(&mut self, top: &Path, depth: usize, found: &mut Vec<PathBuf>) -> bool {
        let mut folders = VecDeque::from([(top.to_owned(), depth)]);
        for _ in 0..MOST_FOLDERS {
            let Some((folder, depth)) = folders.pop_front() else { break };
            let listing = self.read(&folder, Listing::of);
            found.extend_from_slice(&listing.files);
            if depth > 0 {
                folders.extend(listing.folders.iter().map(|inner| (inner.clone(), depth - 1)));
            }
        }
        folders.is_empty()
    }
}
