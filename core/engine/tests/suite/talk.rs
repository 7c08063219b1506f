//! Questions, stories, news and conversation scripts.

use glassmind::{Input, World};

use glassmind_test_support::*;

const INN: &str = r#"
    faction town {
      knows temple "North."
      knows well "Dry."
      factoid "Who did it?" "The miller." when trust(other) > 3
      story flood "It rained.", "It rose.", "It fell."
      stirred by taxes -3 says "Never!"
    }
    actor ann : person at (5, 5) { member of town; knows well "Deep, {other}." }
    player hero : person at (6, 5) { on spoken_to(by, text) { mark("{text}|") } }"#;

#[test]
fn an_npc_answers_from_its_own_lore_then_its_faction_s_and_remembers_telling() {
    check(
        INN,
        r#"for topic in ["well", "Temple", "temple", "moon"] { as hero { ask(ann, topic) }; run 1s }
           expect hero.log == "Deep, hero.|North.|As I said: North.|I know nothing about that.|"
           expect ann.has_told(hero, "temple") and not ann.has_told(hero, "moon")
           expect hero.knowledge("temple") == "North." and hero.source_of("temple") == ann"#,
    );
}

#[test]
fn a_factoid_is_kept_back_until_its_condition_holds() {
    check(
        INN,
        r#"as hero { ask(ann, "Who did it?") }; run 1s
           as ann { change_trust(hero, 4) }; as hero { ask(ann, "Who did it?") }; run 1s
           expect hero.log == "I would rather not say.|The miller.|""#,
    );
}

#[test]
fn a_sore_topic_stirs_once() {
    check(
        INN,
        r#"for i in 1..2 { as hero { ask(ann, "taxes") }; run 1s }
           expect hero.log == "Never!|Never!|" and about(town.like(hero), -3)"#,
    );
}

#[test]
fn a_question_out_of_earshot_gets_no_answer() {
    check(
        INN,
        r#"place hero at (19, 5); as hero { ask(ann, "temple") }; expect hero.log == "" for 2s"#,
    );
}

