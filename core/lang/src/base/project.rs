//! A scenario's files, as its host hands them over.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

use super::paths::tidy;
use super::text::Text;

/// The path of a text that was given without one.
const UNNAMED: &str = "main.glass";

/// The texts of a scenario's files, by their paths. The first is the *opened* one, and the others
/// count only if that includes them. It is cheap to clone.
///
/// Paths have `/` between their parts, and all start from one folder, whichever that is.
#[derive(Clone, Debug, Eq)]
pub struct Project(Arc<[(Text, Text)]>);

impl Project {
    /// The file that is opened, and no other yet.
    pub fn new(path: &str, text: &str) -> Self {
        Self([(tidy(path).into(), text.into())].into())
    }

    /// With one more file, or with another text for one that it has.
    #[must_use]
    pub fn with(&self, path: &str, text: &str) -> Self {
        let (mut files, path) = (self.0.to_vec(), tidy(path));
        match self.position(&path) {
            Some(index) => files[index].1 = text.into(),
            None => files.push((path.into(), text.into())),
        }
        Self(files.into())
    }

    /// With another text for the opened file.
    #[must_use]
    pub fn with_text(&self, text: &str) -> Self {
        self.with(self.path(), text)
    }

    /// The opened file's path.
    pub fn path(&self) -> &str {
        &self.0[0].0
    }

    /// The opened file's text.
    pub fn text(&self) -> &str {
        &self.0[0].1
    }

    /// The text of the file at a path.
    pub fn get(&self, path: &str) -> Option<&str> {
        self.position(path).map(|index| &*self.0[index].1)
    }

    /// Each path with its text, the opened file first.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(path, text)| (&**path, &**text))
    }
}

#[doc(hidden)]
impl Project {
    /// None if there are no files.
    pub fn of(files: Vec<(Text, Text)>) -> Option<Self> {
        (!files.is_empty()).then(|| Self(files.into()))
    }

    pub fn entries(&self) -> &[(Text, Text)] {
        &self.0
    }

    pub fn position(&self, path: &str) -> Option<usize> {
        self.0.iter().position(|file| *file.0 == *path)
    }

    pub fn has_several(&self) -> bool {
        self.0.len() > 1
    }

    /// What a message calls a file. A lone one needs no name.
    pub fn label<'a>(&self, path: &'a str) -> Option<&'a str> {
        self.has_several().then_some(path)
    }

    /// Such as `line 3`, or `line 3 of guards.glass`.
    pub fn place(&self, path: &str, line: u32) -> String {
        place(self.label(path), line)
    }

    pub fn bytes(&self) -> usize {
        self.files().map(|(_, text)| text.len()).sum()
    }

    /// The same files, with another as the opened one.
    #[must_use]
    pub fn opening(&self, path: &str) -> Self {
        let mut files = self.0.to_vec();
        files.swap(0, self.position(path).unwrap_or(0));
        Self(files.into())
    }

    /// The path and text of what an earlier project had at a path. A file that is renamed keeps
    /// its place among the others.
    pub fn heir(&self, earlier: &Self, path: &str) -> Option<(&Text, &Text)> {
        let is_new = |index: &usize| earlier.position(&self.0[*index].0).is_none();
        let renamed =
            || earlier.position(path).filter(|&index| index < self.0.len()).filter(is_new);
        let (path, text) = &self.0[self.position(path).or_else(renamed)?];
        Some((path, text))
    }
}

/// A line, in the file that has this label.
pub fn place(file: Option<&str>, line: u32) -> String {
    match file {
        Some(file) => format!("line {line} of {file}"),
        None => format!("line {line}"),
    }
}

impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// One file, called `main.glass`.
impl From<&str> for Project {
    fn from(text: &str) -> Self {
        Self::new(UNNAMED, text)
    }
}

/// One empty file.
impl Default for Project {
    fn default() -> Self {
        "".into()
    }
}

/// As a list of pairs.
impl Serialize for Project {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// Also from a lone text, which is what version 1 of each stored format holds.
impl<'de> Deserialize<'de> for Project {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(ProjectVisitor)
        } else {
            deserializer.deserialize_seq(ProjectVisitor)
        }
    }
}

struct ProjectVisitor;

impl<'de> Visitor<'de> for ProjectVisitor {
    type Value = Project;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("one or more files")
    }

    fn visit_str<E>(self, text: &str) -> Result<Project, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Project, A::Error> {
        let mut files = Vec::new();
        while let Some(file) = list.next_element()? {
            files.push(file);
        }
        Project::of(files).ok_or_else(|| de::Error::invalid_length(0, &self))
    }
}
