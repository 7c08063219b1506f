//! Files that are picked or dropped.

use super::Page;
use crate::model::{Action, PickedFile};

#[test]
fn a_file_in_another_encoding_is_refused_with_its_line() {
    for name in ["yard.glass", "yard.glassave", "yard.md", "yard.txt"] {
        let mut page = Page::load("title \"Mine\"");
        let stored = page.stored();
        let file = PickedFile { name: name.into(), bytes: b"seed 1\ntitle \"\xc4\xe2\"".into() };
        page.send(Action::OpenFiles(vec![file].into()));
        let why = "this file is not UTF-8 text; save it as UTF-8";
        assert_eq!(page.told(), format!("Not opened: {name}, line 2, column 8: {why}."));
        assert_eq!((page.world().program().title(), page.stored()), ("Mine", stored));
    }
}

#[test]
fn scenario_files_that_come_with_a_map_go_to_the_importer() {
    let file = |name: &str, text: &str| PickedFile { name: name.into(), bytes: text.into() };
    let mut page = Page::load("title \"Mine\"");
    let files = vec![file("guards.glass", "kind guard : creature"), file("keep.tmx", "<map/>")];
    page.send(Action::OpenFiles(files.into()));
    let names: Vec<_> = page.map_files.iter().map(|file| &*file.0).collect();
    assert_eq!((names, page.title()), (vec!["keep.tmx", "guards.glass"], "Mine"));
}
