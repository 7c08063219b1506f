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
