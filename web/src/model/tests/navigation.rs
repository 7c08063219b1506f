//! Addresses, Back and Forward.

use super::Page;
use crate::examples::Example;
use crate::model::{Action, Address, Guest, Study, Tutor, View, Waypoint};

const YARD: &str = "map open 9 by 5\nactor ann : creature at (1, 2) { pursue wander() }\n";

fn read(address: &str) -> Address {
    let (query, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
    Address::read(query, fragment)
}

/// A page with a browser's history.
struct Browser {
    page: Page,
    entries: Vec<Waypoint>,
    at: usize,
}

impl Browser {
    fn at(address: &str) -> Self {
        let mut page = Page::new();
        serve(&mut page, Action::Go(read(address)));
        Self { entries: vec![page.waypoint().unwrap()], page, at: 0 }
    }

    fn send(&mut self, action: Action) -> &mut Self {
        serve(&mut self.page, action);
        let here = self.page.waypoint().unwrap();
        if here.is_move_from(&self.entries[self.at]) {
            self.at += 1;
            self.entries.resize(self.at, here.clone());
            self.entries.push(here);
        } else {
            self.entries[self.at] = here;
        }
        self
    }

    fn travel(&mut self, steps: isize) -> &mut Page {
        self.at = self.at.checked_add_signed(steps).unwrap();
        serve(&mut self.page, Action::Return(self.entries[self.at].clone()));
        &mut self.page
    }

    fn addresses(&self) -> Vec<String> {
        self.entries.iter().map(|entry| entry.address.to_string()).collect()
    }
}

/// Takes an action, and fetches and reads the lesson that it asks for.
fn serve(page: &mut Page, action: Action) {
    if let Some((name, _)) = page.send(action).course.wanted.clone() {
        let path = format!("{}/../static/lessons/{name}.md", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).map_err(|_| "there is no such file".into());
        page.send(Action::Study(Study::Arrive(name, text)));
        let mut tutor = Tutor::default();
        tutor.hear(page.brief_tutor());
        for answer in tutor.take_answers() {
            page.send(Action::Study(answer));
        }
    }
}

fn example(name: &str) -> Action {
    Action::Open(Example::named(name).unwrap())
}

fn create(text: &str) -> Action {
    Action::Create { name: String::new(), project: text.into() }
}

#[test]
fn an_address_is_written_as_it_is_read() {
    let addresses = [
        "",
        "?example=heist",
        "?scenario=19b&view=code",
        "?lesson=loop",
        "?lesson=%D0%BD%D0%BE%D1%87%D1%8C&step=3&view=debug",
        "#link=1.AAAA",
        "?play&view=map#link=1.AAAA",
    ];
    addresses.iter().for_each(|address| assert_eq!(read(address).to_string(), *address));
    assert_eq!(read("?embed&example=heist&view=nonesuch&step=0").to_string(), "?example=heist");
    assert_eq!(read("?scenario=19b#link=1.AAAA").to_string(), "#link=1.AAAA");
    assert!(
        Address::is_embedded("?example=heist&embed") && !Address::is_embedded("?embed&lesson=loop")
    );
}

#[test]
fn history_grows_with_views_lessons_and_steps_alone() {
    let ask = |name: &str| Action::Study(Study::Ask(name.into(), None));
    let mut browser = Browser::at("");
    browser.send(Action::Step).send(Action::Reset).send(ask("loop"));
    browser.send(Action::Study(Study::Go(1))).send(Action::Study(Study::StartOver));
    browser.send(ask("states")).send(Action::Show(View::Code));
    let addresses = [
        "?example=bakery",
        "?lesson=loop&step=1",
        "?lesson=loop&step=2",
        "?lesson=states&step=1",
        "?lesson=states&step=1&view=code",
    ];
    assert_eq!(browser.addresses(), addresses);
    for (steps, index) in [(-1, 3), (-1, 2), (-1, 1), (-1, 0), (4, 4), (-2, 2)] {
        assert_eq!(browser.travel(steps).waypoint().unwrap().address.to_string(), addresses[index]);
    }
}

#[test]
fn back_finds_the_run_the_unapplied_edits_and_the_undo_history() {
    let mut browser = Browser::at("?example=sentry");
    browser.send(create(YARD)).page.step(20).type_over("(1, 2)", "(1, ");
    let hash = browser.page.world().hash();
    browser.send(example("wells")).page.step(3);

    let page = browser.travel(-1);
    assert_eq!((page.world().tick(), page.world().hash()), (20, hash));
    assert!(page.draft.text().contains("(1,  {"));
    assert_eq!(page.send(Action::Undo).draft.text(), YARD);
    assert_eq!(browser.travel(1).world().tick(), 3);
}

#[test]
fn back_from_an_edited_example_stays_in_the_copy() {
    let mut browser = Browser::at("?example=sentry");
    let edited = format!("{}// mine\n", browser.page.draft.text());
    browser.send(Action::Show(View::Code)).send(Action::Replace(edited.clone()));
    assert!(browser.addresses()[1].starts_with("?scenario=") && browser.entries.len() == 2);
    browser.send(example("sentry"));
    let page = browser.travel(-2);
    assert_eq!((page.view, page.draft.text()), (View::Run, &*edited));
}

#[test]
fn back_to_a_step_keeps_its_answers_and_the_progress_made_since() {
    let mut browser = Browser::at("?lesson=feelers&step=3");
    let sitting = browser.page.sitting().unwrap();
    let (last, given) = (sitting.lesson.steps.len() - 1, sitting.answers.clone());
    let blanks: Vec<_> = sitting.step().controls().filter_map(|it| it.blank()).collect();
    let number = blanks.iter().find(|&&it| given[it].parse::<f64>().is_ok()).unwrap().to_string();
    browser.send(Action::Study(Study::Answer(number.clone(), "5".into())));
    browser.send(Action::Study(Study::Go(last))).send(Action::Study(Study::Hint));

    let sitting = browser.travel(-1).sitting().unwrap();
    assert!(sitting.answers[&number] == "5" && given[&number] != "5");
    assert_eq!(
        browser.page.progress().lessons["feelers"].step,
        browser.page.sitting().unwrap().step().title
    );
    browser.send(Action::Study(Study::Go(last))).send(Action::Study(Study::Hint));
    browser.travel(-1);
    assert_eq!(browser.travel(1).sitting().unwrap().attempt().unwrap().hints, 2);
}

#[test]
fn back_never_brings_up_a_text_that_has_since_been_changed_or_deleted() {
    let mut browser = Browser::at("?example=sentry");
    browser.send(create(YARD));
    let (mut other, id) = (browser.page.tab(), browser.page.collection.list().remove(0).0);
    browser.send(example("wells"));
    other.type_over("ann", "bea");
    assert!(browser.travel(-1).draft.text().contains("bea"));
    browser.travel(1).send(Action::Delete(id));
    assert!(browser.travel(-1).navigation.dead_end.as_ref().unwrap().contains("not kept"));
    assert!(browser.travel(1).waypoint().is_some() && browser.page.collection.list().is_empty());
}

#[test]
fn after_a_reload_back_goes_by_the_address() {
    let mut browser = Browser::at("?example=sentry");
    browser.send(example("wells")).send(Action::Show(View::Debug));
    browser.page = Browser::at(&browser.addresses()[2]).page;
    browser.entries.iter_mut().for_each(|entry| entry.serial = 0);
    assert_eq!(browser.page.step(4).view, View::Debug);
    assert_eq!((browser.travel(-1).view, browser.page.world().tick()), (View::Run, 4));
    assert_eq!(browser.travel(-1).file_name(), "sentry");
}

#[test]
fn an_address_that_opens_nothing_says_why_and_plays_nothing() {
    let link = Page::load(YARD).share(true, false).link.unwrap();
    let (cut, newer) = (&link[..link.len() - 20], link.replacen("2.", "999.", 1));
    for is_embedded in [true, false] {
        for (address, why) in [
            ("#link=1.AAAA".into(), "damaged"),
            (format!("#link={cut}"), "cut short"),
            (format!("#link={newer}"), "newer"),
            ("?example=nonesuch".into(), "no example called \"nonesuch\""),
            ("?scenario=19b".into(), "not kept in this browser"),
            ("?lesson=nonesuch".into(), "nonesuch.md was not opened"),
        ] {
            let mut page = Page::new();
            (page.is_embedded, page.playback.is_playing) = (is_embedded, true);
            serve(&mut page, Action::Go(read(&address)));
            page.send(Action::DismissNotice).advance(1000.0, || true);
            let told = page.navigation.dead_end.clone().unwrap();
            assert!(told.contains(why), "{told}");
            assert_eq!((page.open_waypoint(), page.world().tick(), page.dialog), (None, 0, None));
            assert!(page.send(example("wells")).waypoint().is_some());
        }
    }
    let mut frame = Page::new();
    frame.is_embedded = true;
    assert!(frame.send(Action::Go(read("?embed#li"))).navigation.dead_end.is_some());
}

#[test]
fn a_scenario_that_is_no_longer_aside_opens_from_what_is_stored() {
    let mut browser = Browser::at("?example=sentry");
    browser.send(create(YARD)).page.step(5).type_over("ann", "bea");
    for number in 0..=10 {
        browser.send(create(&format!("{YARD}// {number}"))).page.step(1);
    }
    let page = browser.travel(-11);
    assert!(page.draft.text().contains("bea") && page.world().tick() == 0);
}
