//! The shown tick is not the present.

use super::{Action, LabAction, Page, following};
use crate::model::Until;

const TEXT: &str = "map open 16 by 9
actor guard : creature at (2, 2) { vision 40 range 3 }
player you : creature at (2, 7)
";

/// The player sets off at tick 20, and the run is at tick 50.
fn played() -> Page {
    let mut page = Page::load(TEXT);
    page.step(20).click(12.0, 7.0).step(30);
    page
}

fn first_difference(page: &mut Page) -> String {
    page.send(Action::RunUntil(Until::Parted)).debugger.stopped.clone().unwrap()
}

#[test]
fn an_edit_that_changes_nothing_makes_no_difference() {
    let mut page = played();
    page.scrub(10).apply("range 3", "range 4");
    assert_eq!(page.timeline.inputs_to_replay(), 1);
    assert!(first_difference(&mut page).starts_with("No difference"));
    assert_eq!((page.place("you"), page.timeline.inputs_to_replay()), ((12.0, 7.0), 0));
}

#[test]
fn a_comparison_shows_what_the_edit_did() {
    let mut page = played();
    page.scrub(10).apply("(2, 7)", "(2, 7) { speed 1 }").step(2).apply("range 3", "range 5");
    assert!(first_difference(&mut page).starts_with("The runs part at 0:02.1: you"));
}

#[test]
fn steering_takes_over_from_the_replay() {
    let mut page = played();
    page.scrub(10).apply("range 3", "range 4").step(1).click(2.0, 5.0).step(80);
    assert_eq!(page.place("you"), (2.0, 5.0));
}

#[test]
fn a_key_that_comes_up_does_not_stop_a_replayed_walk() {
    let mut page = Page::load(TEXT);
    page.step(5).send(Action::Steer(Some(0.0))).step(10).send(Action::Steer(None)).step(5);
    let place = page.place("you");
    page.scrub(2).apply("range 3", "range 4").step(6).send(Action::Steer(None)).step(12);
    assert_eq!(page.place("you"), place);
}

#[test]
fn a_replayed_input_for_someone_who_is_gone_is_told_of() {
    let mut page = played();
    page.scrub(10).apply("player you", "//").step(15);
    assert!(page.told().contains("left out"), "{}", page.told());
}

#[test]
fn reset_runs_the_latest_text_wherever_the_timeline_is() {
    let mut page = played();
    page.apply("player", "actor npc : creature at (5, 5)\nplayer").scrub(0);
    assert!(page.shows_earlier_text() && !page.has_unapplied_edits());
    let mut reader = Page::new();
    reader.send(following(page.scrub(50).share(true, false).link.unwrap()));
    for page in [&mut page, &mut reader] {
        assert!(page.scrub(0).world().entity("npc").is_none());
        assert_eq!(page.send(Action::Reset).place("npc"), (5.0, 5.0));
    }
}

#[test]
fn reset_leaves_typing_unapplied() {
    let mut page = played();
    page.apply("(2, 2)", "(3, 2)").type_over("(3, 2)", "(4, 2)").scrub(0).send(Action::Reset);
    assert_eq!(page.place("guard"), (3.0, 2.0));
    assert!(page.draft.text().contains("(4, 2)"));
}

#[test]
fn steering_in_the_past_keeps_a_later_edit_and_undoing_there_drops_it() {
    let mut page = played();
    page.apply("(2, 2)", "(3, 2)").scrub(10).click(2.0, 5.0).step(40);
    assert_eq!(page.place("guard"), (3.0, 2.0));
    page.scrub(10).send(Action::Undo).step(50);
    assert_eq!((page.place("guard"), page.applied.text()), ((2.0, 2.0), TEXT));
}

#[test]
fn tests_and_titles_are_written_without_cutting_the_run_short() {
    let mut page = played();
    page.in_tests_view(LabAction::Record).send(Action::StepBack).in_tests_view(LabAction::Record);
    page.scrub(9).in_tests_view(LabAction::Record);
    let (id, _) = page.collection.list().remove(0);
    page.send(Action::Rename { id, title: "Yard".into() });
    let names: Vec<_> = page.applied.code().tests.iter().map(|test| &test.name[14..]).collect();
    assert_eq!(names, ["0:05.0", "0:04.9", "0:00.9"]);
    assert_eq!((page.title(), page.world().tick(), page.timeline.end()), ("Yard", 9, 50));
    assert!(page.timeline.old_run().is_none() && !page.has_unapplied_edits());
    assert!(page.scrub(50).runs_draft());
    page.in_tests_view(LabAction::RunTests);
    assert_eq!(
        page.tests_view.test_batch().unwrap().cases().filter(|case| case.1.is_none()).count(),
        3
    );
}

#[test]
fn the_selection_and_pins_go_by_who_it_is_across_a_restart() {
    let mut page = played();
    let (guard, you) = (page.id("guard"), page.id("you"));
    page.send(Action::TogglePin(guard)).send(Action::Select(you));
    page.type_over("you", "me").restart_as("actor", "thing box : item at (1, 1)\nactor");
    assert_eq!(page.watched().collect::<Vec<_>>(), [page.id("me"), page.id("guard")]);
}
