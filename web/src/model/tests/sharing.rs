//! By default a link holds nothing that its author has deleted.

use glassmind_studio::link::Link;

use super::{Page, following};

const TEXT: &str = "map open 9 by 5
// A secret.
actor ann : creature at (1, 2) { persistent; pursue wander() }
player you : creature at (7, 2)
";

/// All that a reader could find in a link.
fn contents(page: &Page, is_to_moment: bool, is_whole: bool) -> String {
    let link = Link::read(&page.share(is_to_moment, is_whole).link.unwrap()).unwrap();
    format!("{} {:?} {:?}", link.first.save(), link.inputs, link.saved.map(|world| world.save()))
}

fn opened(page: &Page) -> Page {
    let mut reader = Page::new();
    reader.send(following(page.share(true, false).link.unwrap()));
    assert_eq!((reader.world().hash(), reader.told()), (page.world().hash(), ""));
    reader
}

#[test]
fn the_past_is_told_from_the_last_edit_that_deleted_something() {
    let mut page = Page::load(TEXT);
    page.step(5).apply("player", "// Added.\nplayer").step(5);
    assert_eq!((opened(&page).timeline.start(), page.share(true, false).leaves_out), (0, false));
    page.apply("A secret", "Plain").step(5).click(5.0, 1.0).step(5);
    assert_eq!((opened(&page).timeline.start(), page.share(true, false).leaves_out), (10, true));
    assert!(!contents(&page, true, false).contains("secret"));
    assert!(contents(&page, true, true).contains("secret"));
}

#[test]
fn text_that_still_runs_is_left_out_too_once_it_is_deleted() {
    let (mut rewound, mut typed) = (Page::load(TEXT), Page::load(TEXT));
    rewound.step(9).apply("A secret", "Plain").scrub(4);
    typed.step(4).type_over("A secret", "Plain");
    for page in [&rewound, &typed] {
        for is_to_moment in [true, false] {
            assert!(!contents(page, is_to_moment, false).contains("secret"));
        }
        assert!(opened(page).draft.text().contains("Plain"));
    }
    typed.type_over("map", "mop");
    assert!(typed.share(true, false).link.is_err() && typed.share(false, false).link.is_err());
    assert!(typed.share(true, true).link.is_ok());
}

#[test]
fn the_memory_of_an_actor_who_was_deleted_is_left_out() {
    for change in [Page::apply, Page::restart_as] {
        let mut page =
            Page::load(&format!("{TEXT}actor spy : creature at (3, 3) {{ persistent }}"));
        page.remember("spy", "you", "plan", "ambush").remember("ann", "you", "owes", "5");
        change(&mut page, "actor spy : creature at (3, 3) { persistent }", "").step(5);
        assert!(page.world().memories().unwrap().contains("ambush"));
        let contents = contents(&page, true, false);
        assert!(!contents.contains("ambush") && !contents.contains("spy"));
        assert_eq!(opened(&page).facts("ann"), ["you owes 5"]);
    }
}
