//! Deeds, opinion, factions and the bounds of memory.

use glassmind::world::{Feeling, Holder, Memory, Subject};
use glassmind::{Input, World};
use glassmind_studio::views::ledger;
use glassmind_studio::views::reputation;

use glassmind_test_support::*;

/// `ann` faces `hero`, who stands by her ring and by `cat`. `far` senses none of them.
const STREET: &str = r#"
    map open 60 by 20
    faction town { size 4 }
    faction gang { size 2; enemy of town }
    kind ring : item
    actor ann : person at (5, 10)
    actor cat : person at (9, 10) facing west
    actor far : person at (50, 10) { member of town }
    actor rat : person at (50, 15) { member of gang }
    player hero : person at (8, 10) { carries ring }
    thing jewel : ring at (8, 11) { owner ann }
    thing relic : ring at (7, 10) { owner town }"#;

fn in_the_street(test: &str) {
    check(STREET, test);
}

#[test]
fn a_theft_with_no_witness_changes_nothing() {
    in_the_street(
        "place ann at (5, 10) facing west; place cat at (9, 10) facing east
         as ann { join(town) }
         as hero { pursue take(jewel) }; run 1s
         expect hero.carries(jewel) and not ann.knows(hero) and not town.knows(hero)
         expect ann.like(hero) == 0 and ann.trust(hero) == 0 and cat.like(hero) == 0",
    );
}

#[test]
fn a_witnessed_theft_costs_most_with_the_owner_and_spreads_through_factions() {
    in_the_street(
        "as ann { join(town) }
         as hero { pursue take(jewel) }; run 1s
         expect about(ann.like(hero), -2.5) and about(ann.trust(hero), -3.75)
         expect about(cat.like(hero), -0.5)
         expect about(far.like(hero), -0.5) and about(rat.like(hero), 0.5)",
    );
}

#[test]
fn what_a_faction_owns_is_free_to_its_members_alone() {
    let take = "as ann { join(town) }; as hero { pursue take(relic) }; run 1s
                expect hero.carries(relic)";
    in_the_street(&format!("{take}; expect about(ann.like(hero), -1.25)"));
    in_the_street(&format!("as hero {{ join(town) }}; {take}; expect ann.like(hero) == 0"));
}

#[test]
fn a_gift_is_felt_even_from_behind_but_handing_back_loot_is_none() {
    in_the_street(
        "place cat at (9, 10) facing east; as hero { pursue give(ring, cat) }; run 1s
         expect about(cat.like(hero), 1) and about(cat.trust(hero), 0.5)
         expect about(ann.like(hero), 0.25)",
    );
    in_the_street(
        "as hero { pursue take(jewel) }; run 1s
         place hero at (6, 10); as hero { pursue give(jewel, ann) }; run 1s
         expect ann.carries(jewel) and about(ann.like(hero), -2)",
    );
}

#[test]
fn harm_to_a_friend_angers_and_harm_to_an_enemy_pleases() {
    for (tie, like, trust) in [
        ("", -0.5, -0.25),
        ("as ann { mark_ally(cat) }", -1.0, -0.5),
        ("as ann { change_like(cat, 3) }", -1.0, -0.5),
        ("as ann { mark_enemy(cat) }", 1.0, 0.0),
        ("as ann { change_like(cat, -3) }", 1.0, 0.0),
        ("as ann { join(gang) }; as cat { join(town) }", 2.0, 0.25),
    ] {
        in_the_street(&format!(
            "{tie}\nas hero {{ pursue attack(cat) }}; run 0.5s
             expect about(ann.like(hero), {like}) and about(ann.trust(hero), {trust})"
        ));
    }
}

#[test]
fn a_killing_is_judged_by_the_witness_s_own_line_before_its_faction_s() {
    check(
        r#"faction monks { size 1000000; judges killing like -20 trust -20 }
           actor ann : person at (3, 5) { member of monks; judges killing like 4
             on witness(deed, by, to) { mark("{deed} {by} {to}") } }
           actor dan : person at (3, 6) { member of monks }
           actor cat : person at (9, 5) { hp 1 }
           player hero : person at (8, 5)"#,
        r#"as hero { pursue attack(cat) }; run 1s
           expect about(ann.like(hero), 1) and about(dan.like(hero), -5)
           expect ann.log == "killing hero cat""#,
    );
}

