//! Coming to a moment again: by scrubbing, and by a link that no longer leads there.

use glassmind::World;

use super::{Action, Page, following};

fn wandered(ticks: u64) -> Page {
    let mut page =
        Page::load("map open 9 by 5\nactor ann : creature at (1, 2) { pursue wander() }");
    page.step(ticks);
    page
}

#[test]
fn scrubbing_back_and_stepping_on_reaches_the_same_state() {
    let mut page = wandered(40);
    let hash = page.world().hash();
    assert_ne!(page.scrub(15).world().hash(), hash);
    assert_eq!(page.step(25).world().hash(), hash);
}

#[test]
fn a_link_that_would_now_run_otherwise_uses_its_save_or_says_so() {
    let sender = wandered(30);
    let followed = |has_save: bool| {
        let mut reader = Page::new();
        let link = sender.share(true, false).link.unwrap();
        reader.act(following(link.clone()));
        reader.act(Action::TakeLink(glassmind_studio::link::unpack(&link)));
        // As if other rules led elsewhere from the same start.
        let link = &mut reader.replay.as_mut().unwrap().link;
        link.tick -= 1;
        link.saved = has_save.then(|| World::clone(sender.world()));
        reader.send(Action::Settle);
        reader
    };
    let reader = followed(true);
    assert!(reader.told().contains("Its past is left out"));
    assert_eq!(reader.world().hash(), sender.world().hash());
    assert!(followed(false).told().contains("not quite what the sender saw"));
}
