use glassmind::{Input, Order, Point};
use glassmind_lang::program::Value;
use glassmind_studio::debug::{EventKind, read_before_statement};

use super::Page;
use crate::model::{Action, Stop, Until};

const WALK: &str = "map open 9 by 5
actor ann : creature at (1, 2) { pursue go_to((8, 2)) once }
player you : creature at (1, 4)";

fn with_condition(condition: &str) -> Page {
    let mut page = Page::load(WALK);
    page.send(Action::ToggleBreakpoint(Stop::Condition(condition.into())));
    page
}

/// Plays up to tick 60, and gives the tick at which the world stopped by itself.
fn play(page: &mut Page) -> Option<u64> {
    page.send(Action::TogglePlay);
    while page.playback.is_playing && page.world().tick() < 60 {
        page.advance(100.0, || false);
    }
    let has_stopped = !std::mem::take(&mut page.playback.is_playing);
    has_stopped.then(|| page.world().tick())
}

#[test]
fn a_condition_stops_where_it_comes_true_however_that_tick_is_reached() {
    let mut page = with_condition("self.x > 3");
    assert_eq!(play(&mut page), Some(11));
    assert_eq!(play(page.send(Action::StepBack)), Some(11));
    assert_eq!(play(&mut page), None);
    assert_eq!(play(page.scrub(0).step(1).scrub(30)), None);
    assert_eq!(play(page.send(Action::Reset)), Some(11));
    assert_eq!(play(page.scrub(5).apply("once", "once; speed 4")), Some(8));
}

#[test]
fn a_condition_that_already_holds_for_another_actor_has_not_come_true() {
    let mut page = with_condition("self.y > 3");
    let you = page.id("you");
    assert_eq!(play(page.step(2).send(Action::Select(you))), None);
}

#[test]
fn an_input_trips_a_breakpoint_when_it_is_made_and_when_it_is_replayed() {
    let mut page = with_condition("you.x > 3");
    let you = page.id("you");
    page.step(5).send(Action::Input(Input::Place(you, Point::new(6.0, 4.0))));
    assert_eq!(page.debugger.stopped.as_deref(), Some("Stopped: `you.x > 3` came true."));
    assert_eq!(play(&mut page), None);
    assert_eq!(play(page.scrub(0)), Some(5));

    page.send(Action::Select(you)).send(Action::ToggleBreakpoint(Stop::Event(EventKind::Speech)));
    page.send(Action::Say("Hi".into()));
    assert_eq!(page.debugger.stopped.as_deref(), Some("Stopped: you say \"Hi\" to ann."));
}

#[test]
fn a_watch_is_read_at_the_statement_that_is_stepped_to() {
    let mut page = Page::load(
        "actor ann : creature at (1, 2) { pursue bleed() }
         goal bleed { self.hp -= 1; self.hp -= 2; wait 0.5s; self.hp -= 4; wait 1h }",
    );
    page.send(Action::Watch("self.hp".into()));
    for hp in [10.0, 9.0, 7.0, 7.0, 3.0] {
        page.send(Action::RunUntil(Until::Statement));
        let (ann, at) = (page.id("ann"), page.stepped_statement().unwrap());
        let read = read_before_statement(&page.timeline, ann, at, &page.debugger.watches);
        assert_eq!(read, Some(vec![Ok(Value::Number(hp))]));
    }
    assert_eq!(page.apply("1h", "2h").stepped_statement(), None);
}

#[test]
fn a_line_breakpoint_stops_in_a_command_that_the_user_gives() {
    let mut page = Page::load(&format!("{WALK}\ncommand wave {{\n  say \"Hi\"\n}}"));
    let wave = Input::Order(page.id("you"), Order::Command("wave".into(), Vec::new()));
    page.step(3).send(Action::ToggleBreakpoint(Stop::Line("5".into()))).send(Action::Input(wave));
    assert_eq!(page.debugger.stopped.as_deref(), Some("Stopped: you ran line 5."));
    assert_eq!(play(&mut page), None);
    assert_eq!(play(page.scrub(0)), Some(3));
}
