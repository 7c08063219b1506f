//! What a creature makes of its forecasts. Each test is another kind of creature than those in
//! `tests/tactics`.

use glassmind_studio::views::{self, WantsView};

use glassmind_test_support::*;

/// `hero` has these effects, named `a`, `b` and on, and stands 8 cells from `foe`, an orc that does
/// nothing. `extra` adds to the scenario.
fn scenario(effects: &[&str], extra: &str) -> String {
    let names: Vec<_> = ('a'..).take(effects.len()).map(String::from).collect();
    let lines = names.iter().zip(effects).map(|(name, rule)| format!("effect {name}: {rule}\n"));
    format!(
        "map open 40 by 15
         status wet; status oiled; status charged
         status poisoned {{ has poison }}; effect poison: harm self 1
         kind orc : creature {{ hp 30; vision 360 range 20 }}
         kind elf : creature {{ hp 30; vision 360 range 20; hostile to orc; friendly to elf }}
         goal hunt(x) {{ wait 0.2s; do fight(x) else {{ }}; repeat }}
         actor hero : elf at (14, 7) {{ has {}; pursue use_effects() }}
         actor foe : orc at (22, 7)
         {}{extra}\n",
        names.join(", "),
        lines.collect::<String>()
    )
}

#[track_caller]
fn plays(effects: &[&str], extra: &str, test: &str) {
    passes(&format!("{}test \"it\" {{ seeds 1..3; {test} }}", scenario(effects, extra)));
}

const SWORD: &str = "for 3 ap, attack closest orc";

#[test]
fn it_pays_in_blood_but_never_with_its_life() {
    plays(
        &["for 1 ap, harm closest orc 8 and harm self 4"],
        "",
        "foe.hp = 500; expect hero.alive for 30s; expect foe.hp < 470",
    );
}

#[test]
fn it_takes_no_gamble_that_could_kill_it() {
    plays(
        &["for 1 ap, at random (harm closest orc 500 or harm self 30)"],
        "",
        "expect hero.uses(a) == 0 for 5s",
    );
}

#[test]
fn it_sees_that_a_slow_poison_would_kill_it_long_after_the_fight() {
    plays(
        &["for 1 ap, harm closest orc 30 and apply poisoned to self", SWORD],
        "",
        "expect not foe.alive within 40s; expect hero.hp == 30",
    );
}

#[test]
fn it_takes_a_poison_that_it_can_cure() {
    plays(
        &[
            "while self is poisoned, gain damage * 6",
            "for 1 ap, apply poisoned to self",
            "for 1 ap, clear poisoned from self",
            "for 2 ap, attack closest orc",
        ],
        "",
        "expect hero.hp == 30 for 2s; expect not foe.alive within 10s; expect hero.hp > 20 for 30s",
    );
}

#[test]
fn it_leaves_thorns_alone_unless_it_wins_the_race() {
    let thorns = "effect thorns: on hurt, harm source 3";
    plays(&[SWORD], thorns, "as foe { grant(thorns) }; expect hero.hp == 30 for 30s");
    plays(
        &[SWORD],
        thorns,
        "as foe { grant(thorns) }; foe.hp = 5; expect not foe.alive within 15s; expect hero.alive",
    );
}

#[test]
fn it_heals_when_that_wins_a_fight_which_it_would_lose() {
    plays(
        &[SWORD, "for 3 ap, heal self 8"],
        "",
        "hero.damage = 2; foe.damage = 3; as foe { pursue hunt(hero) }
         expect not foe.alive within 60s; expect hero.alive",
    );
}

#[test]
fn it_heals_the_friend_who_needs_it_most() {
    plays(
        &["for 3 ap, heal any creature 5"],
        "actor scratched : elf at (15, 7); actor maimed : elf at (18, 9)",
        "scratched.hp = 29; maimed.hp = 3; foe.hp = 1
         expect maimed.hp > 20 within 8s; expect foe.hp == 1",
    );
}

#[test]
fn it_follows_a_chain_of_three_to_its_end_in_place_of_a_feeble_blow() {
    plays(
        &[
            "for 1 ap, harm closest orc 0.2",
            "for 1 ap, apply wet to closest orc",
            "while closest orc is wet, for 2 ap, apply charged to self and clear wet from closest orc",
            "while self is charged, for 3 ap, harm closest orc 10 and clear charged from self",
        ],
        "",
        "expect not foe.alive within 9s",
    );
}

