//! Runs that are borrowed from a test or an experiment.

use glassmind_studio::lab::numbers;

use super::{Action, LabAction, Page};
use crate::model::{Form, View};

const TEXT: &str = r#"map open 16 by 12
actor guard : creature at (8, 6) { persistent; vision 60 range 4; pursue wander() }
actor thief : creature at (1, 1) { speed 3; pursue wander() }
test "fails" { guard.remember(thief, "staged", 1); run 1s; expect thief.hp == 0 }
"#;

#[test]
fn the_users_run_comes_back_as_it_was_left_with_the_edits_made_meanwhile() {
    let mut page = Page::load(TEXT);
    page.step(30).remember("guard", "thief", "owes", "5").scrub(20);
    let hash = page.world().hash();
    page.in_tests_view(LabAction::RunTests).in_tests_view(LabAction::OpenFailure((0, 1)));
    assert_eq!(
        page.lab.visit.as_ref().unwrap().caption,
        "the test “fails” with seed 1, at tick 10"
    );
    page.apply("range 4", "range 5").keep_memories();
    page.send(Action::BackToMyRun);
    assert_eq!((page.world().hash(), page.timeline.end()), (hash, 30));
    assert!(page.lab.visit.is_none() && page.scrub(30).runs_draft());
    let memories = page.reload().world().memories().unwrap();
    assert!(memories.contains("owes") && !memories.contains("staged"));
}

#[test]
fn results_are_marked_once_the_text_has_changed() {
    let mut page = Page::load(TEXT);
    page.send(Action::Show(View::Tests));
    let form = Form::suggested(&page.tests_view.brief, &numbers(&TEXT.into()));
    page.in_tests_view(LabAction::RunExperiment(Form {
        seeds: "1".into(),
        duration: "1s".into(),
        ..form
    }));
    assert!(!page.tests_view.is_experiment_outdated());
    assert!(page.apply("range 4", "range 12").tests_view.is_experiment_outdated());
    page.in_tests_view(LabAction::OpenRun(0));
    assert!(page.lab.visit.as_ref().unwrap().caption.contains("on an earlier text"));
}
