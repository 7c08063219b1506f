//! Imports point one way: toward the top of `lib.rs`.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The first word of each `crate::` path outside comments, those in `crate::{a, b}` included.
fn imports(source: &str) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim().starts_with("//")).collect();
    let roots = |path: &str| -> Vec<String> {
        let items = match path.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![path],
        };
        let word = |item: &str| item.trim().chars().take_while(|c| c.is_alphanumeric()).collect();
        items.into_iter().map(word).collect()
    };
    code.split("crate::").skip(1).flat_map(roots).collect()
}

#[test]
fn each_folder_imports_only_from_those_above_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = read_to_string(src.join("lib.rs")).unwrap();
    let layers: Vec<_> =
        lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert!(layers.len() > 10);
    for (level, layer) in layers.iter().enumerate() {
        for file in files(&src.join(layer)) {
            for import in imports(&read_to_string(&file).unwrap()) {
                let is_above = import.is_empty() || layers[..=level].contains(&&*import);
                assert!(is_above, "{} imports {import}", file.display());
            }
        }
    }
}

#[test]
fn grouped_imports_are_found_and_doc_links_are_not() {
    assert_eq!(imports("/// [`crate::x`]\nuse crate::{a, b::C};\ncrate::d::f();"), ["a", "b", "d"]);
}