#[test]
fn it_leaps_to_close_a_gap() {
    plays(
        &[SWORD, "for 1 ap, move self 4 toward closest orc"],
        "",
        "hero.speed = 0.2; expect foe.hp < 30 within 3s",
    );
}

#[test]
fn a_free_action_does_not_keep_it_from_walking() {
    plays(&[SWORD, "for 0 ap, gain hearing + 1"], "", "expect foe.hp < 30 within 8s");
}

#[test]
fn it_gets_away_from_a_fight_that_it_would_die_of() {
    plays(
        &[SWORD, "for 1 ap, gain hearing + 1"],
        "",
        "foe.damage = 15; foe.speed = 1; as foe { pursue hunt(hero) }; expect hero.alive for 60s",
    );
}

#[test]
fn it_blinks_away_from_one_that_is_faster() {
    plays(
        &["for 2 ap, move self 5 away from closest orc", "for 1 ap, harm closest orc 4"],
        "",
        "hero.hp = 5; hero.speed = 0; foe.damage = 5; foe.speed = 2.5; as foe { pursue hunt(hero) }
         expect not foe.alive within 15s; expect hero.alive",
    );
}

#[test]
fn it_brings_its_aura_to_an_enemy() {
    plays(
        &["while any orc within 1 of self, harm closest orc 5"],
        "",
        "expect not foe.alive within 12s",
    );
}

#[test]
fn it_spares_a_friend_who_would_be_caught_in_the_blast() {
    plays(
        &["for 3 ap, harm closest orc 2 and harm closest elf 6", SWORD],
        "actor friend : elf at (12, 7)",
        "expect not foe.alive within 40s; expect friend.hp == 30",
    );
}

#[test]
fn it_walks_round_a_harmful_thing_and_out_of_a_harmful_room() {
    plays(
        &[SWORD],
        "effect spit: while any creature within 2 of self, harm closest creature 5
         thing geyser : furniture at (18, 7) { has spit }",
        "expect foe.hp < 30 within 10s; expect hero.hp == 30",
    );
    plays(
        &[SWORD],
        "room bog from (11, 2) to (17, 12) { has poison }",
        "remove foe; expect hero.hp >= 28 for 20s",
    );
}

#[test]
fn a_fast_walker_stops_short_of_a_fire_that_it_wants_to_be_near() {
    plays(
        &["while self within 2 of any hearth, gain speed + 8"],
        "effect singe: while any creature within 1 of self, harm closest creature 3
         kind hearth : furniture { has singe }; thing fire : hearth at (9, 4)",
        "hero.speed = 7; remove foe; expect hero.hp == 30 for 10s; expect hero.active(a)",
    );
}

#[test]
fn it_crosses_harmful_ground_only_if_it_would_live() {
    let moat = |harm| {
        format!(
            "effect scald: harm self {harm}; room moat from (17, 0) to (19, 14) {{ has scald }}"
        )
    };
    plays(&[SWORD], &moat(1), "expect foe.hp < 30 within 10s");
    plays(&[SWORD], &moat(40), "expect hero.alive for 40s");
}

#[test]
fn it_drops_a_curse_and_does_not_pick_it_up_again() {
    plays(
        &["for 1 ap, drop idol", "for 1 ap, take closest item"],
        "kind idol : item { has poison }",
        "remove foe; let curse = spawn idol at (14, 7); as hero { pursue take(curse) priority 9 once }
         expect hero.hp >= 29 for 20s; expect hero.uses(a) == 1 and hero.uses(b) == 0",
    );
}

#[test]
fn it_knows_friend_and_enemy_by_faction() {
    passes(
        "map open 20 by 9
         faction crown { enemy of rebels }; faction rebels
         status wet
         effect soak: for 1 ap, apply wet to any creature
         effect jolt: while any creature is wet, for 2 ap, attack any creature that is wet
         actor guard : creature at (3, 4) {
           vision 360 range 20; member of crown; has soak, jolt; pursue use_effects()
         }
         actor page : creature at (4, 4) { member of crown }
         actor cook : creature at (4, 5)
         actor rebel : creature at (12, 4) { member of rebels }
         test \"it\" { seeds 1..3; expect not rebel.alive within 30s; expect page.hp + cook.hp == 20 }",
    );
}

