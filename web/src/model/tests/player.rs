//! What clicks and tools make the player do.

use glassmind::EntityId;
use glassmind_lang::program::Stat;

use super::{Action, Page};
use crate::model::Tool;

const TEXT: &str = "map open 12 by 5
player you : creature at (1, 1)
actor orc : creature at (9, 1) { hp 10 }
thing coin : item at (2, 1)
thing jewel : item at (6, 3)
";

fn click_on(page: &mut Page, name: &str) {
    let body = page.world().entity(name).unwrap();
    let click = Action::Click(body.position(), Some(body.id()));
    page.send(click);
}

fn carried(page: &Page) -> Vec<EntityId> {
    page.reader().entity(page.id("you")).carried.to_vec()
}

#[test]
fn a_click_selects_a_thing_and_a_second_walks_to_it() {
    let mut page = Page::load(TEXT);
    click_on(&mut page, "jewel");
    page.step(5);
    assert_eq!((page.selected, page.place("you")), (Some(page.id("jewel")), (1.0, 1.0)));
    click_on(&mut page, "jewel");
    assert_eq!(page.step(50).place("you"), (6.0, 3.0));
}

#[test]
fn what_is_at_hand_is_taken_without_aiming_and_put_down_again() {
    let mut page = Page::load(TEXT);
    assert_eq!(page.send(Action::Use(Tool::PutDown)).told(), "The player carries nothing.");
    page.send(Action::Use(Tool::Take)).step(20);
    assert_eq!(carried(&page), [page.id("coin")]);
    page.send(Action::Use(Tool::PutDown)).step(20);
    assert!(carried(&page).is_empty());
}

#[test]
fn an_attack_with_nobody_at_hand_waits_for_a_click() {
    let mut page = Page::load(TEXT);
    let hp = |page: &Page| page.reader().stat(page.reader().entity(page.id("orc")), Stat::Hp);
    page.send(Action::Use(Tool::Attack)).step(60);
    assert_eq!((page.tool.is_some(), hp(&page)), (true, 10.0));
    click_on(&mut page, "orc");
    page.step(60);
    assert!(page.tool.is_none() && hp(&page) < 10.0);
}
