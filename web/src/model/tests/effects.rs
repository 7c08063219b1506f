//! An effect that is given in the inspector is kept, or else said to be for this run.

use super::{Action, Page};

const TEXT: &str = "map open 9 by 5
effect quick: gain speed * 2
kind hare : creature { has quick }
actor ann : creature at (1, 2)
actor bob : hare at (3, 2)
crowd 1 hare anywhere
";

fn effects(page: &Page, name: &str) -> Vec<String> {
    let reader = page.reader();
    let own = reader.entity(page.id(name)).powers.effects.iter();
    own.map(|&effect| reader.program.effects[effect].name.to_string()).collect()
}

#[test]
fn an_entity_keeps_what_it_is_given_and_loses_what_is_taken() {
    let mut page = Page::load(TEXT);
    let ann = page.id("ann");
    page.type_over("9 by 5", "9 by 6").send(Action::AddEffect(ann, "gain speed * 3".into()));
    page.send(Action::SetEffect(ann, "quick".into(), true));
    assert_eq!(effects(page.send(Action::Reset), "ann"), ["new_effect_1", "quick"]);
    assert_eq!(page.world().size(), (9, 5), "what was only typed stays unapplied");
    page.send(Action::SetEffect(ann, "new_effect_1".into(), false));
    assert_eq!(effects(&page.reload(), "ann"), ["quick"]);
}

#[test]
fn what_the_text_cannot_keep_is_said_to_be_for_this_run() {
    let mut page = Page::load(TEXT);
    let (bob, hare) = (page.id("bob"), page.id("hare#1"));
    for action in [
        Action::SetEffect(bob, "quick".into(), false),
        Action::AddEffect(hare, "gain hp + 1".into()),
    ] {
        assert!(page.send(action).told().contains("for this run only"), "{}", page.told());
    }
    assert_eq!((effects(&page, "bob").len(), effects(&page, "hare#1").len()), (0, 2));
}
