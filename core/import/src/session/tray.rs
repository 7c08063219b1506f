//! The files that the dialog has been given.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use crate::files::base_name;
use glassmind_lang::base::words::fold;

/// The endings of maps, and then of what may be only a part of one.
const ENDINGS: [&[&str]; 4] =
    [&["tmx", "tmj", "ldtk", "map"], &["json", "xml"], &["ldtkl"], &["tsx", "tsj", "tx", "tj"]];

/// Names and bytes.
pub type NamedFiles = Vec<(String, Vec<u8>)>;

/// A browser does not tell a file's folder, so references go by name alone.
#[derive(Default)]
pub struct Tray {
    /// The latest first.
    given: NamedFiles,
    /// Those that came with the level's earlier version. In an update, they stand in for any that
    /// are not given.
    kept: NamedFiles,
    is_update: Cell<bool>,
    /// By folded name: whether it is given, and its index.
    index: BTreeMap<String, (bool, usize)>,
    opened: RefCell<BTreeSet<(bool, usize)>>,
}

/// How unlikely a file is to be the map.
pub fn rank(name: &str) -> usize {
    let ending = fold(name.rsplit('.').next().unwrap_or_default());
    ENDINGS.iter().position(|endings| endings.contains(&&*ending)).unwrap_or(ENDINGS.len())
}

impl Tray {
    /// Each replaces an earlier file of its name, and a map an earlier map.
    pub fn add(&mut self, files: NamedFiles) {
        if files.iter().any(|(name, _)| rank(name) == 0) {
            self.given.retain(|(name, _)| rank(name) != 0);
        }
        self.given.retain(|old| files.iter().all(|new| new.0 != old.0));
        self.given.splice(..0, files);
        self.reindex();
    }

    pub fn keep(&mut self, files: NamedFiles) {
        self.kept = files;
        self.reindex();
    }

    fn reindex(&mut self) {
        self.index.clear();
        for (is_given, files) in [(false, &self.kept), (true, &self.given)] {
            let places = files.iter().enumerate().rev();
            self.index.extend(places.map(|(at, file)| (fold(base_name(&file.0)), (is_given, at))));
        }
    }

    /// The likeliest to be the map first.
    pub fn candidates(&self) -> Vec<&(String, Vec<u8>)> {
        let mut files: Vec<_> = self.given.iter().collect();
        files.sort_by_key(|(name, _)| rank(name));
        files
    }

    /// Before a map is read.
    pub fn begin(&self, is_update: bool) {
        self.opened.take();
        self.is_update.set(is_update);
    }

    fn at(&self, (is_given, at): (bool, usize)) -> &(String, Vec<u8>) {
        &(if is_given { &self.given } else { &self.kept })[at]
    }

    pub fn find(&self, path: &str) -> Option<&(String, Vec<u8>)> {
        let place = match path.strip_prefix('*') {
            Some(ending) => {
                self.index.iter().filter(|it| it.0.ends_with(ending)).map(|it| it.1).max()
            }
            None => self.index.get(&fold(base_name(path))),
        };
        let place = *place.filter(|(is_given, _)| *is_given || self.is_update.get())?;
        self.opened.borrow_mut().insert(place);
        Some(self.at(place))
    }

    /// Those that the map has needed, by name, with whether each was given.
    pub fn opened(&self) -> Vec<(&(String, Vec<u8>), bool)> {
        let mut files: Vec<_> =
            self.opened.borrow().iter().map(|&it| (self.at(it), it.0)).collect();
        files.sort_by_key(|it| &it.0.0);
        files
    }
}