#[test]
fn first_impressions_follow_the_world_and_records_fade() {
    check(
        r#"room inn from (10, 10) to (12, 12)
           kind elf : person { var archery = 4 }
           kind robe : item
           actor ann : person at (3, 5) {
             impression -1
             impression 2 when other is elf
             impression other.archery / 2
             impression 1 when other.carries(robe)
             impression 3 when self in inn
             impression other.reputation("valour")
             fades 1 per 1d
           }
           player hero : elf at (8, 5) { carries robe }"#,
        r#"expect ann.like(bob) == -1 and ann.like(hero) == 4
           place ann at (11, 11); as hero { change_reputation("Valour", 2) }
           expect ann.like(hero) == 9
           as ann { change_trust(hero, -3) }
           skip 2d; expect about(ann.trust(hero), -1)
           skip 2d; expect ann.trust(hero) == 0"#,
    );
}

const CLUBS: &str = r#"
    faction town
    faction elders { hidden }
    faction chess { hobby }
    faction cult { size 2; secret known to ann }
    actor ann : person at (3, 5) { member of town, chess, elders }
    actor cat : person at (5, 5) { member of cult, chess }
    actor dan : person at (7, 5) { member of cult }
    player hero : person at (4, 5)"#;

#[test]
fn only_those_who_know_of_a_secret_faction_blame_it() {
    check(
        CLUBS,
        r#"expect ann.knows_of(cult) and cat.knows_of(cult) and not bob.knows_of(cult)
           as ann { change_like(cat, -4) }; as bob { change_like(cat, -4) }
           expect ann.like(dan) == -2 and bob.like(dan) == 0
           as bob { remember(cult, "exists", true); change_like(cat, -4) }
           expect bob.like(dan) == -2"#,
    );
}

#[test]
fn a_hobby_warms_its_members_to_each_other_and_keeps_no_accounts() {
    check(
        CLUBS,
        r#"expect ann.like(cat) == 1 and ann.like(dan) == 0
           as ann { change_like(bob, 4) }; expect cat.like(bob) == 0
           as hero { ask(cat, "Chess") }; run 1s; as hero { ask(cat, "chess") }; run 1s
           expect about(cat.like(hero), 1.5)"#,
    );
}

