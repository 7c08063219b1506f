//! Nothing that was stored is lost by looking, by another tab, or by an absence.

use super::{Action, Page, following};
use crate::examples::EXAMPLES;
use crate::model::{Source, label};

const TEXT: &str = "map open 9 by 5
actor ann : creature at (1, 2) { persistent }
player you : creature at (7, 2)
";
const OWES: [&str; 1] = ["you owes 5"];

/// With the fact added at tick 20, and kept.
fn indebted() -> Page {
    let mut page = Page::load(TEXT);
    page.step(20).remember("ann", "you", "owes", "5").keep_memories();
    page
}

#[test]
fn looking_at_the_past_stores_nothing() {
    let mut page = indebted();
    let stored = page.stored();
    page.scrub(5).keep_memories();
    page.step(3).send(Action::Steer(None)).keep_memories();
    assert_eq!((page.facts("ann"), page.stored()), (vec![], stored));
    assert_eq!(page.reload().facts("ann"), OWES);
}

#[test]
fn the_present_is_kept_even_while_the_past_is_shown() {
    let mut page = Page::load(TEXT);
    page.step(20).remember("ann", "you", "owes", "5").send(Action::StepBack);
    assert_eq!(page.send(Action::Reset).facts("ann"), OWES);
    page.step(5).remember("ann", "you", "owes", "6").scrub(1);
    assert_eq!(page.reload().facts("ann"), ["you owes 6"]);
}

#[test]
fn an_edit_in_the_past_loses_no_later_fact() {
    let mut page = Page::load(TEXT);
    page.step(20).remember("ann", "you", "owes", "5").scrub(5).apply("ann", "anna").keep_memories();
    assert_eq!(page.send(Action::Reset).facts("anna"), OWES);
    assert_eq!(page.reload().facts("anna"), OWES);
}

#[test]
fn an_idle_tab_stores_nothing() {
    let mut first = Page::load(TEXT);
    first.step(1).remember("ann", "you", "owes", "1").keep_memories();
    let mut second = first.tab();
    second.step(7);
    first.remember("ann", "you", "owes", "5").keep_memories();
    let stored = first.stored();
    let second = second.reload();
    assert_eq!(second.facts("ann"), OWES);
    assert_eq!(second.stored(), stored);
}

#[test]
fn what_two_tabs_learn_is_all_kept() {
    let mut first = indebted();
    let mut second = first.tab();
    first.remember("ann", "you", "owes", "6").keep_memories();
    second.step(700).remember("ann", "you", "mood", "1").keep_memories();
    first.step(3).remember("ann", "ann", "age", "30").keep_memories();
    let all = ["ann age 30", "you mood 1", "you owes 6"];
    assert_eq!(second.send(Action::Reset).facts("ann"), all);
    assert_eq!(first.reload().facts("ann"), all);
}

#[test]
fn memory_that_one_tab_cleared_is_not_put_back_by_another() {
    let mut first = indebted();
    let mut second = first.tab();
    first.send(Action::ClearMemories);
    second.step(700);
    assert_eq!(second.reload().facts("ann"), [""; 0]);
}

#[test]
fn whoever_is_left_out_for_a_run_is_remembered_and_remembers() {
    for line in ["actor ann", "player you", "{ persistent"] {
        for change in [Page::restart_as, Page::apply] {
            let (mut page, out) = (indebted(), format!("//{line}"));
            change(&mut page, line, &out).step(30).send(Action::Reset);
            assert!(!page.keeper.is_loaded, "{line}");
            let mut page = page.reload();
            assert_eq!(change(&mut page, &out, line).facts("ann"), OWES, "{line}");
            assert_eq!(page.reload().facts("ann"), OWES, "{line}");
        }
    }
}

#[test]
fn memory_follows_a_rename_and_its_undoing() {
    let mut page = indebted();
    page.send(Action::Reset)
        .send(Action::Rewrite(TEXT.replace("ann", "anna").as_str().into()))
        .keep_memories();
    assert_eq!(page.tab().facts("anna"), OWES);
    assert_eq!(page.facts("anna"), OWES);
    assert_eq!(page.send(Action::Undo).send(Action::Reset).facts("ann"), OWES);
}

#[test]
fn memory_follows_a_rename_that_is_restarted_or_only_typed() {
    let mut page = indebted();
    assert_eq!(page.restart_as("you", "me").facts("ann"), ["me owes 5"]);
    let mut page = page.reload();
    page.type_over("ann", "bea");
    assert_eq!(page.reload().reload().facts("bea"), ["me owes 5"]);
}

#[test]
fn the_copy_of_an_example_or_a_link_keeps_its_memory() {
    let mut page = Page::new();
    page.send(following(indebted().share(true, false).link.unwrap()));
    page.apply("9 by 5", "9 by 6");
    assert_eq!(page.reload().facts("ann"), OWES);

    let example = EXAMPLES.iter().find(|it| it.name == "favours").unwrap();
    let mut page = Page::new();
    page.send(Action::Open(example));
    let faction = page.reader().program.factions.iter().next().unwrap().name.clone();
    page.remember(&faction, &faction, "motto", "onward").keep_memories();
    page.apply("title", "\ntitle");
    assert!(matches!(page.document.source, Source::Own(_)));
    assert!(page.reload().world().memories().unwrap().contains("onward"));
}

#[test]
fn memory_that_cannot_be_read_is_never_written_over() {
    let page = indebted();
    let key = page.stored().into_keys().find(|key| key.contains("memory")).unwrap();
    page.storage.items.borrow_mut().insert(key.clone(), r#"{"glassmind_memory":9}"#.into());
    let mut page = page.reload();
    assert!(page.told().contains("format 9"));
    page.remember("ann", "you", "owes", "1").send(Action::Reset).step(1).keep_memories();
    assert_eq!(page.facts("ann"), ["you owes 1"]);
    assert_eq!(page.stored()[&key], r#"{"glassmind_memory":9}"#);
}

#[test]
fn memory_that_the_storage_refused_is_stored_once_there_is_room() {
    let mut page = indebted();
    page.storage.is_full.set(true);
    page.remember("ann", "you", "mood", "1").send(Action::Reset);
    assert!(page.told().contains("storage is full"));
    page.storage.is_full.set(false);
    page.step(1);
    assert_eq!(page.reload().facts("ann"), ["you mood 1", "you owes 5"]);
}

#[test]
fn a_stale_tab_renames_the_latest_text() {
    let mut first = Page::load("title \"One\"\nmap open 9 by 5\n");
    let mut second = first.tab();
    first.apply("5\n", "5\nactor ann : creature at (1, 2)\n");
    let (id, _) = second.collection.list().remove(0);
    second.send(Action::Rename { id, title: "Two".into() });
    let [(_, record)] = &second.collection.list()[..] else { panic!("it was copied") };
    assert_eq!(
        (&*label(record.project.text(), ""), second.title(), second.told()),
        ("Two", "Two", "")
    );
    assert!(record.project.text().contains("ann") && second.world().entity("ann").is_some());
}

#[test]
fn the_browser_is_asked_to_keep_its_storage_once_there_is_work_in_it() {
    let mut page = Page::new();
    page.send(Action::Open(&EXAMPLES[0])).step(700).keep_memories();
    assert!(!page.storage.is_protected.get());
    assert!(page.type_over("title", "\ntitle").storage.is_protected.get());
}
