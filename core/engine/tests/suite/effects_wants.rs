//! What an NPC makes of its effects: its wants, its tickets, its targets and its draw.

use glassmind::tactics::raffle::winner;
use glassmind_studio::views::{self, WantsView};

use glassmind_test_support::*;

/// `esper` stands between a friend and a foe, far from a well, with these effects: `a`, `b` and on.
fn scenario(effects: &[&str]) -> String {
    let names: Vec<_> = ('a'..).take(effects.len()).map(String::from).collect();
    let lines = names.iter().zip(effects).map(|(name, rule)| format!("effect {name}: {rule}\n"));
    format!(
        "map open 30 by 9
         room hall from (0, 0) to (9, 8)
         status on_fire; status wet; status oiled; status cold
         status poisoned {{ has poison }}; effect poison: harm self 1
         stat poise = 5 good; stat burden = 0 bad
         kind well : furniture; kind spa : well; kind coin : item
         kind goblin : creature {{ hp 1000 }}; kind human : creature {{ hp 1000 }}
         actor esper : creature at (5, 4) {{
           vision 360 range 30; hostile to human; friendly to goblin; has {}
         }}
         actor gob : goblin at (4, 4); actor hal : human at (6.2, 4)
         thing spring : well at (25, 4)
         {}",
        names.join(", "),
        lines.collect::<String>()
    )
}

fn view(effects: &[&str]) -> WantsView {
    let mut world = world(&scenario(effects));
    world.step();
    views::wants(world.reader(), id(&world, "esper"))
}

fn wishes(effects: &[&str], are_aversions: bool) -> Vec<String> {
    let wants = view(effects).wants.into_iter();
    wants
        .filter(|want| !want.is_core && want.is_aversion == are_aversions)
        .map(|want| want.wish)
        .collect()
}

fn tickets(effects: &[&str]) -> Vec<f64> {
    view(effects).actions.iter().map(|action| action.tickets).collect()
}

#[track_caller]
fn plays(effects: &[&str], test: &str) {
    passes(&format!("{}\ntest \"it\" {{ {test} }}", scenario(effects)));
}

const BLAZE: &str = "while self is on_fire, gain damage * 5";
const WELLSPRING: &str = "while self within 3 of any well, gain ap + 2";
const STRIKE: &str = "for 1 ap, attack closest human";
const PROFILE: [&str; 6] = [
    BLAZE,
    WELLSPRING,
    "on hurt with cold, lose poise + 1",
    "while self has a free hand, for 2 ap, move self 2 toward closest well",
    "while hp < 5%, for 1 ap, attack closest goblin",
    "while any goblin inventory > 70%, for 3 ap, attack closest human",
];

#[test]
fn the_full_profile_derives_exactly_four_wants() {
    assert_eq!(
        wishes(&PROFILE, false),
        [
            "to be on fire",
            "to be within 3 cells of a well",
            "to have a free hand",
            "a goblin to have an inventory over 70% full"
        ]
    );
    assert_eq!(wishes(&PROFILE, true), ["not to take cold damage"]);
}

#[test]
fn the_view_links_core_wants_to_effects_to_derived_wants_to_actions() {
    let view = view(&PROFILE);
    let served = |links: &[(usize, bool)]| -> Vec<_> {
        links.iter().map(|&(want, serves)| (view.wants[want].wish.as_str(), serves)).collect()
    };
    assert_eq!(served(&view.effects[0].bears_on), [("more damage", true)]);
    assert_eq!(served(&view.effects[4].bears_on), [("its allies well", false)]);
    let hand = view.wants.iter().find(|want| want.wish == "to have a free hand").unwrap();
    assert_eq!((hand.is_met, &hand.because[..]), (true, &[3][..]));
    let [homing, frenzy, _] = &view.actions[..] else { panic!("{:?}", view.actions) };
    assert_eq!(served(&homing.bears_on), [("to be within 3 cells of a well", true)]);
    assert_eq!(homing.reasons, [(2.0, "serves wanting to be within 3 cells of a well".into())]);
    assert_eq!((homing.odds, view.manoeuvre.odds, frenzy.odds), (2.0 / 2.1, Some(0.1 / 2.1), 0.0));
    assert_eq!(
        frenzy.left_out.as_deref(),
        Some("it works only while it has under 5% of its health")
    );
}

