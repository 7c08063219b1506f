//! The user's own scenarios, as they are stored and opened again.

use super::{Action, Page, Shelf};
use crate::examples::EXAMPLES;

const YARD: &str = "title \"Yard\"\nmap open 12 by 8\nactor bob : creature at (2, 2)\n";

#[test]
fn broken_text_outlives_a_reload_and_a_visit_to_an_example() {
    let broken = format!("{YARD}goal half_written {{");
    let mut page = Page::load(YARD);
    page.send(Action::Replace(broken.clone()));
    let mut page = page.reload();
    assert!(page.told().contains("This text has errors"));
    assert_eq!((page.draft.text(), page.applied.text()), (&*broken, YARD));

    page.send(Action::Open(&EXAMPLES[0]));
    let texts: Vec<_> = page.collection.list().into_iter().map(|(_, it)| it.project).collect();
    assert_eq!(texts, [broken.as_str().into()]);
}

#[test]
fn two_tabs_that_edit_one_scenario_both_keep_their_text() {
    let mut first = Page::load(YARD);
    let mut second = first.tab();
    second.type_over("bob", "second");
    assert!(first.type_over("bob", "first").told().contains("Another tab"));
    assert_eq!(first.reload().draft.text(), YARD.replace("bob", "first"));
    assert_eq!(second.reload().draft.text(), YARD.replace("bob", "second"));
}

#[test]
fn the_first_stored_format_opens_and_a_newer_one_is_left_alone() {
    let first = include_str!("../../../../tests/formats/scenario-1.json");
    let newer = first.replace("\"glassmind_scenario\":1", "\"glassmind_scenario\":3");
    let mut page = Page::new();
    page.storage.store("glassmind.scenario.a", Some(first));
    page.storage.store("glassmind.scenario.b", Some(&newer));

    page.send(Action::OpenOwn("a".into()));
    assert_eq!(page.title(), "The yard");
    assert!(page.draft.text().ends_with("goal {"));
    assert!(page.send(Action::OpenOwn("b".into())).told().contains("a newer Glassmind"));
    assert_eq!(page.storage.load("glassmind.scenario.b"), Some(newer));
}
