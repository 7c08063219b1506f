//! The built-in scenarios, in the order of the gallery. All but the first are fetched on demand.

use glassmind::Project;

#[derive(Debug, PartialEq)]
pub struct Example {
    /// As `?example=NAME` takes it.
    pub name: &'static str,
    /// The path of each of its files, the opened one first.
    paths: &'static [&'static str],
}

/// `"squad" ["troops"]` is `squad.glass`, which includes `squad/troops.glass`.
macro_rules! examples {
    ($($name:literal $([$($part:literal),*])?),*) => {
        &[$(Example {
            name: $name,
            paths: &[concat!($name, ".glass"), $($(concat!($name, "/", $part, ".glass")),*)?],
        }),*]
    };
}

pub const EXAMPLES: &[Example] = examples![
    "bakery", "stealth", "heist", "sentry", "squad" ["troops", "tactics"], "hall", "wolves",
    "kitchen", "village", "favours", "rumour", "raid", "wells", "arena"
];

/// The text of the first, which a first visit opens.
const WELCOME: &str = include_str!("../../static/examples/bakery.glass");

/// What a new scenario starts as.
pub const BLANK: &str = include_str!("../../static/blank.glass");

impl Example {
    pub fn named(name: &str) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.name.eq_ignore_ascii_case(name))
    }

    /// With the text of each of the [`paths`]. Only the first example can do without them.
    pub fn project(&self, texts: &[String]) -> Option<Project> {
        if *self == EXAMPLES[0] {
            return Some(Project::new(self.paths[0], WELCOME));
        }
        let own = paths().zip(texts).filter(|(path, _)| self.paths.contains(path));
        Project::of(own.map(|(path, text)| (path.into(), text.as_str().into())).collect())
    }
}

/// Of every example's files.
pub fn paths() -> impl Iterator<Item = &'static str> {
    EXAMPLES.iter().flat_map(|example| example.paths).copied()
}

/// The comment on a scenario's first line, if it has one.
pub fn summary(text: &str) -> Option<&str> {
    text.lines().next()?.strip_prefix("//").map(str::trim)
}

#[cfg(test)]
pub fn read_texts() -> Vec<String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples");
    paths().map(|path| std::fs::read_to_string(format!("{folder}/{path}")).unwrap()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_in_the_examples_folder_is_listed_and_has_a_summary() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples");
        let entries = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
        for path in entries.filter(|path| path.is_file()) {
            let example = Example::named(path.file_stem().unwrap().to_str().unwrap());
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(example.is_some() && summary(&text).is_some(), "{path:?}");
            assert_eq!(example == EXAMPLES.first(), text == WELCOME, "{path:?}");
        }
    }

    #[test]
    fn every_example_has_the_files_that_it_includes() {
        for example in EXAMPLES {
            let refusal =
                glassmind::Program::compile_project(&example.project(&read_texts()).unwrap()).err();
            assert_eq!(refusal, None, "{}", example.name);
        }
    }
}