#[test]
fn wants_chain_in_whatever_order_the_effects_are_written() {
    let mut effects = [
        BLAZE,
        "while self is oiled, for 1 ap, apply on_fire to self",
        "while self is wet, for 1 ap, apply oiled to self",
    ];
    assert_eq!(wishes(&effects, false), ["to be on fire", "to be oiled", "to be wet"]);
    assert_eq!(wishes(&effects[1..], false), [""; 0]);
    effects.reverse();
    assert_eq!(wishes(&effects, false), ["to be wet", "to be oiled", "to be on fire"]);
}

#[test]
fn effects_that_only_serve_each_other_are_not_wanted() {
    let effects = [
        "while self is wet, for 1 ap, apply oiled to self",
        "while self is oiled, for 1 ap, apply wet to self",
    ];
    assert_eq!(wishes(&effects, false), [""; 0]);
}

#[test]
fn a_designers_stat_is_wanted_up_if_good_and_down_if_bad() {
    let effects = ["gain poise", "lose poise", "gain burden", "lose burden"]
        .map(|change| format!("for 1 ap, {change} + 1"));
    assert_eq!(tickets(&effects.each_ref().map(String::as_str)), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn the_predicate_of_a_harmful_effect_is_avoided() {
    let effects = [
        "while self is wet, lose speed + 1",
        "for 1 ap, attack closest human and apply wet to self",
        "for 1 ap, clear wet from self",
    ];
    assert_eq!(wishes(&effects, true), ["not to be wet"]);
    plays(
        &effects,
        "expect esper.tickets(b) == 0 and esper.tickets(c) == 0
         as esper { add_status(wet) }; expect esper.tickets(c) == 2",
    );
}

#[test]
fn it_walks_out_of_a_place_that_harms_it() {
    plays(
        &["while self in hall, lose damage * 2"],
        "as esper { pursue use_effects() }; expect not (esper in hall) within 10s",
    );
}

#[test]
fn a_want_that_is_met_earns_nothing_and_is_not_thrown_away() {
    plays(
        &[
            BLAZE,
            "for 1 ap, apply on_fire to self",
            "for 1 ap, attack closest human and clear on_fire from self",
        ],
        "expect esper.tickets(b) == 2
         as esper { add_status(on_fire) }; expect esper.tickets(b) == 0 and esper.tickets(c) == 0",
    );
}

#[test]
fn it_does_not_give_up_one_wanted_place_for_another() {
    plays(
        &[
            WELLSPRING,
            "while self in hall, gain damage + 1",
            "for 1 ap, teleport self to closest well",
        ],
        "as esper { pursue use_effects() }; expect esper.position == (5, 4) for 20s",
    );
}

#[test]
fn a_wanted_place_keeps_it_from_a_fight_only_so_long() {
    plays(
        &[WELLSPRING, STRIKE],
        "place esper at (24, 4); as esper { pursue use_effects() }
         expect esper.active(a) for 11s; expect hal.hp < 1000 within 15s",
    );
}

#[test]
fn no_effect_makes_it_want_wounds_on_its_own_side_or_health_on_the_other() {
    let effects = [
        "while hp < 50%, gain damage * 9",
        "while any goblin hp < 50%, gain damage * 9",
        "while any human hp > 2000, gain damage * 9",
        "for 1 ap, harm self 1",
        "for 1 ap, attack closest goblin",
        "for 1 ap, heal closest human 1",
        "for 1 ap, heal self 1",
    ];
    assert_eq!(tickets(&effects), [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn it_fetches_an_item_that_an_effect_needs() {
    plays(
        &["while self carries coin, gain damage + 1"],
        "let prize = spawn coin at (12, 7); as esper { pursue use_effects() }
         expect esper.carries(prize) within 6s",
    );
}

#[test]
fn it_suffers_for_a_want_only_if_that_would_switch_an_effect_on() {
    plays(
        &[
            "while self is poisoned and self is wet, gain damage * 5",
            "for 1 ap, apply poisoned to self for 3s",
            STRIKE,
        ],
        "as esper { pursue use_effects() }; expect esper.uses(b) == 0 for 2s
         as esper { add_status(wet) }; expect esper.active(a) within 2s",
    );
}

#[test]
fn a_broader_or_narrower_kind_matches_by_half() {
    let [exact, broader, narrower, other] = ["well", "furniture", "spa", "coin"]
        .map(|kind| format!("for 1 ap, move self 2 toward closest {kind}"));
    assert_eq!(tickets(&[WELLSPRING, &exact, &broader, &narrower, &other]), [2.0, 1.0, 1.0, 0.0]);
}

#[test]
fn a_choice_is_worth_its_best_branch_and_a_gamble_the_mean() {
    let [choice, gamble] = ["either", "at random"]
        .map(|way| format!("for 1 ap, {way} (attack closest goblin or apply on_fire to self)"));
    assert_eq!(tickets(&[BLAZE, &choice, &gamble]), [2.0, 0.5]);
}

#[test]
fn a_choice_takes_its_best_branch_and_a_gamble_takes_either() {
    let branches = "(attack closest goblin or attack closest human)";
    plays(
        &[&format!("for 1 ap, either {branches}"), &format!("for 1 ap, at random {branches}")],
        "for i in 1..20 { as esper { pursue use(a) once }; run 1s }
         expect hal.hp == 980 and gob.hp == 1000
         for i in 1..20 { as esper { pursue use(b) once }; run 1s }
         expect hal.hp < 980 and gob.hp < 1000 and hal.hp + gob.hp == 1960",
    );
}

#[test]
fn tickets_add_up_all_that_an_action_serves_and_harms() {
    let all = "for 1 ap, apply on_fire to self and attack closest human and gain poise + 1 and harm self 1";
    assert_eq!(tickets(&[BLAZE, all]), [3.0]);
}

#[test]
fn a_status_is_judged_by_the_effects_that_it_brings() {
    let effects = [
        "for 1 ap, apply poisoned to closest human",
        "for 1 ap, apply poisoned to self",
        "for 1 ap, clear poisoned from closest goblin",
    ];
    assert_eq!(tickets(&effects), [1.0, 0.0, 1.0]);
}

#[test]
fn it_picks_the_target_that_serves_it_and_not_the_closest() {
    plays(
        &["for 1 ap, harm any creature 1"],
        "as esper { pursue use(a) once }; run 1s; expect hal.hp == 999 and gob.hp == 1000",
    );
}

#[test]
fn a_bad_target_is_accepted_only_when_the_whole_action_is_still_worth_it() {
    plays(
        &[
            BLAZE,
            "for 1 ap, harm closest creature 1 and apply on_fire to self",
            "for 1 ap, harm closest creature 1 and gain poise + 1",
            STRIKE,
        ],
        "as esper { pursue use_effects() }; run 5s
         expect esper.tickets(c) > 0 and esper.uses(c) == 0 and esper.uses(b) == 1 and gob.hp == 999",
    );
}

#[test]
fn an_action_with_no_target_leaves_the_raffle_and_another_is_drawn() {
    let effects = ["for 1 ap, take closest coin", STRIKE];
    let actions = view(&effects).actions;
    assert_eq!(actions[0].left_out.as_deref(), Some("it senses no coin"));
    assert_eq!((actions[0].tickets, actions[0].odds, actions[1].odds), (1.0, 0.0, 1.0));
    plays(&effects, "as esper { pursue use_effects() }; run 2s; expect esper.uses(b) == 6");
}

#[test]
fn it_spends_nothing_on_what_is_already_so() {
    plays(
        &[
            "for 1 ap, gain speed + 1 for 10s",
            "for 1 ap, heal self 1",
            "for 1 ap, apply poisoned to closest human",
        ],
        "as esper { pursue use_effects() }; run 8s
         expect [esper.uses(a), esper.uses(b), esper.uses(c)] == [1, 0, 1]",
    );
}

#[test]
fn the_draw_is_exactly_proportional_with_zero_weights_and_in_every_order() {
    // Every list of four weights from 0 to 2 in halves, and so every order of each.
    for code in 0..5_usize.pow(4) {
        let halves = [1, 5, 25, 125].map(|place| code / place % 5);
        let (weights, total) = (halves.map(|held| held as f64 / 2.0), halves.iter().sum::<usize>());
        let mut wins = [0; 4];
        for ticket in 0..total {
            wins[winner(&weights, (ticket as f64 + 0.5) / total as f64).unwrap()] += 1;
        }
        assert_eq!(wins, halves);
        assert_eq!(winner(&weights, 0.0), halves.iter().position(|&held| held > 0));
        assert_eq!(winner(&weights, 1.0), halves.iter().rposition(|&held| held > 0));
    }
}

#[test]
fn a_running_creature_draws_in_proportion_to_its_tickets() {
    plays(
        &[
            "for 0 ap, gain poise + 1",
            "for 0 ap, gain poise + 1 and lose burden + 1 and gain hearing + 1",
        ],
        "as esper { pursue use_effects() }; run 200s
         expect abs(esper.uses(a) - 500) < 60 and abs(esper.uses(b) - 1500) < 60",
    );
}
