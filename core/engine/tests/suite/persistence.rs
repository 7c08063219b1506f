//! The memory that outlives a world, and facts written from outside.

use glassmind::save::KeptMemory;
use glassmind::{Input, InputError, World};
use glassmind_studio::views::memory_rows;

use glassmind_test_support::*;

const CAST: &str = r#"
    room inn from (1, 1) to (3, 3)
    faction town { size 2 }
    kind coin : item
    actor ann : person at (5, 5) { persistent; member of town; knows temple "North."; stirred by temple 1 }
    actor cat : person at (7, 5) { knows wolf "Grey." }
    player hero : person at (6, 5)"#;

const PAST: &str = r#"
    actor fate : person at (19, 19) { pursue weave() once }
    goal weave {
      tell ann {
        remember(hero, "all", [1.5, "two", true, none, (3, 4), cat, inn, town, coin, [stand]])
        remember(inn, "beds", 2); remember(town, "motto", "Onward"); remember(coin, "worth", 1)
        change_like(hero, 3, "a favour"); change_trust(hero, -2); mark_ally(hero); mark_enemy(cat)
        ask(cat, "wolf")
      }
      tell hero { ask(ann, "temple"); change_reputation("valour", 4) }
      cat.remember(hero, "fleeting", 1)
    }"#;

/// Written by the first version that had the format. It is never written again.
const SAMPLE: &str = include_str!("../../../../tests/formats/memory-1.json");

fn lived() -> World {
    let mut world = world(&with_bob(&format!("{CAST}{PAST}")));
    assert_eq!(run(&mut world, 20), [""; 0]);
    world
}

fn recalling(declarations: &str, memories: &str) -> World {
    let mut world = world(&with_bob(declarations));
    world.apply(&Input::Memories(Some(memories.into()))).unwrap();
    world
}

fn rows(world: &World, name: &str) -> Vec<String> {
    let rows = memory_rows(world.reader(), id(world, name).into()).into_iter();
    let mut rows: Vec<_> =
        rows.map(|row| format!("{} {}: {}", row.about, row.key, row.value)).collect();
    rows.sort();
    rows
}

fn remember(owner: &str, about: &str, key: &str, value: Option<&str>) -> Input {
    let [owner, about, key] = [owner, about, key].map(String::from);
    Input::Remember { owner, about, key, value: value.map(String::from) }
}

#[test]
fn the_sample_of_format_1_loads_whole() {
    let world = recalling(&format!("{CAST}{PAST}"), SAMPLE);
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&world.memories().unwrap())["memories"], json(SAMPLE)["memories"]);
    let expected = [
        "cat in a fight: enemy",
        "cat seen at: (7, 5)",
        "coin worth: 1",
        "fate seen at: (19, 19)",
        "hero all: [1.5, \"two\", true, none, (3, 4), cat, inn, town, coin, [stand]]",
        "hero in a fight: ally",
        "hero like: +4",
        "hero seen at: (6, 5)",
        "hero trust: -2",
        "hero was told of: temple",
        "inn beds: 2",
        "town motto: \"Onward\"",
        "wolf from cat: Grey.",
    ];
    assert_eq!(rows(&world, "ann"), expected);
}

#[test]
fn memory_goes_by_name_into_a_changed_scenario() {
    let old = lived();
    let changed = format!("faction guild; actor newcomer : person at (9, 9)\n{CAST}{PAST}");
    let new = recalling(&changed, &old.memories().unwrap());
    assert_eq!(rows(&new, "ann"), rows(&old, "ann"));
    assert!(rows(&new, "ann").contains(&"wolf from cat: Grey.".into()));
    assert_eq!((rows(&new, "cat"), rows(&new, "newcomer")), (vec![], vec![]));
}

#[test]
fn what_a_changed_scenario_lacks_is_out_of_its_sight() {
    let bare = "actor ann : person at (5, 5) { persistent }; player hero : person at (6, 5)";
    let mut world = recalling(bare, SAMPLE);
    let rows = rows(&world, "ann");
    assert!(rows.contains(&"hero like: +4".into()), "{rows:#?}");
    assert!(rows.iter().all(|row| !row.contains("cat") && !row.contains("inn")), "{rows:#?}");
    assert_eq!(run(&mut world, 20), [""; 0]);
    assert_eq!(World::resume(&world.save()).unwrap().hash(), world.hash());
}

