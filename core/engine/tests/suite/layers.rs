//! Imports point one way: toward the top of each crate's `lib.rs`, and within a folder
//! never in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::read_to_string;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn without_comments(source: &str) -> String {
    source.lines().filter(|line| !line.trim().starts_with("//")).collect()
}

/// The first word of each path from `root`, those in `root::{a, b}` included.
fn imports(source: &str, root: &str) -> Vec<String> {
    let roots = |path: &str| -> Vec<String> {
        let items = match path.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![path],
        };
        let word = |item: &str| {
            item.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
        };
        items.into_iter().map(word).collect()
    };
    without_comments(source).split(root).skip(1).flat_map(roots).collect()
}

#[test]
fn each_folder_imports_only_from_those_above_it() {
    for name in ["lang", "engine", "ide", "studio"] {
        let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
        let lib = read_to_string(src.join("lib.rs")).unwrap();
        let declared = |line| str::trim_start_matches(line, "pub ").strip_prefix("mod ");
        let layers: Vec<_> = lib.lines().filter_map(|it| declared(it)?.strip_suffix(';')).collect();
        assert!(layers.len() > 1);
        for (level, layer) in layers.iter().enumerate() {
            let folder = src.join(layer);
            let files =
                if folder.is_dir() { files(&folder) } else { vec![folder.with_extension("rs")] };
            for file in files {
                for import in imports(&read_to_string(&file).unwrap(), "crate::") {
                    let is_above = import.is_empty() || layers[..=level].contains(&&*import);
                    assert!(is_above, "{} imports {import}", file.display());
                }
            }
        }
    }
}

#[test]
fn grouped_imports_are_found_and_doc_links_are_not() {
    assert_eq!(
        imports("/// [`crate::x`]\nuse crate::{a, b::C};\ncrate::d::f();", "crate::"),
        ["a", "b", "d"]
    );
}

/// The names that a file declares, at its top level, with one of these keywords.
fn declared<'a>(source: &'a str, keywords: &[&str]) -> Vec<&'a str> {
    let name = |line: &'a str| {
        let mut words = words(line).skip_while(|word| ["pub", "crate", "super"].contains(word));
        words.next().filter(|word| keywords.contains(word)).and(words.next())
    };
    source.lines().filter(|line| !line.starts_with([' ', '/'])).filter_map(name).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

const TYPES: [&str; 4] = ["struct", "enum", "trait", "type"];

const CRATES: [&str; 3] = ["lang", "engine", "ide"];

/// A crate's sources, by folder and then by module.
fn sources(of: &str) -> BTreeMap<PathBuf, BTreeMap<String, String>> {
    let mut folders = BTreeMap::<_, BTreeMap<_, _>>::new();
    for file in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(of).join("src")) {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let folder = folders.entry(file.parent().unwrap().to_owned()).or_default();
        folder.insert(name, read_to_string(file).unwrap());
    }
    folders
}

/// The files of one folder that are in a circle of imports, or lead to one.
fn tangled(folder: &BTreeMap<String, String>) -> Vec<&str> {
    let mut homes = BTreeMap::new();
    for (name, source) in folder {
        let shared = source.lines().filter(|line| name == "mod" || line.starts_with("pub"));
        let keywords = [&TYPES[..], &["fn", "const", "static"]].concat();
        homes.extend(shared.flat_map(|line| declared(line, &keywords)).map(|it| (it, &**name)));
    }
    homes.extend(folder.keys().map(|name| (&**name, &**name)));
    let mut uses = BTreeMap::new();
    for (name, source) in folder {
        let mut used = imports(source, "super::");
        if name == "mod" {
            // What it only declares or passes on does not count.
            let code = without_comments(source);
            let is_code = |part: &&str| !words(part).any(|word| word == "use" || word == "mod");
            let code: String = code.split_inclusive(';').filter(is_code).collect();
            let is_variable =
                |word| folder.contains_key(word) && !code.contains(&format!("{word}::"));
            used = words(&code).filter(|&word| !is_variable(word)).map(String::from).collect();
        }
        let others = used.iter().filter_map(|word| homes.get(&**word).copied());
        uses.insert(&**name, others.filter(|home| home != name).collect::<BTreeSet<_>>());
    }
    while let Some((&leaf, _)) =
        uses.iter().find(|(_, used)| used.iter().all(|other| !uses.contains_key(other)))
    {
        uses.remove(leaf);
    }
    uses.into_keys().collect()
}

#[test]
fn no_files_of_a_folder_import_each_other() {
    for (path, folder) in CRATES.into_iter().flat_map(sources) {
        assert_eq!(tangled(&folder), [""; 0], "in {}", path.display());
    }
}

#[test]
fn a_circle_is_found_through_what_a_folder_passes_on() {
    let folder = |last: &str| {
        let files = [
            ("mod", "mod a;\nmod b;\npub use a::A;\npub fn run() { b::go(); }"),
            ("a", last),
            ("b", "use super::A;\npub fn go() {}"),
        ];
        BTreeMap::from(files.map(|(name, source)| (name.to_owned(), source.to_owned())))
    };
    assert_eq!(tangled(&folder("pub struct A;")), [""; 0]);
    assert_eq!(tangled(&folder("use super::run;\npub struct A;")), ["a", "b", "mod"]);
}

#[test]
fn no_two_types_of_a_crate_share_a_name_but_for_their_saved_forms() {
    let mut seen = BTreeSet::new();
    for of in CRATES {
        for (path, folder) in sources(of) {
            for (name, source) in
                folder.iter().filter(|it| !(path.ends_with("save") && it.0 == "model"))
            {
                for declared in declared(source, &TYPES) {
                    assert!(seen.insert((of, declared.to_owned())), "{declared} in {name}.rs");
                }
            }
        }
    }
    assert!(seen.contains(&("engine", "World".into())));
}