#[test]
fn a_reputation_report_leaves_out_hidden_secret_and_hobby_factions() {
    let mut world = world(&with_bob(CLUBS));
    let listed = |world: &World| {
        let (reader, hero) = (world.reader(), id(world, "hero"));
        let factions = reputation(reader, hero).factions.into_iter();
        factions.map(|(id, _)| reader.program.factions[id].name.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(listed(&world), ["town"]);
    let [owner, about, key] = ["hero", "cult", "exists"].map(String::from);
    world.apply(&Input::Remember { owner, about, key, value: Some("true".into()) }).unwrap();
    assert_eq!(listed(&world), ["town", "cult"]);
}

#[test]
fn joining_brings_a_faction_s_opinions_and_leaving_takes_them_away() {
    check(
        CLUBS,
        "as ann { change_like(hero, 3) }
         as bob { join(town); join(town) }
         expect bob in town and size(town) == 2 and bob.factions() == [town] and bob.like(hero) == 3
         as bob { leave(town) }
         expect members(town) == [ann] and bob.like(hero) == 0",
    );
}

#[test]
fn an_announcement_reaches_every_other_living_member_however_far() {
    check(
        r#"map open 99 by 9
           faction watch
           kind guard : person { member of watch; on message(from, text, n) { mark("{from} {text} {n}") } }
           actor ann : guard at (2, 2); actor cat : guard at (90, 2); actor dan : guard at (4, 2)"#,
        r#"dan.hp = 0; run 0.2s; as ann { announce(watch, "muster", 3) }; run 0.2s
           expect [ann.log, cat.log, dan.log, bob.log] == ["", "ann muster 3", "", ""]"#,
    );
}

const BRAWL: &str = r#"
    map open 60 by 20
    actor ann : person at (5, 10)
    actor cat : person at (3, 10) facing west
    actor far : person at (50, 10)
    actor rat : person at (9, 10) { hp 2 }
    actor imp : person at (12, 10) { hp 2 }
    goal shout { self.n = do call_for_help() }"#;

#[test]
fn fight_takes_on_each_marked_enemy_and_never_an_ally() {
    check(
        BRAWL,
        "as ann { mark_enemy(rat); mark_enemy(imp); mark_ally(cat) }; run 0.1s
         as ann { pursue fight() }
         expect not rat.alive and not imp.alive and not ann.pursuing(fight) within 15s
         as ann { pursue fight(cat) }
         expect cat.hp == 10 and ann.is_ally(cat) for 10s",
    );
}

#[test]
fn a_call_for_help_brings_the_allies_in_earshot_who_are_not_the_foe_s_too() {
    let call = "as ann { mark_enemy(rat); mark_ally(cat); mark_ally(far) }; run 0.1s
                as ann { pursue shout() }; run 1s";
    check(
        BRAWL,
        &format!(
            "{call}; expect ann.n == 1 and cat.is_enemy(rat) and not far.knows(rat)
             expect not rat.alive within 10s"
        ),
    );
    check(
        BRAWL,
        &format!("as cat {{ mark_ally(rat) }}; {call}; expect ann.n == 0 and cat.is_ally(rat)"),
    );
}

const TWINS: &str = r#"
    map open 60 by 20
    actor ann : person at (5, 10)
    actor twin : person at (50, 10) { shares memory with ann }
    player hero : person at (55, 10)"#;

#[test]
fn bodies_that_share_a_memory_share_sightings_facts_and_forgetting() {
    check(
        TWINS,
        r#"run 0.2s; expect ann.last_seen(hero) == (55, 10) and not ann.sees(hero)
           place hero at (30, 1); run 1s; expect ann.last_seen(hero) == (55, 10)
           as twin { remember(hero, "debts", [1]); recall(hero, "debts") += [2] }
           as ann { recall(hero, "debts")[0] = 5 }
           expect twin.recall(hero, "debts") == [5, 2]
           as ann { forget(hero) }; expect not twin.knows(hero)"#,
    );
}

#[test]
fn bodies_that_share_a_memory_judge_a_deed_once() {
    check(
        TWINS,
        "place ann at (48, 10); place hero at (51, 10); as hero { pursue attack(twin) }; run 0.5s
         expect about(ann.like(hero), -2)",
    );
}

#[test]
fn a_player_who_leaves_is_remembered_until_erased_and_an_npc_is_not() {
    in_the_street(
        r#"as ann { join(town); for x in [hero, cat] { remember(x, "k", 1); change_like(x, 2) } }
           remove hero; remove cat; run 2s
           expect ann.recall(hero, "k") == 1 and town.knows(hero)
           expect not ann.knows(cat) and not town.knows(cat)
           erase(hero)
           expect not ann.knows(hero) and not town.knows(hero) and ann.like(hero) == 0"#,
    );
}

#[test]
fn a_ledger_adds_up_to_the_opinion() {
    let mut world = world(&with_bob(
        r#"faction town { size 3; enemy of gang; impression 0.5; impression 9 when other.hp < 0 }
           faction gang { enemy of town }
           faction chess { hobby }
           kind judge : person {
             var liking = 0; var faith = 0
             every 0.3s { for other in all(judge) - [self] {
               change_like(other, random(-0.5, 1)); change_trust(other, random(-1, 0.5)) } }
           }
           actor ann : judge at (2, 2) { member of town, chess; impression -1 }
           actor cat : judge at (3, 2) { member of gang, chess }
           actor dan : judge at (4, 2) { member of town }
           actor eve : judge at (5, 2) { member of gang
             every 0.1s { self.liking = ann.like(cat); self.faith = ann.trust(cat) } }"#,
    ));
    let (ann, cat) = (Holder::Entity(id(&world, "ann")), Subject::Entity(id(&world, "cat")));
    for _ in 0..40 {
        assert_eq!(run(&mut world, 5), [""; 0]);
        for (feeling, name, terms) in [(Feeling::Like, "liking", 8), (Feeling::Trust, "faith", 4)] {
            let ledger = ledger(world.reader(), feeling, ann, cat).unwrap();
            let sum: f64 = ledger.entries.iter().filter_map(|entry| entry.amount).sum();
            let opinion: f64 = var(&world, "eve", name).parse().unwrap();
            assert!((sum.clamp(-10.0, 10.0) - opinion).abs() < 0.01, "{opinion} {ledger:#?}");
            assert_eq!(ledger.entries.len(), terms);
        }
    }
}

fn entries(memory: &Memory) -> usize {
    let dossiers = memory.dossiers.values().map(|dossier| {
        let changes: usize = dossier.records.iter().map(|record| record.changes.len()).sum();
        1 + dossier.facts.len() + dossier.told.len() + dossier.stirred.len() + changes
    });
    memory.tracks.len() + memory.news.len() + dossiers.sum::<usize>()
}

#[test]
fn memory_stays_bounded_in_a_crowd_that_meets_judges_breeds_and_dies_for_hours() {
    let mut world = world(
        r#"map open 10 by 10
           var deaths = 0
           faction town
           kind folk : creature {
             member of town; memory 6; hp 3
             pursue wander(); pursue spread_news()
             on see(x) {
               remember(x, "met at {time()}", true); town.remember(x, "seen", time())
               x.change_reputation("fame", 1); change_like(x, 0.1)
               if chance(0.05) { learn("news of {time()}", "I saw {x}") }
               if chance(0.02) and x != elder { pursue fight(x) priority 30 }
             }
             on die { deaths += 1 }
           }
           actor elder : folk at (5, 5) {
             var toll = 0
             every 5s {
               self.toll = deaths
               for body in all(folk) { if not body.alive { remove body; spawn folk at (2, 2) } }
             }
           }
           crowd 7 folk anywhere"#,
    );
    // Each of 8 keeps 6 news and, of each of 7 others, a track, a dossier, 6 facts, 6 topics told
    // and 10 changes. The faction, the public and each one's record of the faction add less than
    // two more such memories.
    let bound = 10 * (6 + 7 * 24);
    for _ in 0..120 {
        assert_eq!(run(&mut world, 600), [""; 0]);
        let state = world.reader().state;
        let own = state.entities.all().iter().map(|entity| &entity.memory);
        let shared = world.reader().program.factions.ids().map(|id| &state.factions[id]);
        let total: usize = own.chain(shared).chain([&state.renown]).map(entries).sum();
        assert!((20..=bound).contains(&total), "{total} entries at tick {}", world.tick());
    }
    assert!(var(&world, "elder", "toll").parse::<u32>().unwrap() > 100);
}

#[test]
fn an_impression_that_leans_on_itself_is_an_error_and_the_world_goes_on() {
    let mut world = world(&with_bob(
        "actor ann : person at (2, 2) {
           impression like(other) + like(other)
           every 1s { self.n += 1; self.n = like(bob) }
         }",
    ));
    assert!(!run(&mut world, 35).is_empty());
    assert!(var(&world, "ann", "n").parse::<u32>().unwrap() >= 3);
    let (ann, bob) = (id(&world, "ann"), id(&world, "bob"));
    assert!(ledger(world.reader(), Feeling::Like, ann.into(), Subject::Entity(bob)).is_err());
}

#[test]
fn an_edit_keeps_opinions_when_factions_come_and_go() {
    let text = |factions: &str| {
        with_bob(&format!(
            "{factions}
             actor ann : person at (2, 2) {{ member of town; pursue warm() once }}
             actor cat : person at (3, 2) {{ member of town; every 0.1s {{ self.n = like(bob) }} }}
             goal warm {{ change_like(bob, 4) }}"
        ))
    };
    let mut world = world(&text("faction guild; faction town { fades 0 per 1d }"));
    run(&mut world, 5);
    world.apply(&Input::Edit(text("faction town { fades 0 per 1d }; faction cult"))).unwrap();
    assert_eq!(run(&mut world, 5), [""; 0]);
    assert_eq!(var(&world, "cat", "n"), "2");
}

#[test]
fn harm_done_through_an_effect_is_judged_by_whose_side_the_victim_is_on() {
    check(
        "kind rat : creature
         effect bolt: for 1 ap, harm closest rat 1
         actor ann : person at (3, 5) { hostile to rat }
         actor dan : person at (3, 6) { friendly to rat }
         actor vermin : rat at (12, 5)
         player hero : person at (8, 5) { has bolt }",
        "as hero { pursue use(bolt) }; run 1s
         expect about(vermin.like(hero), -2)
         expect about(ann.like(hero), 1) and about(dan.like(hero), -1)",
    );
}
