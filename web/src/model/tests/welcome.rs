//! A first visit is welcomed, and no other is.

use super::{Action, Address, Page, following};
use crate::model::View;

fn visit(page: &Page, query: &str) -> Page {
    let mut tab = Page::on(page.storage);
    tab.send(Action::Go(Address::read(query, "")));
    tab
}

#[test]
fn the_welcome_stays_through_the_examples_until_it_is_dismissed() {
    let mut page = visit(&Page::new(), "");
    assert!(page.send(Action::Open(&crate::examples::EXAMPLES[1])).shows_welcome());
    assert!(!page.send(Action::Show(View::Code)).shows_welcome());
    assert!(page.send(Action::Show(View::Run)).shows_welcome());
    assert!(visit(&page, "").shows_welcome());
    assert!(!page.send(Action::DismissWelcome).shows_welcome());
    assert!(!visit(&page, "").shows_welcome());
}

#[test]
fn whoever_came_for_something_or_has_work_here_is_not_welcomed() {
    assert!(!visit(&Page::new(), "?example=heist").shows_welcome());
    let author = Page::load("map open 5 by 5");
    assert!(!visit(&author, "").shows_welcome());
    let link = author.share(true, false).link.unwrap();
    assert!(!visit(&Page::new(), "").send(following(link)).shows_welcome());
}