#[test]
fn a_story_is_told_line_by_line_unless_it_is_broken_off() {
    for (then, heard) in [
        ("", "It rained.|It rose.|It fell.|"),
        ("as hero { pursue attack(ann) }", "It rained.|"),
        (r#"as hero { ask(ann, "temple") }"#, "It rained.|North.|"),
        (r#"as hero { ask(ann, "flood") }"#, "It rained.|As I said: It rained.|It rose.|It fell.|"),
        ("place hero at (19, 5)", "It rained.|"),
    ] {
        check(
            INN,
            &format!(
                r#"as hero {{ ask(ann, "flood") }}; run 0.6s; expect hero.log == "It rained.|"
                   {then}
                   run 9s; expect hero.log == "{heard}" and not ann.pursuing(tell_story)"#
            ),
        );
    }
}

#[test]
fn what_an_npc_finds_out_overrides_what_it_always_knew() {
    check(
        INN,
        r#"as ann { learn("temple", "Burnt down.") }; as hero { ask(ann, "temple") }; run 1s
           expect hero.log == "Burnt down.|""#,
    );
}

const GOSSIPS: &str = r#"
    kind gossip : person { vision 360 range 5; pursue spread_news(); on learn { self.n += 1 } }
    actor ann : gossip at (5, 5); actor cat : gossip at (8, 5); actor dan : gossip at (11, 5)"#;

#[test]
fn news_goes_from_mouth_to_mouth_and_each_listener_remembers_the_source() {
    check(
        GOSSIPS,
        r#"as ann { learn("wolf", "A wolf!") }; run 20s
           expect dan.knowledge("wolf") == "A wolf!" and [ann.n, cat.n, dan.n] == [1, 1, 1]
           expect [ann.source_of("wolf"), cat.source_of("wolf"), dan.source_of("wolf")] == [none, ann, cat]"#,
    );
}

#[test]
fn stale_news_never_drives_out_fresh() {
    check(
        GOSSIPS,
        r#"as ann { learn("wolf", "Alive.") }; run 0.1s; as dan { learn("wolf", "Dead.") }
           expect dan.knowledge("wolf") == "Dead." for 20s
           expect ann.knowledge("wolf") == "Dead." and cat.knowledge("wolf") == "Dead.""#,
    );
}

#[test]
fn a_gossip_passes_over_the_deaf() {
    check(
        &format!("{GOSSIPS}\nactor post : person at (5, 6) {{ hearing 0 }}"),
        r#"as ann { learn("wolf", "A wolf!") }; expect cat.source_of("wolf") == ann within 3s"#,
    );
}

#[test]
fn a_full_memory_keeps_what_was_told_last() {
    check(
        r#"actor ann : person at (2, 1) { memory 1; knows zoo "Z."; knows ark "A." }"#,
        r#"as ann { pass_on("zoo", bob); pass_on("ark", bob) }
           expect ann.has_told(bob, "ark") and not ann.has_told(bob, "zoo")"#,
    );
}

/// Four who can play a script, and a `hero` who logs what he overhears.
fn players(script: &str) -> String {
    format!(
        r#"conversation duet(a, b) when a.n == 0 and b.n == 0 {{ a says "1"; b says "2"; a says "3"; b says "4" }}
           conversation quartet(a, b, c, d) {{ a says "1"; b says "2"; c says "3"; d says "4" }}
           kind talker : person {{ vision 360 range 5; plays {script}; pursue socialise() }}
           actor ann : talker at (5, 5); actor cat : talker at (6, 5)
           actor dan : talker at (5, 7) {{ n 1 }}; actor eve : talker at (6, 7) {{ n 1 }}
           player hero : person at (5.5, 4.2) {{ on hear(from, text) {{ mark("{{from}}{{text}} ") }} }}"#
    )
}

#[test]
fn a_script_of_two_is_played_by_those_who_fit_it_and_again_after_a_rest() {
    check(
        &players("duet"),
        r#"run 30s; expect hero.log == "ann1 cat2 ann3 cat4 "
           run 30s; expect count(hero.log) == 40"#,
    );
}

#[test]
fn a_script_of_four_needs_all_four() {
    check(&players("quartet"), r#"run 30s; expect hero.log == "ann1 cat2 dan3 eve4 ""#);
    check(&players("quartet"), r#"remove eve; expect hero.log == "" for 30s"#);
}

#[test]
fn a_script_breaks_off_when_any_part_is_addressed_attacked_called_away_or_gone() {
    for script in ["duet", "quartet"] {
        for who in ["ann", "cat"] {
            for upset in [
                format!(r#"as hero {{ say "Hey" to {who} }}"#),
                format!("as hero {{ pursue attack({who}) }}"),
                format!("as {who} {{ pursue stand() priority 99 }}"),
                format!("{who}.hp = 0"),
                format!("remove {who}"),
            ] {
                check(
                    &players(script),
                    &format!(
                        r#"expect hero.log == "ann1 " within 2s
                           {upset}
                           run 10s; expect hero.log == "ann1 "
                           for x in all(talker) {{ expect not x.pursuing(play) and not x.pursuing(take_part) }}"#
                    ),
                );
            }
        }
    }
}

#[test]
fn those_with_something_better_to_do_play_no_script() {
    check(
        &players("duet"),
        r#"as cat { pursue stand() priority 20 }; expect hero.log == "" for 10s"#,
    );
}

#[test]
fn a_save_or_an_edit_in_mid_conversation_reaches_the_unbroken_hash() {
    let text = with_bob(&format!(
        r#"{}
           faction town {{ story flood "It rained.", "It rose."; stirred by flood 2 }}
           kind gift : item
           actor fay : person at (15, 15) {{ member of town; pursue spread_news() }}
           actor gus : person at (16, 15) {{
             member of town; shares memory with bob; carries gift; pursue give(gift, fay) once
             every 3s {{ ask(fay, "flood"); fay.learn("hour", "{{time()}}"); announce(town, "hi") }}
           }}"#,
        players("duet, quartet")
    ));
    let finish = |mut world: World| {
        let left = 90 - world.tick();
        assert_eq!(run(&mut world, left), [""; 0]);
        assert_eq!(var(&world, "hero", "log").len(), 20);
        world.hash()
    };
    let (mut world, unbroken) = (world(&text), finish(world(&text)));
    for tick in 0..70 {
        assert_eq!(finish(World::resume(&world.save()).unwrap()), unbroken, "saved at {tick}");
        let mut edited = world.clone();
        edited.apply(&Input::Edit(format!("// A note.\n{text}"))).unwrap();
        assert_eq!(finish(edited), unbroken, "edited at {tick}");
        world.step();
    }
}

#[test]
fn an_edit_that_takes_the_script_away_in_mid_conversation_frees_the_cast() {
    let mut world = world(&with_bob(&players("duet")));
    run(&mut world, 10);
    assert_eq!(var(&world, "hero", "log"), "ann1 ");
    let edited = players("quartet").replace("conversation duet", "// conversation duet");
    world.apply(&Input::Edit(with_bob(&edited))).unwrap();
    run(&mut world, 600);
    assert_eq!(var(&world, "hero", "log").replace(char::is_alphabetic, ""), "1 1 2 3 4 ");
}

#[test]
fn nobody_plays_in_two_scripts_at_once() {
    check(
        r#"conversation chat(a, b) { a says "1"; b says "2"; a.n += 1; b.n += 1 }
           kind talker : person { vision 360 range 5; plays chat; pursue socialise(15, 1s); pursue wander() priority 5 }
           map open 7 by 7
           crowd 9 talker anywhere"#,
        "seeds 1..3
         for tick in 1..600 {
           run 0.1s
           for x in all(talker) { expect not (x.doing(chat) and x.pursuing(take_part)) }
         }
         for x in all(talker) { expect x.n > 0 }",
    );
}
