//! The run's seed.

use glassmind::World;

use super::{Action, Page};

const TEXT: &str = "seed 4\nmap open 9 by 5\nactor ann : creature at (1, 2) { pursue wander() }\n";

#[test]
fn a_typed_seed_lasts_until_the_text_gives_another() {
    let mut page = Page::load(TEXT);
    page.step(5).send(Action::Reseed(" 77 ".into()));
    assert_eq!(page.world().hash(), World::with_seed(&page.applied, 77).hash());
    assert_eq!(page.send(Action::Reset).restart_as("9 by", "8 by").own_seed(), Some(77));
    assert_eq!(page.apply("seed 4", "seed 5").send(Action::Reset).seed(), 5);
}

#[test]
fn a_seed_can_be_kept_in_the_text() {
    let mut page = Page::load(&TEXT.replace("seed 4\n", ""));
    page.send(Action::Reseed("77".into())).step(5).send(Action::KeepSeed);
    assert_eq!((page.own_seed(), page.world().tick()), (None, 5));
    assert_eq!(page.reload().seed(), 77);
}

#[test]
fn what_is_not_a_seed_leaves_the_run_alone() {
    let mut page = Page::load(TEXT);
    page.step(5);
    for typed in ["", "-1", "1.5", "two", "1..3", "99999999999999999999"] {
        page.notice = None;
        assert!(
            page.send(Action::Reseed(typed.into())).told().contains("is not a seed"),
            "{typed}"
        );
        assert_eq!((page.seed(), page.world().tick()), (4, 5));
    }
}
