//! A game's recording, dropped on the page.

use std::time::Duration;

use glassmind::{Input, Point, Program, World};
use glassmind_lang::base::checksum;

use super::Page;
use crate::model::{Action, PickedFile, RecordingAction, Stop, View};

const GATE: &str = r#"title "Gate"
map open 12 by 5
var result = "nothing"
external goal shoot(x) { wait 0.2s; finish "stand-in" }
goal alarm(x) { result = do shoot(x); say result }
actor guard : creature at (1, 2) {
  vision 90 range 4
  pursue follow_path([(9, 2), (1, 2)]) priority 1
  on see(x) { pursue alarm(x) priority 9 }
}
player you : creature at (11, 2)"#;

/// Ticks 3 to 50 of a game in which the guard goes at half its pace, and a shot takes until tick 40.
/// Gives the file, and the hash at each tick.
fn play() -> (Vec<u8>, Vec<u64>) {
    let mut world = World::new(&Program::compile(GATE).unwrap());
    let [guard, you] = ["guard", "you"].map(|name| world.entity(name).unwrap().id());
    world.apply(&Input::TakeOver("shoot".into())).unwrap();
    world.apply(&Input::Drive(guard, true)).unwrap();
    let mut hashes = vec![world.hash()];
    for tick in 1..=50 {
        world.step();
        let (_, velocity) = world.wanted_velocities().next().unwrap();
        let step = world.get(guard).unwrap().position() + velocity * 0.05;
        let yours = Point::new(11.0 - f64::from(tick.min(40)) / 8.0, 2.0);
        world.move_all(&[(guard, step, None), (you, yours, None)]).unwrap();
        match tick {
            3 => world.record(Duration::from_mins(1)),
            40 => {
                let request = world.requests().next().unwrap().id;
                world.apply(&Input::Reply(request, Ok("the game's".into()))).unwrap();
            }
            _ => {}
        }
        hashes.push(world.hash());
    }
    (world.recording().unwrap(), hashes)
}

fn drop_on(page: &mut Page, name: &str, bytes: &[u8]) {
    page.send(Action::OpenFiles(
        vec![PickedFile { name: name.into(), bytes: bytes.into() }].into(),
    ));
}

fn opened() -> (Page, Vec<u64>) {
    let (mut page, (bytes, hashes)) = (Page::load("title \"Mine\""), play());
    drop_on(&mut page, "download", &bytes);
    (page, hashes)
}

fn status(page: &Page) -> String {
    page.recording_status().unwrap().0
}

fn is_logged(page: &Page, words: &str) -> bool {
    page.journal.lines(page.world().tick()).any(|it| format!("{:?}", it.line).contains(words))
}

#[test]
fn it_opens_at_its_end_and_every_tick_is_as_it_was_in_the_game() {
    let (mut page, hashes) = opened();
    assert_eq!((page.timeline.start(), page.world().tick(), page.view), (3, 50, View::Debug));
    assert_eq!(status(&page), "The game's recording ends here.");
    assert!(is_logged(&page, "finishes shoot with") && !is_logged(&page, "stand-in"));
    for tick in [41, 3, 22, 40, 50] {
        page.send(Action::Seek(tick));
        assert_eq!(page.world().hash(), hashes[tick as usize], "at {tick}");
    }
    assert!(page.trace.is_some());
    page.send(Action::Click(Point::new(3.0, 4.0), None)).send(Action::Steer(Some(90.0)));
    assert_eq!(page.world().hash(), hashes[50]);
    assert_eq!(page.collection.list().len(), 1);
}

#[test]
fn reset_goes_to_its_start_and_a_breakpoint_stops_it_on_the_way() {
    let (mut page, hashes) = opened();
    page.send(Action::Reset).send(Action::ToggleBreakpoint(Stop::Enter("alarm".into())));
    assert_eq!((page.world().tick(), &*status(&page)), (3, "This is a game's recording."));
    page.send(Action::TogglePlay);
    while page.playback.is_playing {
        page.advance(100.0, || true);
    }
    assert!(page.debugger.stopped.as_ref().is_some_and(|why| why.contains("starts alarm(you)")));
    assert_eq!(page.world().hash(), hashes[page.world().tick() as usize]);
}

#[test]
fn it_goes_past_its_end_only_when_asked_and_then_the_guard_walks() {
    let (mut page, hashes) = opened();
    assert_eq!(page.step(3).world().hash(), hashes[50]);
    let place = |page: &Page| page.world().entity("guard").unwrap().position();
    let before = place(&page);
    page.send(Action::Recording(RecordingAction::PlayOn)).step(5);
    assert!(page.world().tick() == 55 && place(&page) != before);
    assert_eq!(status(&page), "You have left the game's recording.");
    page.send(Action::Watch("self.x".into())).send(Action::Recording(RecordingAction::Reopen));
    assert_eq!((page.world().hash(), page.debugger.watches.len()), (hashes[50], 1));
}

#[test]
fn an_edit_tries_another_guard_against_the_players_own_moves() {
    let (mut page, hashes) = opened();
    let edited = GATE.replace("range 4", "range 8");
    page.send(Action::Seek(5)).send(Action::Rewrite(edited.as_str().into())).step(45);
    assert_eq!(page.world().entity("you").unwrap().position(), Point::new(6.0, 2.0));
    assert!(is_logged(&page, "stand-in") && page.notice.is_none());
    assert_eq!(page.timeline.old_run().unwrap().0.hash(), hashes[50]);

    page.send(Action::Recording(RecordingAction::Reopen));
    let texts: Vec<_> = page.collection.list().into_iter().map(|it| it.1.project).collect();
    assert!(texts.contains(&edited.as_str().into()) && texts.contains(&"title \"Mine\"".into()));
}

#[test]
fn one_that_replays_otherwise_says_so_and_still_has_its_last_moment() {
    let (mut bytes, _) = play();
    let reply = bytes.windows(10).rposition(|it| it == b"the game's").unwrap();
    bytes[reply] = b'T';
    let (body, sum) = bytes.split_last_chunk_mut().unwrap();
    *sum = checksum(body).to_le_bytes();
    let mut page = Page::new();
    drop_on(&mut page, "a.glassrec", &bytes);
    assert!(status(&page).starts_with("This is not what happened in the game"));
    page.send(Action::Recording(RecordingAction::ShowLastMoment));
    assert_eq!(page.world().variable(None, "result"), Ok("the game's".into()));
}

#[test]
fn a_damaged_one_leaves_the_page_as_it_was() {
    let (mut page, (bytes, _)) = (Page::load("title \"Mine\""), play());
    for (length, why) in [(900, "cut short or damaged"), (0, "not a Glassmind recording")] {
        drop_on(&mut page, "a.glassrec", &bytes[..length]);
        assert!(page.told().contains(why) && page.title() == "Mine");
    }
}

#[test]
fn a_link_to_one_of_its_moments_opens_as_that_moment() {
    let (mut page, _) = opened();
    let link = page.send(Action::Seek(30)).share(true, false).link.unwrap();
    let first = glassmind_studio::link::Link::read(&link).unwrap();
    let moment = World::resume(&page.world().save()).unwrap().hash();
    assert_eq!((first.first.hash(), first.hash, first.tick), (moment, moment, 30));
}