#[test]
fn what_a_changed_scenario_lacks_is_carried_along_and_ages() {
    let (whole, kept) = (format!("{CAST}{PAST}"), KeptMemory::read(SAMPLE).unwrap());
    let ann = "actor ann : person at (5, 5) { persistent }";
    for lacking in ["", ann, &format!("{ann}; player hero : person at (3, 5)")] {
        let mut world = recalling(lacking, SAMPLE);
        run(&mut world, 7);
        let mut world = World::restore(&world.save()).unwrap();
        let carried = world.memories().unwrap();
        assert!(KeptMemory::read(&carried).unwrap().is_same(&kept.clone().aged(7)), "{lacking}");
        world.apply(&Input::Edit(with_bob(&whole))).unwrap();
        assert_eq!(rows(&world, "ann"), rows(&recalling(&whole, &carried), "ann"), "{lacking}");
    }
}

#[test]
fn a_fact_that_names_someone_absent_can_still_be_changed_or_dropped() {
    let bare = "actor ann : person at (5, 5) { persistent }; player hero : person at (6, 5)";
    for (value, expected) in [(Some("3"), vec!["hero all: 3"]), (None, vec![])] {
        let mut world = recalling(bare, SAMPLE);
        run(&mut world, 1);
        world.apply(&remember("ann", "hero", "all", value)).unwrap();
        let mut rows = rows(&recalling(CAST, &world.memories().unwrap()), "ann");
        rows.retain(|row| row.starts_with("hero all"));
        assert_eq!(rows, expected);
    }
}

#[test]
fn damaged_or_newer_memory_is_refused_and_nothing_is_lost() {
    let mut world = lived();
    let hash = world.hash();
    let cut = (0..SAMPLE.trim_end().len()).map(|end| (SAMPLE[..end].to_owned(), "not a whole"));
    let others = [
        (SAMPLE.replace("\"glassmind_memory\":1", "\"glassmind_memory\":2"), "format 2"),
        (SAMPLE.replace("\"names\"", "\"games\""), "not a whole"),
        (world.save(), "not a whole"),
    ];
    for (text, why) in cut.chain(others) {
        let refusal = world.apply(&Input::Memories(Some(text)));
        assert!(matches!(refusal, Err(InputError::Refused(said)) if said.contains(why)));
    }
    assert_eq!(world.hash(), hash);
}

#[test]
fn clearing_empties_persistent_memory_alone() {
    let mut world = lived();
    world.apply(&Input::Memories(None)).unwrap();
    assert_eq!((world.memories(), rows(&world, "ann")), (None, vec![]));
    assert!(rows(&world, "cat").contains(&"hero fleeting: 1".into()));
}

#[test]
fn opinions_go_on_fading_across_a_restart() {
    check(
        CAST,
        r#"as ann { leave(town); change_like(hero, 3) }; as cat { change_like(hero, 3) }
           skip 14d; restart; skip 14d
           expect about(ann.like(hero), 1) and cat.like(hero) == 0"#,
    );
}

#[test]
fn the_deepest_list_that_can_be_remembered_can_be_loaded() {
    let deep = "actor ann : person at (5, 5) { persistent
                  every 0.1s { remember(bob, \"deep\", [recall(bob, \"deep\")]) } }";
    let mut old = world(&with_bob(deep));
    assert!(!run(&mut old, 300).is_empty(), "the list never reached its limit");
    assert_eq!(rows(&recalling(deep, &old.memories().unwrap()), "ann"), rows(&old, "ann"));
}

#[test]
fn a_fact_is_written_as_typed_and_dropped() {
    let mut world = world(&with_bob(CAST));
    for (typed, shown) in [
        ("-3", "-3"),
        ("2min", "120"),
        ("[Cat, \"red\", (1, 2), none]", "[cat, \"red\", (1, 2), none]"),
        ("town", "town"),
        ("\"\"", "\"\""),
        ("a kind word", "\"a kind word\""),
        ("1 + 1", "\"1 + 1\""),
        ("[1,", "\"[1,\""),
    ] {
        world.apply(&remember("Ann", "hero", "Mood", Some(typed))).unwrap();
        assert_eq!(rows(&world, "ann"), [format!("hero mood: {shown}")]);
    }
    world.apply(&remember("ann", "hero", "MOOD", None)).unwrap();
    assert_eq!(rows(&world, "ann"), [""; 0]);
}

#[test]
fn a_fact_with_no_owner_subject_or_key_is_refused() {
    let mut world = world(&with_bob(CAST));
    let hash = world.hash();
    for (owner, about, key) in [
        ("nobody", "hero", "k"),
        ("inn", "hero", "k"),
        ("ann", "nobody", "k"),
        ("ann", "hero", " "),
    ] {
        assert!(world.apply(&remember(owner, about, key, Some("1"))).is_err());
    }
    assert_eq!(world.hash(), hash);
}
