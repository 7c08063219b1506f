//! The Goals view beside a running world.

use serde_json::{Value, json};

use super::Page;
use crate::model::{Action, BoardGesture, Change, GoalsChange, View};

const ROUNDS: &str = "map open 12 by 5
actor bob : creature at (1, 2) {
  pursue rounds(4) priority 5
  pursue doze() priority 9
  every 4s { pursue startle() priority 20 }
}
actor ann : creature at (9, 2) { every 1s { tell bob { pursue gossip() } } }
goal rounds(pace) {
  state out { boost curve(pace * state_time(), [(0, 0), (9, 1)]); wait 1s; goto back }
  state back { if time() > 99 { goto out }; wait 0.5s; goto out }
}
goal doze { sleep 1h }
goal startle { when state_time() > 0.5s finish; do look_around() }
goal gossip { wait 1h }
";

impl Page {
    fn on_board(&mut self, gesture: BoardGesture) -> &mut Self {
        self.in_editors(Change::Goals(GoalsChange::Board(gesture)))
    }

    fn lights(&self) -> Value {
        serde_json::from_str(&self.editors.lights()).unwrap()
    }

    fn badge(&self, id: &str) -> String {
        let lights = self.lights();
        let light = lights["boxes"].as_array().unwrap().iter().find(|it| it["id"] == id);
        light.map_or("", |it| it["badge"].as_str().unwrap()).into()
    }
}

fn watching(ticks: u64) -> Page {
    let mut page = Page::load(ROUNDS);
    page.send(Action::Show(View::Goals)).step(ticks);
    page
}

#[test]
fn the_view_opens_on_the_mind_with_each_stack_marked() {
    let mut page = watching(42);
    assert_eq!(page.badge("startle"), "running · 20");
    assert!(page.badge("rounds").starts_with("suspended · 5"));
    assert!(page.badge("doze").starts_with("asleep · "));
    assert_eq!(page.lights()["arrows"], json!(["startle look_around ", "(startle 0) startle "]));
    assert!(page.editors.goals.shown.as_ref().unwrap().drawing.contains("gossip"));

    page.on_board(BoardGesture::Open("rounds".into())).send(Action::Show(View::Code));
    page.send(Action::Show(View::Goals));
    assert!(page.editors.goals.trail.is_empty());
}

#[test]
fn a_chart_is_lit_for_the_shown_tick_and_an_arrow_goes_to_when_it_fired() {
    let mut page = watching(36);
    page.on_board(BoardGesture::Open("rounds".into()));
    assert_eq!(
        (page.badge("out"), &page.lights()["arrows"]),
        ("running".into(), &json!(["back out 1"]))
    );

    page.on_board(BoardGesture::Recall("out back 0".into()));
    let fired = page.world().tick();
    assert!((21..36).contains(&fired), "{fired}");
    assert_eq!(
        (page.badge("back"), &page.lights()["arrows"]),
        ("running".into(), &json!(["out back 0"]))
    );
    assert_eq!(page.on_board(BoardGesture::Recall("back out 0".into())).world().tick(), fired);
    assert_eq!(page.scrub(fired - 1).badge("out"), "running");
}

#[test]
fn the_arrow_that_ended_a_goal_is_lit() {
    let mut page = watching(55);
    page.on_board(BoardGesture::Open("startle".into()));
    assert!(page.lights()["arrows"].as_array().unwrap().contains(&json!("(start) (finish) 0")));
}

#[test]
fn a_curve_is_read_with_the_goals_variables() {
    let mut page = watching(3);
    page.on_board(BoardGesture::Open("rounds".into()))
        .on_board(BoardGesture::Select(vec!["out".into()]));
    let input = |page: &Page| page.editors.brief.mind.inputs[0].unwrap();
    let before = input(&page);
    assert!((input(page.step(5)) - before - 2.0).abs() < 1e-9);
}

#[test]
fn moving_a_box_leaves_the_run_as_it_was() {
    let (mut page, mut undisturbed) = (watching(7), watching(7));
    page.on_board(BoardGesture::Open("rounds".into()));
    page.on_board(BoardGesture::Place(vec![("out".into(), [40, 40])])).step(6);
    assert!(page.draft.project.text().contains("// @at 40 40\n  state out"));
    undisturbed.on_board(BoardGesture::Open("rounds".into())).step(6);
    assert_eq!(page.lights(), undisturbed.lights());
}

#[test]
fn moving_a_box_after_a_rewind_starts_no_branch() {
    let mut page = watching(30);
    page.scrub(10).on_board(BoardGesture::Open("rounds".into()));
    page.on_board(BoardGesture::Place(vec![("out".into(), [40, 40])]));
    assert!(page.applied.project().text().contains("// @at 40 40"));
    assert_eq!(page.timeline.present().tick(), 30);

    page.send(Action::Undo);
    assert_eq!((page.applied.project().text(), page.timeline.present().tick()), (ROUNDS, 30));
}
