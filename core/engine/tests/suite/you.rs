//! English about a player who is called `you`.

use glassmind_lang::base::Person;
use glassmind_test_support::*;

#[test]
fn a_verb_agrees_with_you_and_with_nobody_else() {
    for (third, second) in [
        ("is killed by orc", "are killed by orc"),
        ("has 3 hp", "have 3 hp"),
        ("was attacked", "were attacked"),
        ("does not carry keys", "do not carry keys"),
        ("dies", "die"),
        ("carries 2 items", "carry 2 items"),
        ("finishes go_to", "finish go_to"),
        ("loses sight of orc", "lose sight of orc"),
        ("notes: it is late", "note: it is late"),
        ("no longer asks the game", "no longer ask the game"),
        ("lost orc", "lost orc"),
        ("cannot act", "cannot act"),
    ] {
        assert_eq!(Person("you").does(third), format!("you {second}"));
        assert_eq!(Person("You").it_does(third), format!("you {second}"));
        assert_eq!(Person("youth").does(third), format!("youth {third}"));
        assert_eq!(Person("youth").it_does(third), format!("it {third}"));
    }
    assert_eq!(["you", "ann"].map(|name| Person(name).possessive()), ["your", "ann's"]);
}

#[test]
fn the_log_speaks_to_you() {
    let mut world = world(
        "map open 9 by 5
         actor orc : creature at (1, 2) { damage 10; pursue fight(you) }
         player you : creature at (2, 2)",
    );
    world.step();
    let log: Vec<_> = world.events().iter().map(|event| world.describe(event)).collect();
    for line in ["orc sees you", "you lose 10 hp to orc", "you are killed by orc"] {
        assert!(log.iter().any(|said| said == line), "{line}: {log:?}");
    }
    let explained = world.explain(id(&world, "you")).unwrap();
    assert_eq!(explained, "you lie dead at (2, 2).");
}

#[test]
fn a_failure_agrees_with_you_unless_it_is_in_the_scenarios_own_words() {
    for (orc, you, failure) in [
        ("pursue go_to(you)", "", "orc fails go_to: it does not know where you are"),
        ("", "pursue go_to(orc)", "you fail go_to: you do not know where orc is"),
        ("vision 360 range 9; pursue chase(you)", "hp 0", "orc fails chase: you are dead or gone"),
        ("pursue attack(you)", "", "orc fails attack: you are out of reach"),
        ("", "pursue put_down(key)", "you fail put_down: you do not carry key"),
        ("", "pursue sulk()", "you fail sulk: it is raining"),
        ("pursue pry()", "", "orc errs at line 6: you have no `loot`"),
    ] {
        let mut world = world(&format!(
            r#"map open 30 by 5
            actor orc : creature at (1, 2) facing west {{ var loot = 0; {orc} }}
            player you : creature at (9, 2) {{ {you} }}
            thing key : item at (20, 2)
            goal sulk {{ fail "it is raining" }}
            goal pry {{ for one in all(creature) {{ note one.loot }} }}"#
        ));
        world.step();
        let log: Vec<_> = world.events().iter().map(|event| world.describe(event)).collect();
        assert!(log.iter().any(|said| said == failure), "{failure}: {log:?}");
    }
}

#[test]
fn no_failure_of_the_librarys_puts_you_before_a_verb_of_the_third_person() {
    let library = &compile("").code().library().text.clone();
    let reasons: Vec<_> =
        library.split("fail \"").skip(1).filter_map(|it| it.split('"').next()).collect();
    assert!(reasons.len() > 20);
    for reason in reasons {
        let pieces = reason.split(['{', '}']).enumerate();
        let filled: String = pieces.map(|(at, it)| if at % 2 == 1 { "you" } else { it }).collect();
        assert_eq!(
            Person("ann").failing(&filled.replace("you", "bob")),
            filled.replace("you", "bob")
        );
        let told = Person("you").failing(&filled);
        let words: Vec<_> = told.split(' ').collect();
        let is_unsound = |it: &[&str]| it[0] != "to" && it[1] == "you" && it[2].ends_with('s');
        let padded = [&[""], &words[..]].concat();
        assert!(words[0] != "it" && !padded.windows(3).any(is_unsound), "{told}");
    }
}
