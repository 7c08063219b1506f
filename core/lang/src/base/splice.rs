//! The difference between two texts, as one replacement, and that between two projects.

use serde::{Deserialize, Serialize};

use super::{Project, Text, limits};

#[derive(Serialize, Deserialize)]
pub struct Splice {
    /// How many bytes the texts share at the start, and at the end.
    pub before: usize,
    pub after: usize,
    pub inserted: String,
}

impl Splice {
    pub fn between(from: &str, to: &str) -> Self {
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        };
        let before = shared(&mut from.chars().zip(to.chars()));
        let after = shared(&mut from[before..].chars().rev().zip(to[before..].chars().rev()));
        Self { before, after, inserted: to[before..to.len() - after].into() }
    }

    /// None if it does not fit the text.
    pub fn applied_to(&self, text: &str) -> Option<String> {
        let (start, rest) = text.split_at_checked(self.before)?;
        Some([start, &self.inserted, rest.get(rest.len().checked_sub(self.after)?..)?].concat())
    }
}

/// Each path of the later project, with the way to its text from the earlier one's at that path.
/// A file that is as it was has no splice.
#[derive(Serialize, Deserialize)]
pub struct Patch(Vec<(Text, Option<Splice>)>);

impl Patch {
    pub fn between(from: &Project, to: &Project) -> Self {
        let file = |(path, text): &(Text, Text)| {
            let old = from.get(path);
            let splice = || Splice::between(old.unwrap_or_default(), text);
            (path.clone(), (old != Some(text)).then(splice))
        };
        Self(to.entries().iter().map(file).collect())
    }

    /// None if it does not fit the project.
    pub fn applied_to(&self, project: &Project) -> Option<Project> {
        let file = |(path, splice): &(Text, Option<Splice>)| {
            let text = match splice {
                Some(splice) => splice.applied_to(project.get(path).unwrap_or_default())?.into(),
                None => project.entries()[project.position(path)?].1.clone(),
            };
            Some((path.clone(), text))
        };
        // A path that came twice would let a short link unfold into many copies of a long text.
        let is_repeated = |at: usize| self.0[..at].iter().any(|file| file.0 == self.0[at].0);
        if self.0.len() > limits::FILES || (0..self.0.len()).any(is_repeated) {
            return None;
        }
        Project::of(self.0.iter().map(file).collect::<Option<_>>()?)
    }

    /// The files whose texts it changes.
    pub fn splices(&self) -> impl Iterator<Item = (&str, &Splice)> {
        self.0.iter().filter_map(|(path, splice)| Some((&**path, splice.as_ref()?)))
    }
}
