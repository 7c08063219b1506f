//! The built-in scenarios, in the order of the gallery.

#[derive(Debug, PartialEq)]
pub struct Example {
    /// As `?example=NAME` takes it.
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($name:literal),*) => {
        &[$(Example { name: $name, text: include_str!(concat!("../../static/examples/", $name, ".glass")) }),*]
    };
}

pub const EXAMPLES: &[Example] = examples![
    "bakery", "wells", "arena", "kitchen", "sentry", "stealth", "heist", "village", "wolves",
    "favours", "raid", "rumour"
];

/// What a new scenario starts as.
pub const BLANK: &str = include_str!("../../static/blank.glass");

impl Example {
    pub fn named(name: &str) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.name.eq_ignore_ascii_case(name))
    }
}

/// The comment on a scenario's first line, if it has one.
pub fn summary(text: &str) -> Option<&str> {
    text.lines().next()?.strip_prefix("//").map(str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_in_the_examples_folder_is_listed_and_has_a_summary() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples");
        for file in std::fs::read_dir(folder).unwrap() {
            let path = file.unwrap().path();
            let example = Example::named(path.file_stem().unwrap().to_str().unwrap());
            assert!(example.is_some_and(|example| summary(example.text).is_some()), "{path:?}");
        }
    }
}
