//! Links: what they hold, and what becomes of one that is damaged or too large.

use base64::Engine;
use glassmind::{Input, Order, Point, World};
use glassmind_lang::base::limits;
use glassmind_studio::link::{Link, Story};
use glassmind_studio::timeline::Timeline;
use proptest::prelude::*;

use glassmind_test_support::{compile, compile_project, id, projects, read_project, seeded};

const YARD: &str = "title \"Двор <b>\"
map open 20 by 12
actor bob : creature at (2, 2) { speed 2; pursue wander() }
player hero : creature at (9, 9)
";

fn played() -> Timeline {
    let mut timeline = Timeline::new(World::with_seed(&compile(YARD), u64::MAX));
    let hero = id(timeline.world(), "hero");
    let inputs = [
        Input::Order(hero, Order::GoTo(Point::new(3.0, 3.0))),
        Input::Edit(YARD.replace("speed 2", "speed 3.5")),
        Input::Order(hero, Order::Say("\"Эй\"\n".into(), None)),
        Input::Edit(YARD.replace("Двор", "Дверь")),
        Input::Skip(60.0),
    ];
    for input in inputs {
        timeline.apply(input).unwrap();
        timeline.seek(timeline.end() + 10);
    }
    timeline
}

fn replay(link: &Link) -> World {
    let mut timeline = Timeline::new(link.first.clone());
    for stamped in &link.inputs {
        timeline.seek(stamped.step);
        timeline.apply(stamped.input.clone()).unwrap();
    }
    timeline.seek(link.tick);
    timeline.world().clone()
}

/// Checks that the link to a timeline's moment leads there by each way that it has.
fn round_trip(timeline: &Timeline) -> Link {
    let written = Link::write(&Story::whole(timeline), Some("bob")).unwrap();
    assert!(written.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)));
    let (link, world) = (Link::read(&written).unwrap(), timeline.world());
    assert_eq!((link.tick, link.hash), (world.tick(), world.hash()));
    assert_eq!(
        (&link.project(), link.selected.as_deref()),
        (world.program().project(), Some("bob"))
    );
    assert_eq!(replay(&link).hash(), world.hash());
    assert!(link.saved.as_ref().is_none_or(|saved| saved.hash() == world.hash()));
    link
}