#[test]
fn it_turns_on_a_stranger_who_stabs_it_in_the_back() {
    passes(
        "map open 20 by 9
         effect claw: for 3 ap, attack closest creature
         goal stab { wait 0.2s; do fight(bear) }
         actor bear : creature at (9, 4) facing east { hp 40; damage 5; has claw; pursue use_effects() }
         actor thug : creature at (8, 4) facing east { pursue stab() once }
         test \"it\" { expect not thug.alive within 6s }",
    );
}

#[test]
fn it_leaves_the_range_of_an_archer_whom_it_cannot_get_at() {
    passes(
        "map \"\"\"
         ............o...
         ............o...
         ............o...
         \"\"\"
         kind boar : creature
         effect tusk: for 3 ap, attack closest creature; effect bolt: for 3 ap, harm closest boar 1
         goal shoot { do use(bolt) else { wait 0.2s }; repeat }
         actor tusker : boar at (9, 1) facing west { has tusk; vision 90 range 4; pursue use_effects() }
         actor archer : creature at (15, 1) { vision 360 range 9; has bolt; pursue shoot() }
         test \"it\" { expect tusker.alive for 60s }",
    );
}

#[test]
fn it_turns_to_a_nearer_enemy_on_the_way() {
    plays(
        &[SWORD],
        "",
        "place foe at (33, 7); run 1s; let other = spawn orc at (15, 10)
         expect other.hp < 30 within 3s; expect foe.hp == 30",
    );
}

#[test]
fn it_keeps_to_a_walk_when_another_becomes_only_a_little_better() {
    plays(
        &[
            "while self within 2 of any well, gain ap + 1",
            "while self within 2 of any oak, gain damage + 1",
        ],
        "kind well : furniture; kind oak : furniture; thing w : well at (4, 7); thing o : oak at (39, 7)",
        "run 1s; expect hero.x < 13; place o at (17, 7); expect hero.distance(w) <= 2 within 5s",
    );
}

#[test]
fn blows_of_like_worth_are_all_used_and_a_feeble_one_seldom() {
    plays(
        &[5.0, 4.5, 1.0]
            .map(|it| format!("for 3 ap, harm closest orc {it}"))
            .each_ref()
            .map(|it| &**it),
        "",
        "foe.hp = 9999; run 100s; expect hero.uses(a) > 35 and hero.uses(b) > 25 and hero.uses(c) < 8",
    );
}

fn view(effects: &[&str]) -> WantsView {
    let mut world = world(&scenario(effects, "").replace("; pursue use_effects()", ""));
    world.step();
    views::wants(world.reader(), id(&world, "hero"))
}

#[test]
fn the_view_gives_each_step_from_tickets_to_odds() {
    let view = view(&[
        "for 3 ap, harm closest orc 2 and harm self 1",
        "for 3 ap, harm closest orc 2",
        "for 3 ap, harm closest orc 9 and harm self 30",
        "for 3 ap, harm closest orc 1 and harm self 5",
        "for 3 ap, heal self 1",
    ]);
    let steps: Vec<_> = view.actions[0].steps.iter().map(|(a, b)| format!("{a} {b}")).collect();
    assert_eq!(
        steps,
        [
            "10 s forecast: it ends 1 hp down, foe ends 2 hp down",
            "0.5 tickets: the least for a useful action",
            "×0.26 merit: it gains 1, where b gains 2",
            "=0.13 stake, of 1.13 in the raffle",
        ]
    );
    assert!((view.actions[0].odds + view.actions[1].odds - 1.0).abs() < 1e-9);
    let reasons: Vec<_> = view.actions[2..].iter().flat_map(|it| it.left_out.as_deref()).collect();
    assert_eq!(
        reasons,
        [
            "it could die of it",
            "it would cost more health than it is worth",
            "what it would bring about is so already"
        ]
    );
    assert_eq!(view.manoeuvre.forecast, "It expects that in the next 10 s foe loses 18 hp.");
}
