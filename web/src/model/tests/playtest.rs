//! The Playtest panel, and what it has the page do.

use super::{Action, LabAction, Page};
use crate::model::{LabTab, Question, Shading, Suggestions, View};

const TEXT: &str = r#"map """
###########
#.........#
#.#######.#
#.#######.#
#.#######.#
#.........#
###########
"""
kind guard : creature { vision 10 range 1 }
actor ann : guard at (9, 1)
player you : creature at (1, 3) { every 0.1s { if self.position == (9, 3) { win() } } }
test "no way" { expect no way to won() within 1min }
"#;

fn searched(until: &str) -> Page {
    let mut page = Page::load(TEXT);
    page.send(Action::Show(View::Tests)).in_tests_view(LabAction::Show(LabTab::Playtest));
    let question = Question { until: until.into(), avoid: String::new(), within: "20s".into() };
    page.in_tests_view(LabAction::Playtest(question));
    page
}

#[test]
fn ways_are_drawn_watched_and_kept() {
    let mut page = searched("won()");
    assert_eq!(page.lab.drawing.trails.len(), 2);
    let ticks = page.tests_view.survey.as_ref().unwrap().ways[1].way.ticks;
    page.in_tests_view(LabAction::WatchWay(1)).send(Action::Show(View::Run)).step(ticks);
    assert!(page.reader().state.ending.as_ref().is_some_and(|it| it.won));
    assert_eq!(Vec::from_iter(page.lab.drawing.trails.iter().map(|it| it.way)), [1]);
    assert!(page.scrub(5).reader().state.ending.is_none());
    assert!(page.send(Action::BackToMyRun).lab.drawing.trails.is_empty());

    let is_outdated =
        |page: &Page| page.tests_view.survey.as_ref().unwrap().is_outdated(&page.tests_view.brief);
    page.in_tests_view(LabAction::KeepWay(0)).in_tests_view(LabAction::RunTests);
    let results = page.tests_view.test_batch().unwrap().cases().map(|case| case.1.is_none());
    assert_eq!(Vec::from_iter(results), [false, true]);
    assert!(!is_outdated(&page));
    assert!(is_outdated(page.apply("range 1", "range 2")));
}

#[test]
fn unapplied_edits_are_shown_under_their_ways_and_stay_unapplied() {
    let mut page = Page::load(TEXT);
    page.type_over("range 1", "range 2");
    let question =
        Question { until: "you.x > 3".into(), avoid: String::new(), within: "5s".into() };
    page.in_tests_view(LabAction::Playtest(question));
    page.in_tests_view(LabAction::KeepWay(0)).in_tests_view(LabAction::KeepWay(0));
    assert_eq!(page.draft.project.text().matches("test \"a way").count(), 1);
    assert!(page.world().program().project().text().contains("range 2"));
    assert!(page.send(Action::BackToMyRun).world().program().project().text().contains("range 1"));
}

#[test]
fn a_way_that_fails_a_test_opens_as_a_run() {
    let mut page = Page::load(TEXT);
    page.in_tests_view(LabAction::RunTests).in_tests_view(LabAction::OpenFailure((0, 1)));
    assert!(page.reader().state.ending.is_some() && page.timeline.start() == 0);
}

#[test]
fn a_heat_map_is_drawn_only_beside_the_panel() {
    let mut page = searched("you.x > 3");
    page.in_tests_view(LabAction::ShowHeat(Shading::Unreached));
    let is_open = |at: &(glassmind::Point, f64)| {
        at.0.x == 9.0 || at.0.x == 1.0 || at.0.y == 1.0 || at.0.y == 5.0
    };
    assert!(!page.lab.drawing.tiles.is_empty() && page.lab.drawing.tiles.iter().all(is_open));
    assert!(page.send(Action::Show(View::Run)).lab.drawing.tiles.is_empty());
}

#[test]
fn a_mistake_is_told_and_the_suggestions_fit_the_scenario() {
    let page = searched("yuo.x > 3");
    assert!(
        page.tests_view.survey.is_none()
            && page.tests_view.unasked.as_ref().unwrap().contains("`you`")
    );
    assert_eq!(Suggestions::of(&TEXT.into()).seen.unwrap(), "you.seen_by(guard)");
}