fn packed(text: &[u8]) -> String {
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(text, 1);
    format!("1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bytes))
}

#[test]
fn a_link_leads_to_any_moment_of_a_run_with_inputs_and_edits() {
    let mut timeline = played();
    for tick in [50, 30, 29, 10, 0] {
        timeline.seek(tick);
        assert!(round_trip(&timeline).saved.is_some());
    }
}

#[test]
fn every_example_has_a_short_link_to_its_start_and_one_to_a_later_moment() {
    for (name, project) in projects("static/examples") {
        let mut timeline = Timeline::new(World::new(&compile_project(&project)));
        assert!(Link::write(&Story::whole(&timeline), None).unwrap().len() < 6000, "{name}");
        timeline.seek(20);
        round_trip(&timeline);
    }
}

#[test]
fn a_run_that_began_from_a_save_is_linked_from_there() {
    let mut timeline = Timeline::new(World::resume(&played().world().save()).unwrap());
    timeline.seek(60);
    assert_eq!(round_trip(&timeline).first.tick(), 50);
}

#[test]
fn a_crowd_is_linked_by_its_seed_alone() {
    let text = "map open 64 by 64\nkind w : creature { pursue wander() }\ncrowd 300 w anywhere";
    let mut timeline = Timeline::new(World::new(&compile(text)));
    timeline.seek(3);
    assert!(round_trip(&timeline).saved.is_none());
    assert!(Link::write(&Story::whole(&timeline), None).unwrap().len() < 400);
}

#[test]
fn the_first_format_still_opens_on_its_moment() {
    let link = Link::read(include_str!("../../../../tests/formats/link-1.txt")).unwrap();
    assert_eq!((link.tick, link.inputs.len(), link.selected.as_deref()), (50, 5, Some("bob")));
    assert_eq!(link.project().text(), YARD.replace("Двор", "Дверь"));
    assert_eq!(link.inputs[1].input, Input::Edit(YARD.replace("speed 2", "speed 3.5")));
    let hero = link.saved.unwrap().entity("hero").unwrap().position();
    assert_eq!(hero, Point::new(3.0, 3.0));
}

#[test]
fn a_link_survives_mail_and_punctuation() {
    let link = Link::write(&Story::whole(&played()), None).unwrap();
    let (start, end) = link.split_at(70);
    for sent in [format!("{start}\r\n> {end})."), format!("{start}%20%0A{end}%3E")] {
        assert_eq!(Link::read(&sent).unwrap().hash, played().world().hash());
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let link = Link::write(&Story::whole(&played()), None).unwrap();
    let header = |scenario: &str, changes: &str| {
        let text = format!(
            r#"{{"scenario":"{scenario}","seed":1,"changes":[{changes}],"tick":5,"hash":0}}"#
        );
        packed(text.as_bytes())
    };
    let edit = |step, between: &str| {
        format!(r#"{{"step":{step},"input":{{"edit":""}},"between":[{between}]}}"#)
    };
    let (small, large) = ("map open 5 by 5", format!("map open 5 by 5 //{}", "x".repeat(1 << 20)));
    for (link, cause) in [
        (link[..link.len() / 2].into(), "cut short"),
        (String::new(), "cut short"),
        (link.replacen("2.", "3.", 1), "format 3"),
        ("1.".repeat(limits::LINK_LENGTH), "1000000 characters"),
        (packed(&vec![b' '; limits::LINK_BYTES + 1]), "limit of 32 MB"),
        (header(&large, &vec![edit(0, "1048576,0"); 40].join(",")), "limit of 32 MB"),
        (header(small, &edit(0, "10,10")), "does not fit"),
        (header(small, &edit(6, "0,0")), "out of order"),
        (header("goal {", ""), "mistake at 1:"),
    ] {
        let why = Link::read(&link).unwrap_err();
        assert!(why.contains(cause), "{why} lacks {cause}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_edits_come_back_as_they_were(comments in prop::collection::vec("[aбв門]{0,4}", 1..5)) {
        let mut timeline = Timeline::new(World::new(&compile(YARD)));
        for comment in comments {
            timeline.apply(Input::Edit(format!("{YARD}//{comment}"))).unwrap();
        }
        prop_assert_eq!(round_trip(&timeline).inputs, timeline.inputs());
    }
}

#[test]
fn a_link_holds_every_file_and_each_edit_of_them_but_none_that_is_removed() {
    let manor = read_project("tests/acceptance/manor/manor.glass");
    let mut timeline = Timeline::new(World::new(&compile_project(&manor)));
    let level = manor.get("level.glass").unwrap().replace("10 by 4", "12 by 4");
    let last = manor.with("level.glass", &level);
    for input in [
        Input::EditProject(manor.with("secret.glass", "")),
        Input::Edit(manor.text().replace("speed 3", "speed 2")),
        Input::EditProject(last.clone()),
    ] {
        timeline.seek(timeline.end() + 5);
        timeline.apply(input).unwrap();
    }
    assert_eq!(round_trip(&timeline).inputs, timeline.inputs());
    let discreet = Link::write(&Story::discreet(&timeline, &last).unwrap(), None).unwrap();
    let discreet = Link::read(&discreet).unwrap();
    assert_eq!((discreet.first.program().project(), discreet.inputs.len()), (&last, 0));
}

#[test]
fn the_second_format_opens_with_its_files() {
    let link = Link::read(include_str!("../../../../tests/formats/link-2.txt")).unwrap();
    assert_eq!((link.tick, link.inputs.len(), link.project().files().len()), (15, 3, 4));
    assert_eq!(link.inputs[0].input.edited(&link.project()).unwrap().files().len(), 5);
    assert_eq!(link.saved.unwrap().size(), (12, 4));
}
